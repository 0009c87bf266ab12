package dev.bt;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.bt.engine.Engine;
import dev.bt.syntax.Source;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Engine.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                // A unit's source text is part of the runtime's own vocabulary.
                .ignoreDependency(resideInAPackage("dev.bt.lib.."), equivalentTo(Source.class))
                .layer("engine")
                .definedBy("dev.bt.engine..")
                .layer("lib")
                .definedBy("dev.bt.lib..")
                .layer("compile")
                .definedBy("dev.bt.compile..")
                .layer("runtime")
                .definedBy("dev.bt.runtime..")
                .layer("syntax")
                .definedBy("dev.bt.syntax..")
                .layer("annot")
                .definedBy("dev.bt.annot..", "dev.bt.linkage..")
                .whereLayer("engine")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("lib")
                .mayOnlyAccessLayers("runtime", "annot")
                .whereLayer("compile")
                .mayOnlyAccessLayers("runtime", "syntax", "annot")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("syntax", "annot")
                .whereLayer("syntax")
                .mayNotAccessAnyLayer()
                .whereLayer("annot")
                .mayNotAccessAnyLayer()
                .check(ENGINE);
    }

    @Test
    void libraryModulesFormNoCycle() {
        slices().matching("dev.bt.lib.(*)..").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void onlyTheCompilerKnowsBytecode() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.bt.compile..")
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
