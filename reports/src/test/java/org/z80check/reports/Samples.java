package org.z80check.reports;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.diagnosis.Reach;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.spec.result.Remarks;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.TracedCase;
import org.z80check.toolchain.ProgramLoader;

/** Results of real runs of small routines, on cases that the tests choose. */
public final class Samples {
    /** Markup, a terminal's escape sequence, and a mark that reverses text. */
    public static final String AWKWARD = "<img src=x>&\"]]>\033[2J\u202e";

    private static final String BOXES = """
            contract boxes "Do two boxes of 8 x 8 collide?"
            entry collide
            struct point { x: u8, y: u8 }
            input p: point at p_at   // the player
            input q: point at q_at
            scratch spare: u8 at spare_at
            output hit: u8 in a
            clobbers f, b
            let gap = max(p.x - q.x, q.x - p.x, p.y - q.y, q.y - p.y) - 8
            expect hit = gap <= 0
            boundary "touching" = gap == 0
            boundary "overflow" = max(p.x, p.y, q.x, q.y) + 8 > 255
            draw box(p.x, p.y, 8, 8)
            draw box(q.x, q.y, 8, 8)
            """;

    /** It misses a box that touches on the left, and hits one that is a pixel away on the right. */
    private static final String LOPSIDED = """
            collide:
                ld a,(q_at)
                ld b,a
                ld a,(p_at)
                sub b
                add a,7
                cp 17
                jr nc,miss ; %s
                ld a,(q_at+1)
                ld b,a
                ld a,(p_at+1)
                sub b
                add a,8
                cp 17
                jr nc,miss
                ld a,1
                ret
            miss:
                xor a
                ret
            """;

    private Samples() {}

    public static Binding bind(String name, String source, String contract) {
        return new Binding(
                ContractLoader.parse("test.contract", contract, ContractRequest.of("test.contract")),
                ProgramLoader.assemble(name, source, Cpu.Z80));
    }

    public static Binding boxes(String name, String comment) {
        return bind(name, LOPSIDED.formatted(comment), BOXES);
    }

    public static Case given(long... inputs) {
        return new Case("usual", LongLists.immutable.of(inputs), 0, IntIntMaps.immutable.empty());
    }

    /** One finding: p at (0, 0) touches q at (8, 0), and line 8 jumps to the miss. */
    public static Result failed() {
        return result(boxes("boxes.asm", "too far"), given(0, 0, 8, 0));
    }

    public static Result passed() {
        return result(boxes("boxes.asm", "too far"), given(0, 0, 0, 0), given(0, 0, 50, 0));
    }

    public static Result awkward() {
        Result result = result(boxes(AWKWARD + ".asm", AWKWARD), given(0, 0, 8, 0));
        return with(
                result,
                result.verdict(),
                result.findings()
                        .collect(each ->
                                each.withHints(Lists.immutable.of(AWKWARD)).storedAt(Path.of("<b>.json"))),
                AWKWARD);
    }

    public static Result unknown() {
        return with(passed(), Verdict.UNKNOWN, Lists.immutable.empty(), "the solver ran out of time");
    }

    public static Result with(Result base, Verdict verdict, ImmutableList<Finding> findings, String grounds) {
        return new Result(
                base.name(),
                base.rig(),
                base.contract(),
                verdict,
                base.seed(),
                base.cases(),
                findings,
                base.costs(),
                base.coverage(),
                verdict != Verdict.UNKNOWN,
                grounds,
                false,
                base.restsOn(),
                base.remarks());
    }

    public static Result result(Binding binding, Case... cases) {
        Rig rig = new Rig(binding.problem());
        Runner runner = rig.runner();
        Tally tally = new Tally();
        for (Case each : cases) {
            tally.run(runner, each).orElseThrow();
        }
        ImmutableList<Finding> findings = tally.failures()
                .all()
                .collect(failure -> new Diagnosis(runner, failure.witness(), failure.rule()).finding());
        return new Result(
                binding.program().name(),
                rig,
                Optional.of(binding.contract()),
                findings.isEmpty() ? Verdict.PASSED : Verdict.FAILED,
                1,
                tally.cases(),
                findings,
                tally.costs(),
                Reach.of(rig, List.of()),
                true,
                "",
                false,
                Lists.immutable.of("a promise"),
                Remarks.NONE.noting("A note."));
    }

    public static TracedCase traced(Result result, Case given) {
        return new TracedCase(result.name(), result.rig(), result.contract(), given, result.findings());
    }
}
