package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Next's instructions, each proved against its published definition, with its T-states and a return's ten. */
class Z80NTest {
    private static final String INPUTS =
            "cpu z80n;;input x: u8 in a;;input n: u8 in b;;input w: u16 in de;;input p: u16 in hl;;";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        swapnib      # 8  # output y: u8 in a;;expect y = x % 16 * 16 + x / 16
        mirror       # 8  # output y: u8 in a;;expect y = sum(i in 0..7: (x >> i & 1) << (7 - i))
        test $18     # 11 # output y: bool in flag.z;;clobbers f;;expect y = (x & $18) == 0
        mul d,e      # 8  # output y: u16 in de;;expect y = (w / 256) * (w % 256)
        add hl,a     # 8  # output y: u16 in hl;;clobbers flag.c;;expect y = u16(p + x)
        add de,$1234 # 16 # output y: u16 in de;;expect y = u16(w + $1234)
        bsla de,b    # 8  # output y: u16 in de;;expect y = u16(w << (n & 31))
        bsra de,b    # 8  # output y: u16 in de;;expect y = u16(i16(w) >> (n & 31))
        bsrl de,b    # 8  # output y: u16 in de;;expect y = w >> (n & 31)
        bsrf de,b    # 8  # output y: u16 in de;;expect y = u16((w - 65536) >> (n & 31))
        brlc de,b    # 8  # output y: u16 in de;;expect y = u16(w << (n & 15) | w >> (16 - (n & 15)))
        setae        # 8  # output y: u8 in a;;expect y = 128 >> (w & 7)
        pixelad      # 8  # output y: u16 in hl;;let row = w >> 8;;expect y = $4000 + row / 64 * 2048 + row % 8 * 256 + row / 8 % 8 * 32 + w % 256 / 8
        pixeldn      # 8  # output y: u16 in hl;;expect y = u16((p & $700) != $700 ? p + 256 : (p & $E0) != $E0 ? (p & $F8FF) + 32 : (p & $F81F) + $800)
        push $1234;;pop hl # 33 # output y: u16 in hl;;expect y = $1234
        nextreg 7,a  # 17 # output which: u8 in port $243B;;output y: u8 in port $253B;;expect which = 7;;expect y = x
        """)
    void computes(String instruction, int cycles, String contract) throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run("prove", desk.routine(INPUTS + contract, instruction + ";;ret"));
        assertThat(ended.outcome()).as(ended.out()).isEqualTo("proved");
        assertThat(ended.result().getAsJsonObject("cycles").get("max").getAsInt())
                .isEqualTo(cycles + 10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        ld bc,3;;ldirx                 # from[i]
        inc hl;;inc hl;;ld bc,3;;lddrx # from[2 - i]
        ldix;;ldix;;ldix               # from[i]
        ld bc,3;;ldpirx                # from[(address(to) + i) & 7]
        """)
    void copiesAllButTheKey(String instructions, String source) throws IOException {
        Desk desk = new Desk(folder);
        String contract =
                "cpu z80n;;input key: u8 in a;;input from: u8[8] at [hl] aligned 8;;input to: u8[3] at [de];;clobbers f, bc, de, hl;;"
                        + "expect after(to[i]) = " + source + " == key ? to[i] : " + source + " for i in 0..2";
        assertThat(desk.run("prove", desk.routine(contract, instructions + ";;ret"))
                        .outcome())
                .isEqualTo("proved");
    }

    @Test
    void nothingIsProvedOfAFlagThatIsLeftOpen() throws IOException {
        Desk desk = new Desk(folder);
        assertThat(desk.run(
                                "prove",
                                desk.routine(
                                        "cpu z80n;;output y: bool in flag.c;;clobbers f, hl;;expect y = false",
                                        "or a;;add hl,a;;ret"))
                        .outcome())
                .isEqualTo("wrong-result");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        db $ED,$30 # `mul d,e` on the Z80N
        db $ED,$04 # `tst b` on the Z180
        db $ED,$22 # `lea hl,ix+d` on the eZ80
        db $ED,$5C # `mlt de` on the Z180
        mlt de     # an instruction of the Z180
        mul d,e    # --cpu z80n
        """)
    void aZ80NamesItsSuccessorsOpcodes(String line, String words) throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run("prove", desk.routine("cpu z80;;limit stack 0", line + ";;ret"));
        assertThat(ended.out() + ended.err()).contains(words);
    }
}
