package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;
import org.z80check.spec.contract.Contract;

class ContractFilesTest {
    private static Contract sample(String name) {
        return ContractLoader.load(ContractRequest.of("src/test/resources/contracts/" + name + ".contract"));
    }

    @ParameterizedTest
    @CsvSource({"entities, 12", "multiply, 2", "span, 3", "rgbds, 10", "sdcc, 10"})
    void samplesLoad(String name, int inputs) {
        assertThat(sample(name).inputs().size()).isEqualTo(inputs);
    }

    @ParameterizedTest
    @CsvSource({
        "typo, typo.contract:9:25, Did you mean `right`?",
        "impossible, impossible.contract:10:9, require left > 255",
        "no-expectation, no-expectation.contract:6:8, product"
    })
    void badSamplesNameThePlaceAndTheCause(String name, String place, String cause) {
        assertThatThrownBy(() -> sample(name))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(place, cause);
    }
}
