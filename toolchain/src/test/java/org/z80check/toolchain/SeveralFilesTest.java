package org.z80check.toolchain;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.emulator.program.Symbol;

/** Programs of several files. A {@code |} in a source ends a line. */
class SeveralFilesTest {
    private final Workspace files;

    SeveralFilesTest(@TempDir Path folder) {
        files = new Workspace(folder);
    }

    @Test
    void eachSourceHasItsOwnNamesAndFindsTheRestInTheOthers() {
        write("a.asm", "DEF K EQU 1|SECTION \"a\",ROM0[$10]|Own: call Far| jp Own| db K, SHARED");
        Path b = write("b.asm", "DEF K EQU 2|EXPORT DEF SHARED EQU 3|SECTION \"b\",ROM0[$18]|Far:: db K|Own: dw Own");
        assertThat(Bytes.of(load("a.asm", List.of(b), List.of()))).isEqualTo("CD 18 00 C3 10 00 01 03 02 19");
    }

    @Test
    void aConstantThatIsNotExportedStaysUndefinedElsewhere() {
        write("a.asm", "SECTION \"a\",ROM0| ld a,K");
        Path b = write("b.asm", "DEF K EQU 2");
        assertThat(load("a.asm", List.of(b), List.of()).undefinedNames()).containsExactly("K");
    }

    @Test
    void aNameThatTwoSourcesExportHasNoValue() {
        write("a.asm", "SECTION \"a\",ROM0| call Far");
        List<Path> others =
                List.of(write("b.asm", "SECTION \"b\",ROM0|Far:: ret"), write("c.asm", "SECTION \"c\",ROM0|Far:: ret"));
        Workspace.assertRefused(
                () -> Bytes.of(load("a.asm", others, List.of())), "`Far` is also defined at", "b.asm:2");
    }

    @Test
    void fragmentsJoinAcrossSources() {
        write("a.asm", "SECTION FRAGMENT \"f\",ROM0[$10]| db 1, SIZEOF(\"f\")");
        Path b = write("b.asm", "SECTION FRAGMENT \"f\",ROM0| db 2");
        assertThat(Bytes.of(load("a.asm", List.of(b), List.of()))).isEqualTo("01 03 02");
    }

    /** The bytes are rgblink's. */
    @Test
    void aLinkerScriptPlacesSections() {
        write(
                "a.asm",
                "SECTION \"a\",ROM0| dw One, Two, Var| db BANK(One)|SECTION \"one\",ROMX|One: db 1|SECTION \"two\",ROMX|Two: db 2|SECTION \"v\",WRAMX|Var: ds 1");
        Path script = write(
                "a.LINK",
                "ROM0| \"a\" ; first|ROMX $3| ds 2| \"one\"|WRAMX 2| org $D123| \"v\"|romx 3| align 8, 1| \"two\"");
        Image image = Bytes.link(load("a.asm", List.of(script), List.of()));
        assertThat(image.segments().getFirst().address()).isZero();
        assertThat(HexFormat.of().formatHex(image.segments().getFirst().bytes().toArray()))
                .isEqualTo("0240014123d103");
    }

