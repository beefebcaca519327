package org.z80check.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("org.z80check");

    @ParameterizedTest
    @CsvSource({
        "emulator,",
        "toolchain,emulator",
        "spec,emulator",
        "corpus,spec emulator",
        "fuzz,spec emulator",
        "proof,spec emulator",
        "reports,spec emulator",
        "api,toolchain spec emulator corpus fuzz proof reports"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        String[] packages = Stream.of(
                        (module + " " + Objects.toString(allowed, "")).strip().split(" "))
                .map(name -> "org.z80check." + name + "..")
                .toArray(String[]::new);
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage("org.z80check." + module + "..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("org.z80check..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(packages)))
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({"com.microsoft.z3..,proof.decide", "org.objectweb.asm..,emulator.compile", "picocli..,cli"})
    void aLibraryStaysBehindOnePackage(String library, String owner) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("org.z80check." + owner + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }
}
