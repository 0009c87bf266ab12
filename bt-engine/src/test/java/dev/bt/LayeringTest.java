package dev.bt;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bt.engine.Engine;
import dev.bt.internal.syntax.Source;
import org.junit.jupiter.api.Test;

/** The engine's layers. The rules that span all modules are in the integration tests. */
class LayeringTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Engine.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .withOptionalLayers(true)
                // A unit's source text is part of a run's own vocabulary.
                .ignoreDependency(resideInAPackage("dev.bt.internal.lib.."), equivalentTo(Source.class))
                .layer("entry")
                .definedBy("dev.bt.engine..", "dev.bt.spi.host..")
                .layer("platform")
                .definedBy("dev.bt.internal.platform..")
                .layer("host")
                .definedBy("dev.bt.internal.host..")
                .layer("lib")
                .definedBy("dev.bt.internal.lib..")
                .layer("compile")
                .definedBy("dev.bt.internal.compile..")
                .layer("analysis")
                .definedBy("dev.bt.internal.analysis..")
                .layer("exec")
                .definedBy("dev.bt.internal.exec..")
                .layer("render")
                .definedBy("dev.bt.internal.render..")
                .layer("value")
                .definedBy("dev.bt.internal.value..")
                .layer("syntax")
                .definedBy("dev.bt.internal.syntax..")
                .layer("spi")
                .definedBy("dev.bt.spi", "dev.bt.spi.tools", "dev.bt.spi.application", "dev.bt.spi.service")
                .layer("base")
                .definedBy("dev.bt.spi.value", "dev.bt.spi.text", "dev.bt.annot", "dev.bt.internal.linkage")
                .whereLayer("entry")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("host")
                .mayOnlyAccessLayers("lib", "compile", "exec", "value", "spi", "base")
                .whereLayer("lib")
                .mayOnlyAccessLayers("exec", "render", "value", "spi", "base")
                .whereLayer("compile")
                .mayOnlyAccessLayers("analysis", "exec", "render", "value", "syntax", "spi", "base")
                .whereLayer("analysis")
                .mayOnlyAccessLayers("exec", "syntax", "spi", "base")
                .whereLayer("exec")
                .mayOnlyAccessLayers("render", "value", "syntax", "spi", "base")
                .whereLayer("render")
                .mayOnlyAccessLayers("value", "spi", "base")
                .whereLayer("value")
                .mayOnlyAccessLayers("base")
                .whereLayer("syntax")
                .mayOnlyAccessLayers("base")
                .whereLayer("spi")
                .mayOnlyAccessLayers("base")
                .whereLayer("base")
                .mayNotAccessAnyLayer()
                .check(ENGINE);
    }

    @Test
    void onlyTheCompilersOfScriptsAndPatternsKnowBytecode() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.bt.internal.compile..", "dev.bt.internal.lib.regex.emit")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.objectweb.asm..")
                .check(ENGINE);
    }

    @Test
    void theEngineNeverEndsItsHost() {
        noClasses().should().callMethod(System.class, "exit", int.class).check(ENGINE);
    }
}
