package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private static final String HEAD = """
            struct pair { low: u8, high: u16 }
            input x: i16
            input n: u8
            input t: u8[3]
            output y: i32
            fn factorial(k) = k == 0 ? 1 : k * factorial(k - 1)
            """;

    private static Probe probe(String expression) {
        return Probe.of(HEAD + "expect y = " + expression)
                .with("x", -7)
                .with("n", 2)
                .with("t[0]", 10)
                .with("t[1]", 30)
                .with("t[2]", 20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            1 + 2 * 3 - 4 - 1; 2
            1 << 2 + 1 | 1 ^ 3 & 2; 11
            x / 2; -3
            x % 2; -1
            x >> 1; -4
            ~x + -x + !x; 13
            n %10 + %10; 4
            $2A + 0x2A + 2Ah + 0b10_1010 + '*'; 210
            u8(x) + i8(200) + u16(-1) + bool(x); 65729
            200 + 200 > 255; 1
            (n && x) + (0 || n) + true; 3
            x > 0 ? 1 : x == -7 ? 2 : 3; 2
            min(x, n, 0) + max(x, n) + abs(x); 2
            t[n] + [5, 6, 7][n]; 27
            t == [10, 30, 20]; 1
            sum(i in 0..n - 1: t[i]); 40
            sum(i in x..x + 2: i); -18
            sum(i in 1..0: 5) + all(i in 1..0: 0) + any(i in 1..0: 1); 1
            all(v in t: v > 10) + 2 * any(v in t: v > 20); 2
            min(i in 1..n: t[i]) + max(v in t: v); 50
            1 << n; 4
            factorial(5); 120
            sizeof(pair) * 100 + offset(pair.high) * 10 + length(t); 313
            """)
    void hasItsValue(String expression, long value) {
        Probe probe = probe(expression);
        assertThat(probe.wanted(0)).isEqualTo(value);
        assertThat(probe.faults()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            9 / n; 0; divides by zero
            9 % n; 0; divides by zero
            n != 0 && 9 / n; 0;
            n == 0 || 9 / n; 0;
            n ? 9 / n : 0; 0;
            t[n]; 3; indexes `t` outside 0..2
            n < 3 ? t[n] : 0; 3;
            sum(i in 1..n: t[i]); 2;
            sum(i in 1..n: t[i]); 3; indexes `t` outside 0..2
            n >> n; 64; shifts by a count outside 0..63
            1 << n; 31; expects a value outside -2147483648..2147483647, which `y` cannot hold
            1 << n; 32; shifts by a count outside 0..31
            min(i in 1..n: i); 0; takes the min of nothing
            """)
    void faultsOnlyWhereItIsNeeded(String expression, long n, String fault) {
        assertThat(probe(expression).with("n", n).faults()).isEqualTo(fault == null ? List.of() : List.of(fault));
    }

    @Test
    void theFaultsOfALetAreGuardedAtEachUse() {
        String head = "input n: u8\noutput y: u8\nlet q = 9 / n\nexpect y = q when n != 0\n";
        assertThat(Probe.of(head).faults()).isEmpty();
        assertThat(Probe.of(head + "boundary whole = q == 1").faults()).containsExactly("divides by zero");
    }

    @Test
    void keywordsMayBeNames() {
        Probe probe = Probe.of("""
                input when: u8 at for
                input typical: u8 in b typical 3
                input min: u8
                output expect: u16 in hl
                expect expect = min(when, min) + // a comment
                    typical when when
                """);
        assertThat(probe.with("when", 4).with("min", 9).with("typical", 1).wanted(0))
                .isEqualTo(5);
    }

    @Test
    void aLongSumDoesNotNest() {
        assertThat(probe("n" + " + n".repeat(20_000)).wanted(0)).isEqualTo(40_002);
    }
}
