package org.z80check.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Disassembler;

class DisassemblerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Z80  | DD36FE07 | ld (ix-2),$07
        Z80  | FDCB05C6 | set 0,(iy+5)
        Z80  | ED4B3412 | ld bc,($1234)
        Z80  | 10FE     | djnz $0000
        Z80  | FF       | rst $38
        Z80  | ED00     | db $ED,$00
        Z80N | ED8A1234 | push $1234
            Z80N | ED910703 | nextreg $07,$03
            SM83 | F080     | ldh a,($FF80)
        SM83 | F8FF     | ld hl,sp-1
        SM83 | CB37     | swap a
        """)
    void spellsInstructions(Cpu cpu, String hex, String expected) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertThat(Disassembler.text(cpu, at -> bytes[at] & 0xFF, 0, Disassembler::hexWord))
                .isEqualTo(expected);
    }
}
