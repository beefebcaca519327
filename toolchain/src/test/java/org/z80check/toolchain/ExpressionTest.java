package org.z80check.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.z80check.base.InputException;

class ExpressionTest {
    private static final int CASES = 60;

    @ParameterizedTest
    @EnumSource(RealAssembler.class)
    void randomExpressionsComeToWhatTheRealAssemblerMakesOfThem(RealAssembler assembler, @TempDir Path folder)
            throws Exception {
        assembler.commands().assumeInstalled();
        RandomExpressions expressions = new RandomExpressions(assembler, 1);
        int compared = 0;
        for (int i = 0; i < CASES; i++) {
            String source = expressions.source(assembler);
            Optional<String> real = assembler.assemble(source, folder);
            Optional<String> ours = builtIn(assembler, source);
            if (real.isPresent() && ours.isPresent()) {
                assertThat(ours).as(source).isEqualTo(real);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(CASES / 3);
    }

    private static Optional<String> builtIn(RealAssembler assembler, String source) {
        try {
            return Optional.of(assembler.builtIn(source, true));
        } catch (InputException refusal) {
            return Optional.empty();
        }
    }
}
