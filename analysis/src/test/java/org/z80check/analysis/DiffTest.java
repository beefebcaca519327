package org.z80check.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.analysis.diff.Differ;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.Difference;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Sample;
import org.z80check.analysis.result.Status;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Verdict;
import org.z80check.toolchain.ProgramLoader;

class DiffTest {
    private static final String RAM = "|SECTION \"ram\", WRAM0[$C000]|wOne: ds 1|wTwo: ds 1";
    private static final String BANKS =
            "|SECTION \"one\", ROMX, BANK[1]|First: ret|SECTION \"two\", ROMX, BANK[2]|Second: ret|";

    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            value = {
                "add a,a = sla a = EQUIVALENT",
                "ld a,0 = xor a = EQUIVALENT",
                "ld b,1| inc a = ld b,2| inc a = EQUIVALENT",
                "cp 200| sbc a = cp 201| sbc a = DIFFERS",
                "ld [wTwo],a = ld hl,wTwo| ld [hl],a = EQUIVALENT",
                "ld [wTwo],a = nop = DIFFERS",
                "ldh [$FF47],a| ldh [$FF48],a = ldh [$FF48],a| ldh [$FF47],a = DIFFERS",
                "ldh [$FF47],a| ldh [$FF47],a = ldh [$FF47],a = DIFFERS",
                "ld [de],a = ld h,d| ld l,e| ld [hl],a = EQUIVALENT",
                "ld a,[de]| ld [hl],c = ld [hl],c| ld a,[de] = DIFFERS",
                "nop = cp 77|.stuck: jr z,.stuck = DIFFERS",
                ".next: add a,c| dec b| jr nz,.next = .next: add a,c| nop| dec b| jr nz,.next = EQUIVALENT"
            })
    void aRewriteIsJudgedByWhatItsCallerReads(String old, String now, Status expected) {
        UnaryOperator<String> program = body ->
                "Main: call Work| ld [wOne],a| xor a| ld bc,0| ld de,0| ld hl,0| ret|Work:| " + body + "| ret" + RAM;
        BuildDiff diff =
                Programs.diff(Programs.gameBoy(program.apply(old)), Programs.gameBoy(program.apply(now)), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(expected);
        assertThat(Programs.change(diff, "Main").status())
                .isEqualTo(expected == Status.DIFFERS ? Status.AFFECTED : Status.UNCHANGED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            ld hl,sp+2| inc hl = ld hl,sp+2| inc l = 253
            ld hl,sp+5| dec hl = ld hl,sp+5| dec l = 251
            ld hl,sp+9| and 1| ld c,a| ld b,0| add hl,bc = ld hl,sp+9| and 1| add a,l| ld l,a = 246
            push de| ld hl,sp+0| inc hl| ld b,[hl]| pop de| ld hl,wTwo| ld [hl],b = push de| ld hl,sp+0| inc l| ld b,[hl]| pop de| ld hl,wTwo| ld [hl],b = 1
            call Argument| inc hl = call Argument| inc l = 253
            ld hl,sp+8| inc hl| ld a,h| ld hl,wTwo| ld [hl],a = ld hl,sp+8| inc l| ld a,h| ld hl,wTwo| ld [hl],a = 247
            add sp,-1| add sp,1| sbc a| ld hl,wTwo| ld [hl],a = ld hl,wTwo| ld [hl],255 = 255
            """)
    void aCarryThatIsLostOnTheStackIsFound(String old, String now, int lowSp) {
        UnaryOperator<String> program = body -> "Work:| " + body
                + "| ld a,[hl]| ld [wOne],a| xor a| ld bc,0| ld hl,0| ret|Argument: ld hl,sp+4| ret" + RAM;
        RoutineChange change = Programs.change(
                Programs.diff(Programs.gameBoy(program.apply(old)), Programs.gameBoy(program.apply(now)), false),
                "Work");
        assertThat(change.status()).isEqualTo(Status.DIFFERS);
        assertThat(change.differences().getFirst().input().values()).contains(new NamedValue("low(sp)", lowSp));
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 600, 900, 3000})
    void whatIsLeftInAFrameDoesNotCount(int size) {
        IntFunction<Program> program = frame -> Programs.z80("Work: ld hl,-" + frame
                + "| add hl,sp| ld sp,hl| ld (hl),b| ld hl," + frame + "| add hl,sp| ld sp,hl| xor a| ld hl,0| ret");
        BuildDiff diff = Programs.diff(program.apply(size), program.apply(size + 2), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(Status.EQUIVALENT);
    }

    @Test
    void aDifferenceThatOneInputIn65536ShowsIsFound() {
        BuildDiff diff = Programs.diff(
                Programs.z80("work: xor a| ret"),
                Programs.z80(
                        "work: ld a,h| xor $5B| add a,l| cp $A7| jr nz,.no| ld a,l| cp $3D| jr nz,.no| ld (flag),a|.no: xor a| ret|flag: db 0"),
                false);
        Difference difference = Programs.change(diff, "work").differences().getOnly();
        assertThat(difference.input().values())
                .containsExactly(new NamedValue("h", (0xA7 - 0x3D) ^ 0x5B), new NamedValue("l", 0x3D));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            ld l,c| ld h,$81 = DIFFERS
            ld l,Work&255| ld h,Work>>8 = EQUIVALENT
            ld hl,Work = EQUIVALENT
            and 2| ld l,a| ld h,$82| ld a,(hl)| inc l| ld h,(hl)| ld l,a = EQUIVALENT
            """)
    void aJumpIntoAPageIsNoEvidenceOfACaller(String aim, Status expected) {
        UnaryOperator<String> program = value -> "Main: call Pick| ld b,0| ret|Pick:| " + aim
                + "| jp (hl)| org $8100|Idle: ret|Work: srl c| jr c,Work| ld b," + value
                + "| ret| org $8200|Ways: dw Idle,Work|Other: ld bc,$8101| ret";
        BuildDiff diff = Programs.diff(Programs.z80(program.apply("1")), Programs.z80(program.apply("2")), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            value = {
                "ld ($C000),hl = DIFFERS",
                "call Keep = DIFFERS",
                "jr c,Skip| ld ($C000),hl|Skip: = DIFFERS",
                "ld (ix+0),l| ld (ix+1),h = DIFFERS",
                "nop = EQUIVALENT"
            })
    void anAddressThatACallerKeepsMayHaveOtherCallers(String keeping, Status expected) {
        UnaryOperator<String> program = value -> "Setup: ld hl,Work| " + keeping + "| call Go| ld b,0| ret|Go: jp (hl)"
                + "|Keep: ld ($C000),hl| ret|Later: ld hl,($C000)| call Go| ld a,b| ld ($C010),a| ret|Work: ld b,"
                + value + "| ret";
        BuildDiff diff = Programs.diff(Programs.z80(program.apply("1")), Programs.z80(program.apply("2")), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(expected);
    }

    @Test
    void aVariableUnderTheStackIsNotProvedTheSame() {
        UnaryOperator<String> program = value -> "org 0| ds $8000,1|Work: ld a," + value
                + "| ld ($F080),a| xor a| ret|Low: ds $F000-$,1| org $F400|High: ds $C00,1";
        BuildDiff diff = Programs.diff(Programs.z80(program.apply("1")), Programs.z80(program.apply("2")), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void theCallerThatReadsADifferenceIsNamed() {
        UnaryOperator<String> program =
                limit -> "Main: call Work| ret nc| ld [wOne],a| ret|Work: cp " + limit + "| ret" + RAM;
        Difference difference = Programs.change(
                        Programs.diff(
                                Programs.gameBoy(program.apply("16")), Programs.gameBoy(program.apply("17")), false),
                        "Work")
                .differences()
                .detect(each -> each.subject().equals("flag.c"));
        assertThat(difference.input().values()).containsExactly(new NamedValue("a", 16));
        assertThat(difference.reader().orElseThrow().line().text()).contains("ret nc");
    }

    @Test
    void oneRoutineComesWithTheChangedOnesThatItCalls() {
        UnaryOperator<String> program = value ->
                "Main: call Work| ret|Work: ld a," + value + "| ld [wOne],a| ret|Other: ld a," + value + "| ret" + RAM;
        BuildDiff diff = Differ.diff(
                Programs.gameBoy(program.apply("1")),
                Programs.gameBoy(program.apply("2")),
                Optional.of("Main"),
                false,
                name -> Lists.immutable.empty(),
                Programs.EFFORT);
        assertThat(diff.routines().collect(each -> each.name() + " " + each.status()))
                .containsExactly("Main AFFECTED", "Work DIFFERS");
        assertThat(diff.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void variablesAreMatchedByName() {
        String code = "Work: ld a,[wOne]| ld hl,wTwo| add a,[hl]| ld [hl],a| ret";
        String swapped = "|SECTION \"ram\", WRAM0[$C000]|wTwo: ds 1|wOne: ds 1";
        assertThat(Programs.change(
                                Programs.diff(Programs.gameBoy(code + RAM), Programs.gameBoy(code + swapped), true),
                                "Work")
                        .status())
                .isEqualTo(Status.UNCHANGED);
    }

    @Test
    void theSameBytesDifferWhereVariablesHaveTradedPlaces() {
        String code = "Work: ld hl,wOne| ld a,[hl+]| ld [hl],a| ret|SECTION \"ram\", WRAM0[$C000]|wOne: ds 1";
        BuildDiff diff = Programs.diff(
                Programs.gameBoy(code + "|wTwo: ds 1|wThree: ds 1"),
                Programs.gameBoy(code + "|wThree: ds 1|wTwo: ds 1"),
                true);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(Status.DIFFERS);
    }

    @ParameterizedTest
    @CsvSource({"8, UNCHANGED", "9, DIFFERS"})
    void aTableIsPartOfTheRoutineThatReadsIt(int last, Status expected) {
        String code = "work: and 3| ld e,a| ld d,0| ld hl,table| add hl,de| ld a,(hl)| ret|table: db 1,2,4,";
        assertThat(Programs.change(
                                Programs.diff(Programs.z80(code + 8), Programs.z80("pad: ret|" + code + last), true),
                                "work")
                        .status())
                .isEqualTo(expected);
    }

    /** Each has the same instructions in both builds, or differs as one that has only moved would. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            value = {
                "and 2| ld e,a| ld d,0| ld hl,T| add hl,de| ld a,[hl+]| ld h,[hl]| ld l,a| jp hl|X: ld a,1| ret|Y: ld a,2| ret|T: dw % = X,Y = Y,X",
                "ld hl,T| ld a,[hl+]| ld h,[hl]| ld l,a| ld a,[hl]| ret|T: dw S|S: db % = 1 = 2",
                "ld hl,%| ret|One: ld a,1| ret|Two: ld a,2| ret = One = Two",
                "% = ld hl,One| ret|One: ld a,1| ret|Two: ld a,2| ret = ld hl,Two| ret|Two: ld a,2| ret|One: ld a,1| ret",
                "ld hl,%| jp hl|.one: ld a,1| ret|.two: ld a,2| ret = .one = .two",
                "ld hl,P| ld b,6| xor a|.next: add a,[hl]| inc hl| dec b| jr nz,.next| ret|P: db 1,2,3,4|Q: db 5,% = 6 = 7",
                "ld a,[Far]| ret|SECTION \"far\", ROMX, BANK[2]|Far: db % = 1 = 2",
                "ld a,[Far+%]| ret|SECTION \"far\", ROMX, BANK[2]|Far: db 0,1 = 0 = 1",
                "ld hl,wX| ld b,4| xor a|.next: ld [hl+],a| dec b| jr nz,.next| ret|SECTION \"v\", WRAM0[$C000]|wX: ds 3|% = wY: ds 1|wZ: ds 1 = wZ: ds 1|wY: ds 1",
                "%|wBuf: ds 4 = cp $C1| ret|SECTION \"v\", WRAM0[$C100] = cp $C2| ret|SECTION \"v\", WRAM0[$C200]",
                "% = ld hl,wA| ret|SECTION \"v\", WRAM0[$C100]|wA: ds 1|wB: ds 1 = ld hl,wB| ret|SECTION \"v\", WRAM0[$C100]|wB: ds 1|wA: ds 1",
                "% = ld [$FE00],a| ldh [$FF46],a = ldh [$FF46],a| ld [$FE00],a",
                "ld a,$20| % = ldh [$FF00],a| ldh a,[$FF00] = ld b,a| ldh a,[$FF00]| ld c,a| ld a,b| ldh [$FF00],a| ld a,c| ld b,a"
            })
    void whatLooksLikeAMoveIsNotProved(String source, String old, String now) {
        UnaryOperator<String> program = part ->
                "Work:| " + source.replace("%", part) + (source.contains("ret") || part.contains("ret") ? "" : "| ret");
        BuildDiff diff =
                Programs.diff(Programs.gameBoy(program.apply(old)), Programs.gameBoy(program.apply(now)), false);
        assertThat(Programs.change(diff, "Work").status()).isIn(Status.DIFFERS, Status.UNKNOWN);
    }

    /** The routine has the same bytes in both builds. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld hl,{Old~New}| ret|{~New: db 2|}Old: db 1",
                "ld hl,{Old~New}| ret|{Old: db 1|~}New: db 2",
                "ld hl,{Old~New}| ret|{Old: db 1~New: db 2}",
                "ld hl,{Old~New}| ld de,Old| ret|{~New: db 2|}Old: db 1",
                "ld hl,{wOld~wNew}| ret|SECTION \"v\", WRAM0[$C000]|{~wNew: ds 1|}wOld: ds 1",
                "call {Old~New}| ret" + BANKS + "{~New: ld a,2| ret|}Old: ld a,1| ret",
                "ld a,[{Old~New}]| ret" + BANKS + "{~New: db 2|}Old: db 1",
                "ld a,[T+{1~2}]| ret|P: ds {2~1},9|T: db 1,2,3",
                "ld hl,T+{1~2}| ld a,[hl]| ret|P: ds {2~1},9|T: db 1,2,3",
                "ld hl,wT+{1~2}| ret|SECTION \"v\", WRAM0[$C000]|wP: ds {2~1}|wT: ds 3",
                "ld a,LOW(wT+{1~2})| ret|SECTION \"v\", WRAM0[$C000]|wP: ds {2~1}|wT: ds 3"
            })
    void whatTakesAnothersAddressIsNotTheSame(String source) {
        assertThat(Programs.change(edit(source), "Work").status()).isIn(Status.DIFFERS, Status.UNKNOWN);
    }

    @Test
    void dataMayBeRenamed() {
        assertThat(edit("ld hl,{Old~New}| ret|{Old~New}: db 1").verdict()).isEqualTo(Verdict.PROVED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '=',
            value = {
                "ld hl,T| ret|T: dw X,{Old~New}|X: db 5|{Old: db 1|~}New: db 2 = T = PASSED",
                "ld hl,.text| ret|.text: db 1,{2~3} = Work.text = PASSED",
                "ld hl,.text+1| ret|.text: db 1,{2~3} = Work.text = UNCHANGED",
                "ld hl,:+| ret|: db 1,{2~3} = Work+4 = UNCHANGED"
            })
    void changedDataWhoseAddressIsHandedOnIsListed(String source, String name, Status expected) {
        BuildDiff diff = edit(source);
        assertThat(diff.changedData()).containsExactly(name);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(expected);
    }

    @Test
    void whatFollowsACallThroughAPushedAddressIsCompared() {
        assertThat(Programs.change(edit("ld de,.back| push de| jp hl|.back: ld a,{1~2}| ret"), "Work")
                        .status())
                .isIn(Status.DIFFERS, Status.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({"T-1, '', UNCHANGED", "T+2, '', UNCHANGED", "T-1, nop, EQUIVALENT"})
    void anAddressAtTheEdgeOfATableMovesWithIt(String address, String extra, Status expected) {
        BuildDiff diff = edit("{~" + extra + "}| ld hl," + address + "| ret|{~Pad: ret|}Next: ret|T: db 1,2,3");
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(expected);
    }

    @Test
    void aNumberInAnImageIsNoAddressInItsPadding(@TempDir Path folder) throws IOException {
        BuildDiff diff = Programs.diff(padded(folder, 1000), padded(folder, 2000), false);
        assertThat(Programs.change(diff, "Work").status()).isEqualTo(Status.DIFFERS);
    }

    /** It calls {@code ld de,number}. */
    private static Program padded(Path folder, int number) throws IOException {
        byte[] code = {(byte) 0xCD, 4, 0, (byte) 0xC9, 0x11, (byte) number, (byte) (number >> 8), (byte) 0xC9};
        return ProgramLoader.load(
                Files.write(folder.resolve(number + ".bin"), Arrays.copyOf(code, 0x1000)),
                new ReadOptions(
                        Optional.of(Cpu.Z80),
                        Optional.empty(),
                        Optional.of(Files.writeString(folder.resolve("both.sym"), "Main EQU 0000H\nWork EQU 0004H\n")),
                        OptionalInt.of(0),
                        Companions.NONE),
                Maps.immutable.empty());
    }

    /** Each pair of braces has the old text and the new, with a tilde between. */
    private static BuildDiff edit(String source) {
        Function<String, Program> version =
                side -> Programs.gameBoy("Work:| " + source.replaceAll("\\{(.*?)~(.*?)}", side));
        return Programs.diff(version.apply("$1"), version.apply("$2"), false);
    }

    @Test
    void dataThatAPointerCanWriteIsNoConstant() {
        String code =
                "put: ld hl,(cur)| ld (hl),a| ret|work: ld ix,rec| ld a,(ix+0)| and a| ret z| ld d,%d| ret|cur: dw rec|rec: db 0,0,0,0";
        BuildDiff diff = Programs.diff(Programs.z80(code.formatted(1)), Programs.z80(code.formatted(2)), false);
        assertThat(Programs.change(diff, "work").status()).isEqualTo(Status.DIFFERS);
    }

    @Test
    void theFirstValueOfAPatchedOperandIsData() {
        String code = "next: ld a,%d| inc a| ld (next+1),a| ret";
        BuildDiff diff = Programs.diff(Programs.z80(code.formatted(1)), Programs.z80(code.formatted(2)), false);
        assertThat(diff.changedData()).containsExactly("next+1");
        assertThat(diff.verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void aStoredInputIsTriedFirst() {
        Program before = Programs.z80("work: ld a,1| ret");
        Program after = Programs.z80("work: ld a,2| ret");
        Set<String> asked = new HashSet<>();
        Effort noCases = new Effort(Stop.onRequest(), 1, OptionalLong.of(0), Optional.empty(), 1, unused -> {});
        BuildDiff diff = Differ.diff(
                before,
                after,
                Optional.empty(),
                true,
                name -> {
                    asked.add(name);
                    return Lists.immutable.of(new Sample(Lists.immutable.of(new NamedValue("b", 7))));
                },
                noCases);
        assertThat(asked).containsExactly("work");
        assertThat(Programs.change(diff, "work").cases()).isEqualTo(1);
    }

    @Test
    void aStoredInputIsTriedWithItsOwnSp() {
        Function<String, Program> program = step -> Programs.z80(
                "work: call argument| " + step + "| ld a,(hl)| ld hl,0| or a| ret|argument: ld hl,4| add hl,sp| ret");
        Sample stored = new Sample(Lists.immutable.of(new NamedValue("[sp+3]", 1), new NamedValue("low(sp)", 253)));
        BuildDiff diff = Differ.diff(
                program.apply("inc hl"),
                program.apply("inc l"),
                Optional.empty(),
                true,
                name -> Lists.immutable.of(stored),
                new Effort(Stop.onRequest(), 1, OptionalLong.of(0), Optional.empty(), 1, unused -> {}));
        assertThat(Programs.change(diff, "work").differences().getFirst().input())
                .isEqualTo(stored);
    }

    @Test
    void buildsForTwoCpusAreRefused() {
        assertThatThrownBy(() -> Programs.diff(Programs.z80("work: ret"), Programs.gameBoy("work: ret"), false))
                .hasMessageContaining("Z80");
    }
}
