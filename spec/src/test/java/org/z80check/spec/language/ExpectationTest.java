package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Requirement;

class ExpectationTest {
    @Test
    void anyValueButZeroIsTrueInABool() {
        Probe probe = Probe.of("input x: u8\noutput odd: bool in a\nexpect odd = x & 4")
                .with("x", 4);
        assertThat(probe.with("after(odd)", 255).broken()).isEmpty();
        assertThat(probe.with("after(odd)", 0).broken()).containsExactly("odd");
    }

    @Test
    void aLoopChecksOnlyTheRoundsThatHappen() {
        Probe probe = Probe.of("""
                        input n: u8(0..3)
                        input from: u8[3]
                        output to: u8[3]
                        expect to[i] = from[i] for i in 0..n - 1
                        """).with("from[1]", 7);
        assertThat(probe.with("n", 1).broken()).isEmpty();
        assertThat(probe.with("n", 2).broken()).containsExactly("to");
        assertThat(probe.with("n", 2).with("after(to[1])", 7).broken()).isEmpty();
    }

    @Test
    void anUpdatedInputKeepsItsValueWhereNothingIsExpected() {
        String body = "input k: u8(0..1) in b\ninput t: u8[2]\nexpect after(t[k]) = 5\n";
        Probe probe = Probe.of(body).with("k", 1).with("after(t[1])", 5);
        assertThat(probe.field("t[0]").clobbered()).isTrue();
        assertThat(probe.broken()).isEmpty();
        assertThat(probe.with("after(t[0])", 1).broken()).containsExactly("t");
        assertThat(Probe.of(body + "clobbers t")
                        .with("after(t[0])", 5)
                        .with("after(t[1])", 9)
                        .broken())
                .isEmpty();
    }

    @Test
    void anUpdatedRegisterMayChange() {
        Probe probe = Probe.of("input n: u8 in b\nexpect after(n) = u8(n + 1)");
        assertThat(probe.contract().convention().clobbers()).containsExactly(Register.B);
    }

    @Test
    void recordsAreComparedFieldByField() {
        Probe probe = Probe.of("struct s { p: u8, q: i8 }\ninput one: s\noutput two: s\nexpect two = one");
        assertThat(probe.with("one.q", -1).broken()).containsExactly("two.q");
    }

    @Test
    void aFaultThatTheResultCausesIsTheRoutines() {
        Probe probe = Probe.of("input t: u8[2]\noutput k: u8 in a\nensure \"finds zero\" = t[k] == 0");
        assertThat(probe.with("after(k)", 1).broken()).isEmpty();
        assertThat(probe.with("after(k)", 2).broken()).containsExactly("finds zero");
        assertThat(probe.contract().model().faults()).isEmpty();
    }

    @Test
    void bitsAndRangesBoundWhatMayBeExpected() {
        assertThat(Probe.of("input x: u8\noutput y: u8 in a bits 4..6\nexpect y = x")
                        .with("x", 8)
                        .faults())
                .containsExactly("expects a value outside 0..7, which `y` cannot hold");
    }

    @Test
    void requirementsAreSplitAndOneThatFaultsIsMet() {
        Probe probe = Probe.of("input x: u8\noutput y: u8\nexpect y = x\nrequire (x < 9 && x != 4) && 9 / x > 1");
        assertThat(probe.contract().model().requirements().collect(Requirement::text))
                .containsExactly("x < 9", "x != 4", "9 / x > 1");
        assertThat(probe.admits()).isTrue();
        assertThat(probe.faults()).containsExactly("divides by zero");
    }

    @Test
    void anOptionMaySwitchAnOutputOffButNotAllOfThem() {
        String body = "option more = 0\noutput y: u8\nexpect y = 1 when more\n";
        assertThat(Probe.of(body + "output z: u8\nexpect z = 1").broken()).containsExactly("z");
        assertThatThrownBy(() -> Probe.of(body)).hasMessageContaining("checks nothing");
    }
}
