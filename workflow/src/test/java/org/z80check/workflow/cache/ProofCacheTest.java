package org.z80check.workflow.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.RamBanking;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.language.ContractRequest;
import org.z80check.spec.result.Result;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;

/** A stale hit would be a false proof, so each ingredient is changed alone. */
class ProofCacheTest {

    private static final String SOURCE = """
            cell equ $C100
                org $4000
            routine:
                and 3
                call look
                ld (cell),a
                ret
            look:
                ld hl,table
                add a,l
                ld l,a
                ld a,(hl)
                ret
            table:
                db 0,1,4,9
            other:
                ld a,7
                ret
            """;

    private static final String CONTRACT = """
            contract square
            entry routine
            input x: u8(0..3) in a
            output y: u8 at cell
            clobbers af, hl
            expect y = x * x
            """;

    private static final String BANKED = """
            SECTION "header", ROM0[$147]
                db $19
            SECTION "home", ROM0[$200]
            routine:
                ld a,2
                ld [$2000],a
                ld a,[$4000]
                ret
            SECTION "one", ROMX[$4000], BANK[1]
                db 11
            SECTION "two", ROMX[$4000], BANK[2]
                db 22, 23
            """;

    @TempDir
    Path folder;

    private long seed = 1;

    @Test
    void aReusedProofIsReportedAsItWasMade() throws IOException {
        Result first = check(SOURCE, CONTRACT);
        Result again = check(SOURCE, CONTRACT);

        assertThat(List.of(first.reused(), again.reused())).containsExactly(false, true);
        assertThat(List.of(again.verdict(), again.cases(), again.grounds(), again.restsOn(), again.coverage()))
                .isEqualTo(List.of(Verdict.PROVED, first.cases(), first.grounds(), first.restsOn(), first.coverage()));
        assertThat(again.costs().orElseThrow().worst())
                .isEqualTo(first.costs().orElseThrow().worst());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ld a,7     | ld a,8
            ld a,7     | ld a,7;; nop;; nop
            routine:   | ; A comment.;;routine:
            """)
    void whatTheRoutineCannotReachDoesNotMatter(String old, String edited) throws IOException {
        check(SOURCE, CONTRACT);

        assertThat(check(edit(SOURCE, old, edited), CONTRACT).reused()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            and 3       | and 7         | PROVED
            ld l,a      | ld e,a        | FAILED
            0,1,4,9     | 0,1,5,9       | FAILED
            $4000       | $40EF         | FAILED
            $C100       | $C101         | PROVED
            ld (cell),a | ld (cell+1),a | FAILED
            ld a,(hl)   | ld a,(hl);; nop | PROVED
            """)
    void anyChangeToItsCodeOrDataMisses(String old, String edited, Verdict verdict) throws IOException {
        check(SOURCE, CONTRACT);

        assertMiss(check(edit(SOURCE, old, edited), CONTRACT), verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0..3            | 0..4                                | FAILED
            x * x           | x * x + (x == 2 ? 1 : 0)            | FAILED
            af, hl          | af, l                               | FAILED
            in a            | in b                                | FAILED
            entry routine   | entry other                         | FAILED
            entry routine   | entry routine;;require x != 1       | PROVED
            entry routine   | entry routine;;limit cycles 80      | FAILED
            entry routine   | entry routine;;limit stack 1        | FAILED
            entry routine   | entry routine;;budget 60            | FAILED
            entry routine   | entry routine;;cpu z80n             | PROVED
            entry routine   | entry routine;;interrupts any       | PROVED
            entry routine   | entry routine;;setup other          | PROVED
            entry routine   | entry routine;;stub look            | FAILED
            entry routine   | entry routine;;boundary "two" = x == 2 | PROVED
            entry routine   | entry routine;;scratch s: u8[2] at $C200 | PROVED
            """)
    void anyChangeToItsRulesMisses(String old, String edited, Verdict verdict) throws IOException {
        check(SOURCE, CONTRACT);

        assertMiss(check(SOURCE, edit(CONTRACT, old, edited)), verdict);
    }

    @Test
    void aProofInSomeLayoutsIsNoneInAll() throws IOException {
        String source = "routine: inc l\n ld a,(hl)\n ret\n";
        String contract =
                "contract second\nentry routine\ninput p: u8[2] at [hl]\noutput y: u8 in a\nclobbers f, l\nexpect y = p[1]\n";
        assertMiss(check(source, contract + "layout one-page\n"), Verdict.PROVED);

        assertMiss(check(source, contract), Verdict.FAILED);
    }

    @Test
    void aByteInAnotherBankCountsOnlyIfItIsRead() throws IOException {
        String contract = "contract far\nentry routine\nallow bank-switching\noutput y: u8 in a\nensure y >= 22\n";
        assertMiss(check(BANKED, contract), Verdict.PROVED);

        assertThat(check(edit(BANKED, "22, 23", "22, 3"), contract).reused()).isTrue();
        assertMiss(check(edit(BANKED, "22, 23", "24, 23"), contract), Verdict.PROVED);
    }

    @Test
    void aChangeToWhatADeviceDemandsMisses() throws IOException {
        String source = "routine: out ($BE),a\n nop\n out ($BE),a\n ret\n";
        String contract =
                "contract twice\nentry routine\ninput x: u8 in a\noutput y: u8[2] in port $BE\nexpect y[0] = x\nexpect y[1] = x\nspacing port $BE cycles ";
        assertMiss(check(source, contract + 14), Verdict.PROVED);
        assertThat(check(source, contract + 14).reused()).isTrue();

        assertMiss(check(source, contract + 15), Verdict.PROVED);
    }

    /** A part that is added to one of these must be added to {@link Fingerprints}, or be none that a proof depends on. */
    @Test
    void theDigestsKnowEveryPartOfAHarness() {
        assertThat(Stream.of(
                                Harness.class,
                                Knowns.class,
                                Trial.class,
                                Trial.Call.class,
                                Access.class,
                                Monitor.class,
                                Wiring.class,
                                MemoryMap.class,
                                Banking.class,
                                RamBanking.class)
                        .map(type -> Stream.of(type.getDeclaredFields())
                                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                .map(java.lang.reflect.Field::getName)
                                .collect(Collectors.joining(" "))))
                .containsExactly(
                        "layout listing knowns slots watching judged observation trial",
                        "fixed derived settled admits",
                        "cpu memory stubs stages returnAddress cycleBudget monitors results wiring",
                        "entry checked",
                        "kind address value origin",
                        "events reaction ending tape folded",
                        "devices interludes inHandler phase wired asked",
                        "values attributes banking present maySwitch noiseSources consulted",
                        "windows controls banks unresolved ram",
                        "latches windows lowBank");
    }

    @Test
    void aChangeToAnIncludedFileMisses() throws IOException {
        String source = edit(SOURCE, "db 0,1,4,9", "incbin \"squares.bin\"");
        Files.write(folder.resolve("squares.bin"), new byte[] {0, 1, 4, 9});
        assertMiss(check(source, CONTRACT), Verdict.PROVED);
        Files.write(folder.resolve("squares.bin"), new byte[] {0, 1, 5, 9});

        assertMiss(check(source, CONTRACT), Verdict.FAILED);
    }

    @Test
    void anotherSeedMisses() throws IOException {
        check(SOURCE, CONTRACT);
        seed = 2;

        assertMiss(check(SOURCE, CONTRACT), Verdict.PROVED);
    }

    @Test
    void anEditThatIsUndoneFindsItsProof() throws IOException {
        check(SOURCE, CONTRACT);
        check(edit(SOURCE, "and 3", "and 7"), CONTRACT);

        assertThat(check(SOURCE, CONTRACT).reused()).isTrue();
    }

    @Test
    void aDamagedEntryIsAMiss() throws IOException {
        check(SOURCE, CONTRACT);
        Path entry = entries().get(0);
        byte[] whole = Files.readAllBytes(entry);
        byte[] flipped = whole.clone();
        flipped[whole.length - 20] ^= 1;

        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length / 2), new byte[0])) {
            Files.write(entry, damaged);
            assertMiss(check(SOURCE, CONTRACT), Verdict.PROVED);
        }
        assertThat(check(SOURCE, CONTRACT).reused()).isTrue();
    }

    @Test
    void aFolderThatCannotBeWrittenCostsOnlyANote() throws IOException {
        Files.writeString(folder.resolve("cache"), "in the way");

        Result result = check(SOURCE, CONTRACT);

        assertMiss(result, Verdict.PROVED);
        assertThat(result.remarks().notes().getOnly()).startsWith("The proof could not be kept");
    }

    @Test
    void theFolderDropsWhatHasGoneUnusedForLongest() throws IOException {
        CacheFolder cache = new CacheFolder(folder.resolve("cache"));
        for (int i = 0; i < 5; i++) {
            cache.add(("" + i).repeat(64), new byte[10 << 20]);
            for (Path entry : entries()) {
                Files.setLastModifiedTime(
                        entry,
                        FileTime.fromMillis(Files.getLastModifiedTime(entry).toMillis() - 10_000));
            }
            assertThat(cache.find("0".repeat(64), Optional::of)).isPresent();
        }

        assertThat(entries().stream()
                        .map(entry -> entry.getFileName().toString().charAt(0)))
                .containsExactlyInAnyOrder('0', '3', '4');
        assertThat(folder.resolve("cache/.gitignore")).content().endsWith("\n*\n");
    }

    private static void assertMiss(Result result, Verdict verdict) {
        assertThat(List.of(result.reused(), result.verdict())).containsExactly(false, verdict);
    }

    private static String edit(String text, String old, String edited) {
        assertThat(text).contains(old);
        return text.replace(old, edited.replace(";;", "\n"));
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("cache"))) {
            return files.filter(file -> file.toString().endsWith(".proof")).toList();
        }
    }

    private Result check(String source, String contract) throws IOException {
        Job job = Job.of(
                Files.writeString(folder.resolve("routine.asm"), source),
                ContractRequest.of(Files.writeString(folder.resolve("routine.contract"), contract)
                        .toString()));
        Settings settings = new Settings(
                Optional.empty(),
                seed,
                OptionalLong.empty(),
                Optional.empty(),
                1,
                Optional.empty(),
                Stop.onRequest(),
                each -> {});
        return Workflows.check(
                job, job.bind(), settings.with(new Proving.Cached(folder.resolve("cache"), Optional.empty())));
    }
}
