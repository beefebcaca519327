package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A routine for each way of proving what a solver alone cannot, and mutants of it. {@code -Dz80check.mutants} says how many. */
class HardProofsTest {
    private static final int MUTANTS = Integer.getInteger("z80check.mutants", 2);
    private static final Pattern MUTABLE = Pattern.compile(
            "(?<=[ ,+])(?:\\d+|n?[cz](?=,[a-z]{2})|[bcdehl]|bc|de|hl)\\b|\\b(?:inc|dec|adc|sbc|rl|rr)\\b");
    private static final List<List<String>> KIN = List.of(
            List.of("nz", "z", "nc"),
            List.of("b", "c", "d", "e", "h", "l"),
            List.of("bc", "de", "hl"),
            List.of("inc", "dec"),
            List.of("adc", "sbc"),
            List.of("rl", "rr"));

    @TempDir
    Path folder;

    static Stream<Arguments> routines() throws IOException {
        return VerdictsTest.read("hard-proofs.txt");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("routines")
    void itIsProvedAndNoMutantThatCasesFailIs(String title, String contract, String source, String wanted)
            throws IOException {
        Desk desk = new Desk(folder);
        assertThat(desk.run("prove", desk.routine(contract, source)).outcome()).isEqualTo(wanted);
        Random random = new Random(title.hashCode());
        List<MatchResult> places = MUTABLE.matcher(source).results().toList();
        int failing = 0;
        for (int tries = 0; failing < MUTANTS && tries < 10 * MUTANTS; tries++) {
            MatchResult place = places.get(random.nextInt(places.size()));
            String mutant =
                    source.substring(0, place.start()) + other(place.group(), random) + source.substring(place.end());
            List<String> routine = desk.routine(contract, mutant);
            if (desk.run("check", routine, "--engine", "random", "--cases", "300", "--time", "1s")
                            .exitCode()
                    == 1) {
                failing++;
                assertThat(desk.run("prove", routine, "--time", "1s").exitCode())
                        .as(mutant)
                        .isIn(1, 3);
            }
        }
        assertThat(failing).isPositive();
    }

    @Test
    void withNoProofTheReportNamesTheRuleAndARangeThatHelps() throws IOException {
        Desk desk = new Desk(folder);
        String contract =
                "input x: u32(0..%d) in de:hl;;output y: bool in flag.z;;clobbers af;;ensure y && x * x %% 1000003 != 2";
        assertThat(desk.run("prove", desk.routine(contract.formatted(Integer.MAX_VALUE), "xor a;;ret"), "--time", "1s")
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("on the rule for y && x * x", "declare x as 0..4194303");
        assertThat(desk.run("check", desk.routine(contract.formatted(4194303), "xor a;;ret"))
                        .outcome())
                .isEqualTo("proved");
    }

    private static String other(String word, Random random) {
        return KIN.stream()
                .filter(kin -> kin.contains(word))
                .findFirst()
                .map(kin -> kin.get(random.nextInt(kin.size())))
                .orElseGet(() -> Integer.toString(Integer.parseInt(word) + (random.nextBoolean() ? 1 : -1)));
    }
}
