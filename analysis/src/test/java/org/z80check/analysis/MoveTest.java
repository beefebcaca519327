package org.z80check.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.collections.api.factory.Maps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Status;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.kernel.result.Verdict;
import org.z80check.toolchain.ProgramLoader;

/** Two cartridges with symbol files. Each pair of braces has the old text and the new, with a tilde between. */
class MoveTest {
    private static final String FAR = "|SECTION \"far\", ROMX, BANK[{2~3}]|{~Pad: ds $123,9|}";
    private static final String OTHERS = "|SECTION \"others\", ROMX, BANK[{3~2}]|Other: db 7,7,7";
    private static final String STAYS = "|SECTION \"stays\", ROMX, BANK[2]|Stays: db 8";
    private static final String RAM = "|SECTION \"ram\", WRAM0[$C000]|wOne: ds 1|wTwo: ds 2";
    private static final String LOOK_UP =
            "call Find| ld [wOne],a| ret|Find: ld a,BANK(T)| ld [$2000],a| ld hl,T| add hl,de| ld a,[hl]| ret";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld de,T| ld bc,BANK(T)| jp Copy" + FAR + "T: db 1,2,3",
                "ld de,T| ld bc,BANK(T)*256+5| jp Copy" + FAR + "T: db 1,2,3",
                "ld de,T+2| ld b,BANK(T)| jp Copy" + FAR + "T: db 1,2,3",
                "ld a,BANK(T)| ld [$2000],a| ld a,[hl]| ret" + FAR + "T: db 1,2,3",
                "ld de,List| jp Copy|List: dw T+1| db 9, BANK(T)" + FAR + "T: db 1,2,3",
                "ld de,T| ld b,BANK(T)| jp Copy" + FAR + "T: db 1,2,3{~|After: db 4}",
                LOOK_UP + FAR + "T: db 1,2,3"
            })
    void aMoveToAnotherBankIsNoChange(String source) throws IOException {
        BuildDiff diff = edit(source);
        assertThat(diff.routines().collect(RoutineChange::status)).containsOnly(Status.UNCHANGED);
        assertThat(diff.changedData()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld de,T| ld bc,BANK(T)*256+{5~6}| jp Copy" + FAR + "T: db 1,2,3",
                "ld de,T+{1~2}| ld b,BANK(T)| jp Copy" + FAR + "T: db 1,2,3",
                "ld a,{2~3}| ld [wOne],a| ret" + FAR + "T: db 1,2,3",
                "ld de,T| ld b,BANK(T)| jp Copy" + FAR + "T: db 1,2,{3~4}",
                "ld de,List| jp Copy|List: dw T+{1~2}| db 9, BANK(T)" + FAR + "T: db 1,2,3",
                "ld de,List| jp Copy|List: db {2~3},1,1,1,1" + FAR + "T: db 1,2,3",
                "ld de,List| jp Copy|List: dw T| db {2~3}, BANK(T)" + FAR + "T: db 1,2,3",
                "ld de,List| jp Copy|List: db {2,2,2,2,2~3,3,3,3,3}" + FAR + "T: db 1" + STAYS,
                "ld a,{2~3}| ld [$2000],a| ld a,[hl]| ret" + FAR + "T: db 1" + STAYS,
                LOOK_UP + FAR + "T: db 1,2,{3~4}"
            })
    void aChangeIsSeenBesideAMove(String source) throws IOException {
        assertThat(edit(source).verdict()).isNotEqualTo(Verdict.PROVED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld hl,T+1| ld a,BANK(T)| call Far| ret|Far: ld [$2000],a| ld a,[hl]| ret|SECTION \"t\", ROMX, BANK[2]|T: db 1,{2~7},3",
                "ld hl,{Old~New}| ld a,[hl]| ret|{~New: db 2|}Old: db 1",
                "ld a,[T+{0~1}]| ret|P: ds {2~1},9|T: db 1,2,3",
                "inc a|{~Clamp: and 7|}Store: ld [wOne],a| ret",
                "{ld a,1~xor a}| ld [wOne],a| ret|SECTION \"t\", {ROMX, BANK[1]~ROM0}|T: db 1"
            })
    void whatDiffersIsNotPutDownToAMove(String source) throws IOException {
        assertThat(Programs.change(edit(source), "Work").status()).isEqualTo(Status.DIFFERS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld a,BANK(T)| ld [wOne],a| ret",
                "and 1| ld l,a| ld h,3| ld a,[hl]| ld [$2000],a| xor a| ret|SECTION \"list\", ROM0[$300]|List: db BANK(T), 1"
            })
    void aNumberThatChangesAsABankDoesIsNoDifference(String source) throws IOException {
        RoutineChange work = Programs.change(edit(source + FAR + "T: db 1"), "Work");
        assertThat(work.status()).isEqualTo(Status.UNKNOWN);
        assertThat(work.grounds()).contains("is 2 in the old build and 3 in the new", "bank");
    }

    @Test
    void aFarPointerThatIsReadFromATableHasMoved() throws IOException {
        BuildDiff diff =
                edit("{~nop| }ld hl,List+1| ld a,[hl+]| ld [wTwo],a| ld a,[hl]| ld [wTwo+1],a| ld hl,0| xor a| ret"
                        + "|SECTION \"list\", ROM0[$300]|List: db BANK(T)| dw T" + FAR + "T: db 1");
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(Status.EQUIVALENT);
    }

    @Test
    void aCalleeReadsTheBankThatItSwitchesTo() throws IOException {
        BuildDiff diff =
                edit("ret|Find: ld a,BANK(T)| ld [$2000],a| ld hl,T| add hl,de| ld d,[hl]| ld a,1| ld [$2000],a| ret"
                        + "|SECTION \"near\", ROMX[$4000], BANK[1]|Near: db {5~6},5,5,5|Caller: ld d,0| call Find| ret"
                        + "|SECTION \"table\", ROMX[$4000], BANK[2]|T: db 1,2,3");
        assertThat(Programs.change(diff, "Caller").status()).isEqualTo(Status.UNCHANGED);
    }

    private BuildDiff edit(String source) throws IOException {
        String whole = "Main: call Work| ret|Copy: ld a,b| ld [wOne],a| ret|Work:| " + source + OTHERS + RAM;
        return Programs.diff(cartridge(whole, 1), cartridge(whole, 2), false);
    }

    private Program cartridge(String source, int side) throws IOException {
        Build build = new Build(Programs.gameBoy(source.replaceAll("\\{(.*?)~(.*?)}", "$" + side)));
        byte[] rom = new byte[0x10000];
        for (int i = 0; i < rom.length; i++) {
            rom[i] = (byte) build.byteAt(i < 0x4000 ? i : Position.of(i / 0x4000, 0x4000 + i % 0x4000));
        }
        // An MBC5 with four banks.
        rom[0x147] = 0x19;
        rom[0x148] = 1;
        Files.write(
                folder.resolve(side + ".sym"),
                build.labels().positions().stream()
                        .map(at ->
                                String.format("%02x:%04x %s", Position.bank(at), Position.address(at), build.name(at)))
                        .toList());
        return ProgramLoader.load(
                Files.write(folder.resolve(side + ".gb"), rom), ReadOptions.NONE, Maps.immutable.empty());
    }
}
