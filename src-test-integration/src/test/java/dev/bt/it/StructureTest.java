package dev.bt.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bt.cli.Main;
import dev.bt.engine.Engine;
import dev.bt.servlet.BtFilter;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shape of the whole product. The engine's own layers have a test in that module. */
class StructureTest {
    private static final int MOST_FILES = 25;
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrls(List.of(locationOf(Engine.class), locationOf(BtFilter.class), locationOf(Main.class)))
            .that(JavaClass.Predicates.resideInAPackage("dev.bt.."));

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static Stream<JavaClass> files() {
        return PRODUCT.stream()
                .filter(type -> !type.getName().contains("$") && !type.getName().endsWith("package-info"));
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.bt.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void nothingOutsideTheEngineUsesItsInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.bt.internal..", "dev.bt.engine..", "dev.bt.spi.host")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.bt.internal..")
                .check(PRODUCT);
    }

    @Test
    void noPackageIsCrowded() {
        assertThat(files().collect(groupingBy(JavaClass::getPackageName, counting()))
                        .entrySet())
                .isNotEmpty()
                .filteredOn(folder -> folder.getValue() > MOST_FILES)
                .isEmpty();
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(files().collect(groupingBy(JavaClass::getSimpleName, counting()))
                        .entrySet())
                .filteredOn(name -> name.getValue() > 1)
                .isEmpty();
    }
}
