package org.z80check.emulator.isa;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** What the Z80's successors make of the gaps and duplicates in its ED page. */
public final class ForeignOpcodes {
    private static final String Z180 = "the Z180 and the eZ80";
    private static final String EZ80 = "the eZ80";

    private record Meaning(int opcode, String text, String cpus) {}

    private static final ImmutableList<Meaning> ALL = table(Z180, """
        00 in0 b,(n); 08 in0 c,(n); 10 in0 d,(n); 18 in0 e,(n); 20 in0 h,(n); 28 in0 l,(n); 38 in0 a,(n)
        01 out0 (n),b; 09 out0 (n),c; 11 out0 (n),d; 19 out0 (n),e; 21 out0 (n),h; 29 out0 (n),l; 39 out0 (n),a
        04 tst b; 0C tst c; 14 tst d; 1C tst e; 24 tst h; 2C tst l; 34 tst (hl); 3C tst a; 64 tst n; 74 tstio n
        4C mlt bc; 5C mlt de; 6C mlt hl; 7C mlt sp; 76 slp; 83 otim; 8B otdm; 93 otimr; 9B otdmr""").newWithAll(table(EZ80, """
        02 lea bc,ix+d; 12 lea de,ix+d; 22 lea hl,ix+d; 32 lea ix,ix+d; 55 lea iy,ix+d; 65 pea ix+d
        03 lea bc,iy+d; 13 lea de,iy+d; 23 lea hl,iy+d; 33 lea iy,iy+d; 54 lea ix,iy+d; 66 pea iy+d
        07 ld bc,(hl); 17 ld de,(hl); 27 ld hl,(hl); 37 ld ix,(hl); 31 ld iy,(hl)
        0F ld (hl),bc; 1F ld (hl),de; 2F ld (hl),hl; 3F ld (hl),ix; 3E ld (hl),iy
        6D ld mb,a; 6E ld a,mb; C7 ld i,hl; D7 ld hl,i; 7D stmix; 7E rsmix
        82 inim; 8A indm; 92 inimr; 9A indmr; 84 ini2; 8C ind2; 94 ini2r; 9C ind2r
        A4 outi2; AC outd2; B4 oti2r; BC otd2r; C2 inirx; C3 otirx; CA indrx; CB otdrx"""));

    private ForeignOpcodes() {}

    /** Such as {@code ED 6C is `mlt hl` on the Z180 and the eZ80}, for a form that no assembler for its own CPU picks. */
    public static Optional<String> describe(Form form) {
        if (form.canonical() || form.length() != 2 || form.pattern().get(0) != 0xED) {
            return Optional.empty();
        }
        int opcode = form.pattern().get(1);
        ImmutableList<String> meanings = Lists.immutable
                .of(Cpu.Z80N.decode(at -> at == 0 ? 0xED : opcode, 0))
                .select(Form::canonical)
                .collect(next -> new Meaning(opcode, next.toString().replace("mm", "nn"), "the Z80N (--cpu z80n)"))
                .newWithAll(ALL.select(each -> each.opcode() == opcode))
                .collect(each -> "`" + each.text() + "` on " + each.cpus());
        return meanings.isEmpty()
                ? Optional.empty()
                : Optional.of(String.format("ED %02X is ", opcode) + meanings.makeString(", and "));
    }

    /** The CPUs that have a mnemonic which the Z80 lacks. */
    public static Optional<String> owners(String mnemonic) {
        return ALL.detectOptional(each -> (each.text() + " ").startsWith(mnemonic + " "))
                .map(Meaning::cpus);
    }

    private static ImmutableList<Meaning> table(String cpus, String rows) {
        return Lists.immutable
                .of(rows.split("; |\n", -1))
                .collect(row -> new Meaning(Integer.parseInt(row.substring(0, 2), 16), row.substring(3), cpus));
    }
}
