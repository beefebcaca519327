package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.emulator.isa.Cpu;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("org.z80check");

    @ParameterizedTest
    @CsvSource({
        "base,",
        "emulator,base",
        "toolchain,emulator base",
        "kernel,emulator base",
        "spec,kernel emulator base",
        "fuzz,kernel emulator base",
        "proof,kernel emulator base",
        "analysis,proof kernel emulator base",
        "corpus,spec kernel emulator base",
        "optimizer,analysis toolchain fuzz proof kernel emulator base",
        "reports,optimizer analysis spec kernel emulator base",
        "workflow,optimizer analysis toolchain corpus fuzz proof spec kernel emulator base",
        "lsp,workflow reports optimizer analysis corpus proof spec kernel emulator base",
        "api,workflow reports analysis corpus fuzz spec kernel emulator base",
        "cli,lsp workflow reports optimizer analysis corpus fuzz proof spec kernel emulator base",
        "junit,api workflow corpus fuzz spec kernel base"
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
    @CsvSource({
        "com.microsoft.z3..,proof.decide",
        "org.objectweb.asm..,emulator.compile",
        "picocli..,cli",
        "org.eclipse.lsp4j..,lsp"
    })
    void aLibraryStaysBehindOnePackage(String library, String owner) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("org.z80check." + owner + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        // Routine's factory methods must name its one implementation.
        SlicesRuleDefinition.slices()
                .matching("org.z80check.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        JavaClass.Predicates.resideInAPackage("org.z80check.api"),
                        JavaClass.Predicates.resideInAPackage("org.z80check.api.internal"))
                .check(PRODUCT);
    }

    @Test
    void noTwoFilesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheInstructionSetsAndTheFilesEvidenceNameACpu() {
        ArchRuleDefinition.noClasses()
                .that()
                .haveNameNotMatching(
                        ".*\\.(Cpu|Z80Instructions|Sm83Instructions|Evidence|Cartridges|ImageReader|Formula|(CpuProfile|Platform|Spellings)\\$1)")
                .should()
                .accessField(Cpu.class, "Z80")
                .orShould()
                .accessField(Cpu.class, "SM83")
                .check(PRODUCT);
    }
}
