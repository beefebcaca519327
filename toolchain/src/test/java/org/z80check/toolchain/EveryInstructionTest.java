package org.z80check.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;

/** Spells every form of each CPU, and compares the bytes with those of assemblers that share no table with ours. */
class EveryInstructionTest {
    private static final Commands GNU_Z80 = gnu("z80+full");
    private static final Commands GNU_SM83 = gnu("gbz80");

    /** The forms that Zilog never documented and pasmo lacks. */
    private static final Pattern BEYOND_PASMO = Pattern.compile("in f,.*|out \\(c\\),0|(?!ld ).*\\(i[xy]\\+d\\),[a-l]");

    @TempDir
    Path folder;

    @Test
    void z80MatchesPasmo() throws Exception {
        String source = " org 0\n"
                + everyForm(
                        Cpu.Z80, form -> !BEYOND_PASMO.matcher(form.toString()).matches());
        compare(RealAssembler.PASMO.commands(), source, source, Cpu.Z80);
    }

    @Test
    void z80WithUndocumentedFormsMatchesBinutils() throws Exception {
        String source = everyForm(Cpu.Z80, form -> true);
        compare(GNU_Z80, source, " org 0\n" + source, Cpu.Z80);
    }

    @Test
    void z80nMatchesBinutils() throws Exception {
        String source = everyForm(
                Cpu.Z80N, form -> !BEYOND_PASMO.matcher(form.toString()).matches());
        compare(gnu("z80n+full"), source, " org 0\n" + source, Cpu.Z80N);
    }

    @Test
    void sm83MatchesBinutils() throws Exception {
        // Assemblers differ on the byte after `stop`, which the dialects' cases cover.
        String source = everyForm(Cpu.SM83, form -> !form.mnemonic().equals("stop"))
                .replace("ld hl,sp+", "ldhl sp,")
                .replace("ld hl,sp-", "ldhl sp,-")
                .replace(" sub ", " sub a,");
        compare(GNU_SM83, source, ".org 0\n" + source, Cpu.SM83);
    }

    @Test
    void sm83MatchesRgbds() throws Exception {
        String forms = everyForm(Cpu.SM83, form -> true)
                .replace("jp (hl)", "jp hl")
                .replace('(', '[')
                .replace(')', ']');
        String source = RealAssembler.RGBDS.prelude() + forms.replaceAll("(ldh.*\\[)(\\d)", "$1\\$ff00+$2");
        compare(RealAssembler.RGBDS.commands(), source, source, Cpu.SM83);
    }

    private void compare(Commands real, String theirs, String ours, Cpu cpu) throws Exception {
        real.assumeInstalled();
        assertThat(real.assemble(theirs, folder)).contains(Bytes.of(ProgramLoader.assemble("all.asm", ours, cpu)));
    }

    private static Commands gnu(String architecture) {
        return new Commands(List.of(
                "z80-unknown-coff-as -march=" + architecture + " -o in.o in.asm",
                "z80-unknown-coff-objcopy -O binary -j .text in.o out.bin"));
    }

    /** Each form twice, once with negative offsets and a jump backward. */
    private static String everyForm(Cpu cpu, Predicate<Form> wanted) {
        StringBuilder source = new StringBuilder();
        List<Form> forms = cpu.forms().toList().stream()
                .filter(Form::canonical)
                .filter(wanted)
                .toList();
        assertThat(forms).hasSizeGreaterThan(490);
        for (int i = 0; i < forms.size(); i++) {
            String label = "at" + i;
            source.append(spelled(forms.get(i), "+5", label))
                    .append(label)
                    .append(":\n")
                    .append(spelled(forms.get(i), "-128", label));
        }
        return source.toString();
    }

    private static String spelled(Form form, String offset, String label) {
        ImmutableList<String> operands = form.operands().collect(operand -> switch (operand.kind()) {
            case NAME, NUMBER -> operand.text();
            case BYTE -> "200";
            case WORD, SWAPPED_WORD -> "4660";
            case ADDRESS -> "(51966)";
            case PORT, HIGH_PAGE -> "(129)";
            case RELATIVE -> label;
            case INDEXED, STACK_OFFSET -> operand.text().replace("+d", offset);
            case SIGNED -> offset.replace("+", "");
        });
        return " " + form.mnemonic() + " " + operands.makeString(",") + "\n";
    }
}
