package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.base.UserFiles;
import org.z80check.kernel.problem.Boundary;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Option;

class LanguageDocsTest {
    private static final Pattern BLOCK = Pattern.compile("```contract\n(.*?)```", Pattern.DOTALL);

    private static String page(String name) {
        return UserFiles.text(Path.of(System.getProperty("z80check.root"), "docs", name), 1 << 20, "a page");
    }

    static Stream<String> examples() {
        return Stream.of("language.md", "contracts.md", "catalogue.md", "hardware.md")
                .flatMap(name -> BLOCK.matcher(page(name)).results())
                .map(block -> block.group(1));
    }

    @ParameterizedTest(name = "example {index}")
    @MethodSource("examples")
    void everyExampleLoads(String text) {
        assertThat(ContractLoader.parse("example", text, ContractRequest.of("example"))
                        .model()
                        .expectations())
                .isNotEmpty();
    }

    @Test
    void theCataloguePageHasEveryContractOptionAndBoundary() {
        for (String name : Catalogue.names()) {
            Contract contract = ContractLoader.load(ContractRequest.of(name));
            String row = page("catalogue.md")
                    .lines()
                    .filter(line -> line.startsWith("| `" + name + "` |"))
                    .findFirst()
                    .orElse("");
            assertThat(row).as(name).contains(contract.options().collect(Option::name));
            assertThat(row).as(name).contains(contract.model().boundaries().collect(Boundary::name));
        }
    }
}
