package org.z80check.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.base.InputException;

/** The cases in {@code dialects/}. Their bytes were recorded from the versions that docs/assembler.md names. */
class DialectTest {
    static Stream<DialectCase> accepted() {
        return DialectCase.all().filter(each -> !each.refused());
    }

    static Stream<DialectCase> refused() {
        return DialectCase.all().filter(DialectCase::refused);
    }

    @ParameterizedTest
    @MethodSource("accepted")
    void givesTheRealAssemblersBytes(DialectCase each) {
        assertThat(each.assembler().builtIn(each.source(), true)).isEqualTo(each.bytes());
    }

    @ParameterizedTest
    @MethodSource("accepted")
    void neverGivesOtherBytesWithoutBeingToldTheDialect(DialectCase each) {
        try {
            assertThat(each.assembler().builtIn(each.source(), false)).isEqualTo(each.bytes());
        } catch (InputException refusal) {
            assertThat(refusal.location().line()).isPositive();
        }
    }

    @ParameterizedTest
    @MethodSource("refused")
    void refusesWhatItCannotMatch(DialectCase each) {
        assertThatThrownBy(() -> each.assembler().builtIn(each.source(), true))
                .isInstanceOfSatisfying(
                        InputException.class,
                        refusal -> assertThat(refusal.location().line()).isPositive());
    }

    @ParameterizedTest
    @EnumSource(RealAssembler.class)
    void theInstalledAssemblerStillGivesTheRecordedBytes(RealAssembler assembler, @TempDir Path folder)
            throws Exception {
        assembler.commands().assumeInstalled();
        for (DialectCase each : DialectCase.of(assembler)) {
            if (!each.refused()) {
                assertThat(assembler.assemble(each.source(), folder))
                        .as(each.source())
                        .contains(each.bytes());
            }
        }
    }
}
