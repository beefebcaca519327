package org.z80check.proof.symbolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.kernel.HandBuilt.X;
import static org.z80check.kernel.HandBuilt.Y;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.HandBuilt;
import org.z80check.kernel.problem.Rule;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.terms.Valuation;

class ExplorerTest {
    @Test
    void pathsJoinWithTheirOwnCyclesAndStack() {
        Exploration all = explore("cp b/ jr c,less/ push bc/ pop bc/ less: ret", 1_000);
        assertThat(List.of(at(1, 2).of(all.cycles()), at(1, 2).of(all.stackDepth())))
                .containsExactly(4L + 12 + 10, 0L);
        assertThat(List.of(at(2, 2).of(all.cycles()), at(2, 2).of(all.stackDepth())))
                .containsExactly(4L + 7 + 11 + 10 + 10, 2L);
        assertThat(all.violations()).isEmpty();
    }

    @Test
    void aLoopIsFollowedForEveryCount() {
        Exploration all = explore("again: djnz again/ ret", 10_000);
        assertThat(all.gap()).isEmpty();
        for (int count = 1; count <= 256; count++) {
            assertThat(at(0, count % 256).of(all.cycles())).isEqualTo(13L * count - 5 + 10);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
    ld d,a/ ld e,b/ again: dec de/ ld a,d/ or e/ jr nz,again/ ret # 13 # 26 # 0
    ld d,a/ again: djnz again/ dec d/ jr nz,again/ ret            # 9  # 13 # 11
    """)
    void aLongLoopIsFollowedForEveryCountInFewSteps(String code, long fixed, long perRound, long perWrap) {
        Exploration all = explore("and 15/ inc a/ " + code, 1_000);
        assertThat(List.of(all.gap(), all.looseness())).containsOnly(Optional.empty());
        for (int high : new int[] {1, 2, 16}) {
            for (int low : new int[] {0, 1, 33, 255}) {
                long rounds = perWrap == 0 ? 256L * high + low : 256L * (high - 1) + (low == 0 ? 256 : low);
                assertThat(at(high - 1, low).of(all.cycles()))
                        .isEqualTo(7 + 4 + fixed + perRound * rounds + perWrap * high);
            }
        }
    }

    @Test
    void aFlagThatALongLoopCarriesIsFollowedWhereItIsRead() {
        Exploration all = explore(
                "cp b/ ld de,1000h/ again: ccf/ dec e/ jr nz,again/ dec d/ jr nz,again/ ld a,0/ rla/ ret",
                20_000,
                new HandBuilt.ResultInA(X.lt(Y)));
        assertThat(List.of(all.gap(), all.looseness())).containsOnly(Optional.empty());
        Expr wrong = all.violations().getOrDefault(HandBuilt.ResultInA.ID, Expr.ZERO);
        assertThat(List.of(at(1, 2), at(2, 1)))
                .allMatch(values -> values.meets(all.returns().and(wrong.not())));
    }

    @Test
    void aTableIsReadAtEveryIndex() {
        Exploration all = explore(
                "and 3/ ld hl,table/ add a,l/ ld l,a/ ld a,(hl)/ ret/ table: db 0,1,4,8",
                1_000,
                new HandBuilt.ResultInA(X.and(3).mul(X.and(3))));
        Expr wrong = all.violations().get(HandBuilt.ResultInA.ID);
        assertThat(IntStream.range(0, 8).filter(x -> at(x, 0).meets(wrong))).containsExactly(3, 7);
    }

    @Test
    void aLoopThatStartsAtAnIndexTakesNoMoreStepsThanItsLongestCase() {
        Expr count = X.and(127).add(1);
        Exploration all = explore(
                "and 127/ inc a/ ld b,a/ ld e,a/ ld d,0/ ld hl,table-1/ add hl,de/ xor a/ again: add a,(hl)/ dec hl/ djnz again/ ret/ table: db "
                        + IntStream.rangeClosed(1, 128)
                                .mapToObj(i -> i == 126 ? "0" : "" + i)
                                .collect(Collectors.joining(",")),
                600,
                new HandBuilt.ResultInA(count.mul(count.add(1)).shr(1).and(0xFF)));

        assertThat(all.gap()).isEmpty();
        Expr wrong = all.violations().get(HandBuilt.ResultInA.ID);
        assertThat(IntStream.range(0, 128).filter(x -> at(x, 0).meets(wrong))).containsExactly(125, 126, 127);
        for (int x = 0; x < 128; x++) {
            assertThat(at(x, 0).of(all.cycles())).isEqualTo(51 + 26L * (x + 1) - 5 + 10);
        }
    }

    @Test
    void casesThatStartBeyondWhereTheFirstOneStopsAreStillFollowed() {
        Exploration all = explore(
                "and 63/ ld e,a/ ld d,0/ ld hl,table/ add hl,de/ again: ld a,(hl)/ inc hl/ cp 2/ jr c,again/ ret/"
                        + " table: ds 20,1/ db 7/ ds 42,0/ db 9",
                5_000,
                new HandBuilt.ResultInA(Expr.of(7)));

        assertThat(all.gap()).isEmpty();
        Expr wrong = all.violations().get(HandBuilt.ResultInA.ID);
        assertThat(IntStream.range(0, 64)
                        .filter(x -> at(x, 0).meets(wrong))
                        .boxed()
                        .toList())
                .isEqualTo(IntStream.range(21, 64).boxed().toList());
    }

    @Test
    void runningOutOfStepsLeavesAGap() {
        assertThat(explore("again: djnz again/ ret", 20).gap()).isPresent();
    }

    private static Valuation at(long x, long y) {
        return new Valuation(Map.of(X, x, Y, y), 1);
    }

    private static Exploration explore(String code, long steps, Rule... rules) {
        try (Decider decider = new Decider(Budget.SHORT, 1, Stop.onRequest())) {
            return new Explorer(new Unknowns(), decider, Stop.onRequest())
                    .explore(
                            HandBuilt.problem(code, Expr.ONE, 200_000, rules).usual(),
                            Map.of(),
                            steps,
                            values -> false);
        }
    }
}