    @Test
    void sectionsAfterOneThatIsNotAtHandFloatInTheirBank() {
        write("a.asm", "SECTION \"one\",ROMX| db 1|SECTION \"two\",ROMX| db 2");
        Path script = write("a.link", "ROMX 5| \"one\"| \"absent\"| \"two\"");
        assertThat(load("a.asm", List.of(script), List.of())
                        .floatingSections()
                        .collect(section -> section.name() + section.bank()))
                .containsExactly("two5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
    "one"                       # expected a region
    ROMX 2|"one"                # cannot go here
    WRAM0|"one"                 # cannot go here
    ROMX 1|org $7FFF|"one"      # cannot go here
    ROMX 1|org far              # expected a number
    [objects]                   # script for rgblink
    """)
    void refusesAScriptThatDoesNotFit(String script, String problem) {
        write("a.asm", "SECTION \"one\",ROMX,BANK[1]| dw 1");
        Path file = write("a.link", script);
        Workspace.assertRefused(() -> load("a.asm", List.of(file), List.of()), "a.link:", problem);
    }

    @Test
    void aFileThatASourceIncludesIsReadThroughThat() {
        write("part.asm", "helper: KEEP");
        Path main = write("main.asm", ".macro KEEP| push bc|.endm|.org 0|.include \"part.asm\"|.rombanks 1");
        assertThat(Bytes.of(load("part.asm", List.of(main), List.of()))).isEqualTo("C5");
    }

    @Test
    void searchesFoldersAndReadsFilesFirst() {
        write("a.asm", "INCLUDE \"rules.inc\"|SECTION \"a\",ROM0[$10]| db BASE, FIRST, SUM * 2");
        Path folder = requireNonNull(
                write("headers/rules.inc", "DEF BASE EQU FIRST + 1").getParent());
        Path prelude = write("first.inc", "DEF FIRST EQU 5");
        assertThat(Bytes.of(load("a.asm", List.of(), List.of(folder, prelude), "SUM=1+2")))
                .isEqualTo("06 05 05");
    }

    @Test
    void aDefinitionIsANumberInWla() {
        write("a.asm", ".rombanks 1|.ifdef FLAG|.db SIZE + 1, NAME|.endif");
        assertThat(Bytes.of(load("a.asm", List.of(), List.of(), "FLAG", "SIZE=$10", "NAME=ab")))
                .isEqualTo("11 61 62");
    }

    @Test
    void anIncludeIsFoundWhereTheAssemblerLooksFirst() {
        write("lib/part.inc", " include \"speed.inc\"");
        write("lib/speed.inc", " db 1");
        write("speed.inc", " db 2");
        write("rgbds.asm", "SECTION \"a\",ROM0| include \"lib/part.inc\"");
        write("sjasmplus.asm", " device none| include \"lib/part.inc\"");
        write("either.asm", " org 0| nop| include \"lib/part.inc\"");
        assertThat(Bytes.of(files.load("rgbds.asm"))).isEqualTo("02");
        assertThat(Bytes.of(files.load("sjasmplus.asm"))).isEqualTo("01");
        Workspace.assertRefused(() -> Bytes.of(files.load("either.asm")), "speed.inc", "--dialect");
    }

    @Test
    void aMissingIncludeFolderIsNamed() {
        write("a.asm", " ret");
        Workspace.assertRefused(
                () -> load("a.asm", List.of(), List.of(files.folder().resolve("absent"))), "absent", "--include");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            ` org 1|one:|_l: jr _l|two:|_l: jp _l`                                  # 18 FE C3 03
            ` org 1| ifexist Later| db 1| endif| ifexist Never| db 2| endif|{ db 3|}|later: rb 1| db 7 and (1+2)` # 01 00 03
            ` org 1|put: MACRO ?n|here: dw here, ?n*2| ENDM| put 1+1| put 3|go: PROC|lp: jr lp| ENDP| dw go.lp` # 01 00 04 00 05 00 06 00 18 FE 09
            """)
    void readsPasmosAutomaticLocalsAndTniasmAndGlass(String source, String bytes) {
        write("a.asm", source);
        assertThat(Bytes.of(files.load("a.asm"))).isEqualTo(bytes);
    }

    @Test
    void saysHowToCompileC() {
        write("game.c", "int main(void) { return 0; }");
        Workspace.assertRefused(() -> files.load("game.c"), "this is C", "sdcc -mz80 --debug", "game.ihx");
    }

    @Test
    void anImageGetsTheLinesAndConstantsOfItsSource() {
        Program program = imageWith("DEF K EQU 7|SECTION \"a\",ROMX|First:| ld a,K| call Second|Second:| ret");
        Image image = Bytes.link(program);
        assertThat(image.lines()
                        .collect(line -> line.bank() + ":" + line.address() + "="
                                + line.location().line()))
                .containsExactly("2:16400=4", "2:16402=5", "2:16405=7");
        assertThat(image.symbols().find("K").map(Symbol::value)).contains(7L);
        assertThat(program.warnings()).isEmpty();
    }

    @Test
    void aStaleSourceGivesNoConstantAndNoLineWhereItDiffers() {
        Program program = imageWith("DEF K EQU 8|SECTION \"a\",ROMX|First:| ld a,K| call Second|Second:| ret");
        Image image = Bytes.link(program);
        assertThat(image.lines().collect(line -> line.location().line())).containsExactly(7);
        assertThat(image.symbols().find("K")).isEmpty();
        assertThat(program.warnings().getOnly()).contains("other bytes than its source at First");
    }

    @Test
    void aSourceIsStaleIfOnlyALinkedAddressDiffers() {
        Program program = imageWith("SECTION \"a\",ROMX|First:| ld a,7| call First|Second:| ret");
        assertThat(program.warnings().getOnly()).contains("other bytes than its source at First");
        program = imageWith("SECTION \"a\",ROMX|First:| ld a,7| call Second+1");
        assertThat(program.warnings().getOnly()).contains("other bytes than its source at First");
    }

    @Test
    void aHeaderThatWasFilledInAfterLinkingIsNotStale() {
        assertThat(imageWith("SECTION \"h\",ROM0[$134]| db 0|SECTION \"a\",ROMX|Second:| ret")
                        .warnings())
                .isEmpty();
    }

    private Program imageWith(String source) {
        byte[] rom = new byte[0x10000];
        rom[0x134] = 'G';
        System.arraycopy(HexFormat.of().parseHex("3E07CD1540C9"), 0, rom, 0x8010, 6);
        files.write("game.gb", rom);
        write("game.sym", "02:4010 First|02:4015 Second");
        return load("game.gb", List.of(write("game.asm", source)), List.of());
    }

    private Path write(String name, String text) {
        return files.write(name, text.replace('|', '\n') + "\n");
    }

    private Program load(String name, List<Path> sources, List<Path> includes, String... defines) {
        return files.load(
                name,
                ReadOptions.NONE.withCompanions(new Companions(
                        Lists.immutable.withAll(sources),
                        Lists.immutable.withAll(includes),
                        Lists.immutable.of(defines))));
    }

    @Test
    void anIncludeThatDependsOnWhereTheAssemblerRunsIsRefused(@TempDir(factory = BelowCurrentFolder.class) Path copy) {
        Workspace older = new Workspace(copy);
        older.write("pom.xml", " db 1");
        Path main = older.write("a.asm", "SECTION \"a\",ROM0\n INCLUDE \"pom.xml\"\n");
        ReadOptions options = new ReadOptions(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                OptionalInt.empty(),
                new Companions(Lists.immutable.empty(), Lists.immutable.of(copy), Lists.immutable.empty()));
        Workspace.assertRefused(
                () -> ProgramLoader.load(main, options, Maps.immutable.empty()),
                "a.asm:2",
                "if the assembler runs in the current folder");
    }

    /** Tests run in their module's folder, which has a pom.xml. */
    static final class BelowCurrentFolder implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context) throws IOException {
            return Files.createTempDirectory(Path.of("target"), "copy");
        }
    }
}
