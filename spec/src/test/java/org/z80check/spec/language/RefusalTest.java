package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;

class RefusalTest {
    private static final String HEAD = "input x: u8 in b\noutput y: u8 in a\nexpect y = x\n";

    private static void assertRefused(String lines, String... parts) {
        assertThatThrownBy(() -> Probe.of(HEAD + lines))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(parts);
    }

    /** {@code \n} parts lines, and the first of them is line 5. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            inptu z: u8 # 5:1 # Did you mean `input`?
            input z: u9 # 5:10 # unknown type `u9`
            input z: u16 in c # 5:14 # takes 2 bytes
            input z: u8 in b # 5:13 # shares its place with `x`
            input z: u8 at [bc] # 5:13 # the pointer to `z` shares
            output z: u8 in a bit 0 # 5:14 # shares its place with `y`
            input z: u8(0..9) in c bits 0..2 # 5:19 # does not fit
            input z: u8 in c bit 8 # 5:13 # has no bit 8
            input z: u8(0..256) # 5:16 # must be in 0..255
            input z: u8[x] # 5:13 # a constant is needed
            const e = '\uFFFD' # 5:11 # not in UTF-8
            input z: u8 at hl # 5:16 # `at [hl]`
            input z: u8 at [[hl]+1] # 5:18 # a pointer behind a pointer
            input p: u8 at [hl]\\ninput q: u8 at [de]\\nfix q = 1\\nallow overlap p, q # 8:18 # `q` is fixed
            input z: u8 at [sp+1] # 5:17 # start at [sp+2]
            input z: u16 at $FFFF # 5:14 # runs past $FFFF
            input bc: u8 # 5:7 # a register's name
            input x: u8 # 5:7 # already defined at t.contract:2:7
            cpu sm83\\ninput z: u8 at [ix] # 6:17 # the sm83 has no `ix`
            cpu sm83\\nclobbers flag.pv # 6:10 # the sm83 has no `flag.pv`
            cpu z80\\ncpu sm83 # 6:1 # already stated on line 5
            struct s { inner: s } # 5:19 # contains itself
            output z: u8[2]\\nexpect z[0] = 1 # 5:8 # output `z[1]`
            require y > 0 # 5:9 # cannot use an output
            boundary late = after(x) == 0 # 5:17 # cannot use an output
            boundary scattered = x == 0 # 5:10 # built-in boundary
            scratch z: u8\\nrequire z > 0 # 6:9 # garbage on entry
            expect x = 1 # 5:8 # `expect after(x) = ...`
            expect y = 256 # 5:12 # cannot hold
            expect y == x # 5:10 # `ensure CONDITION`
            expect y = 1 if x # 5:14 # Did you mean `when`?
            require 0 < x < 9 # 5:15 # do not chain
            require (x > 0 # 5:9 # never closed
            require x > 0 ; note # 5:15 # Comments start with `//`
            require x > 12ab # 5:13 # not a number
            require x > 1 / 0 # 5:15 # divides by zero
            require hl > 0 # 5:9 # declare an input or output
            let p = q\\nlet q = p\\nrequire p # 6:9 # depends on itself
            let unused = 0 ? xx : 1 # 5:18 # Did you mean `x`?
            option o = p | q\\noption u = v | w\\nrequire o == v # 7:11 # not a value of this option
            input z: u32\\nrequire z * z > 0 # 6:9 # more than 62 bits
            stub bios sets a = x # 5:20 # not `x`
            draw x # 5:6 # not a shape
            """)
    void namesThePlaceAndTheCause(String lines, String place, String cause) {
        assertRefused(lines.replace("\\n", "\n"), "t.contract:" + place + ":", cause);
    }

    @Test
    void refusesWhatIsTooDeep() {
        assertRefused("require " + "(".repeat(50_000) + "x" + ")".repeat(50_000), "nested more than");
        assertRefused("require " + "-".repeat(50_000) + "x", "nested more than");
        assertRefused("require x" + ".y".repeat(50_000), "nested more than");
        assertRefused("input z: u8" + "[1]".repeat(50_000), "nested more than");
        assertRefused("fn g(n) = g(n - 1)\nrequire g(x)", "nested more than");
    }

    @Test
    void refusesWhatIsTooLarge() {
        assertRefused("// " + "x".repeat(256 * 1024), "256 KiB");
        assertRefused("require all(i in 0..1000000000: x != i)", "too large");
        assertRefused("fn g(n) = n == 0 ? x : g(n - 1) + g(n - 1)\nrequire g(40)", "too large");
        assertRefused("input z: u8[65536][2]", "more than all of memory");
    }
}
