package org.z80check.workflow.starter;

import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Externals.External;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.PointerUse;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.proof.terms.Valuation;
import org.z80check.workflow.job.Settings;

/**
 * What the analysis says of one routine and all that it calls.
 *
 * @param code their instructions, in rising order
 */
record Study(Atlas atlas, int entry, Followed followed, ImmutableList<Decoded> code, Backstage backstage) {

    /** Past these, what is left is a gap. */
    private static final Duration LONGEST_ATLAS = Duration.ofSeconds(60);

    private static final Duration LONGEST_FOLLOWING = Duration.ofSeconds(20);

    static Study of(Build build, int entry, Stop stop) {
        Effort effort = new Effort(
                stop.orAfter(LONGEST_ATLAS),
                Settings.DEFAULT_SEED,
                OptionalLong.empty(),
                Optional.empty(),
                1,
                each -> {});
        Atlas atlas = Atlas.from(build, entry, effort);
        Followed followed = atlas.followClosely(entry, stop.orAfter(LONGEST_FOLLOWING));
        MutableIntSet positions = IntSets.mutable.withAll(followed.instructions());
        atlas.closure(entry).each(each -> positions.addAll(atlas.body(each).instructions()));
        return new Study(
                atlas,
                entry,
                followed,
                Lists.immutable.fromStream(
                        positions.toSortedList().primitiveStream().boxed().flatMap(at -> build.decode(at).stream())),
                Backstage.of(Lists.immutable.of(atlas), new BitSet()));
    }

    Build build() {
        return atlas.build();
    }

    Traits traits() {
        return followed.traits();
    }

    Usage usage() {
        return traits().usage();
    }

    /** The addresses that it calls or jumps to, and that hold no program. Running off the end is no such thing. */
    IntList missingCode() {
        return IntLists.mutable
                .withAll(code.stream()
                        .flatMapToInt(each -> each.targets()
                                .primitiveStream()
                                .filter(to -> to != each.nextAddress()
                                        && build().candidates(to).noneSatisfy(build()::hasByteAt))))
                .distinct();
    }

    /** The addresses that its instructions may be spelling out. */
    IntSet mentioned() {
        MutableIntSet all = IntSets.mutable.empty();
        for (Decoded each : code) {
            if (each.has(Operand.Kind.ADDRESS) || each.has(Operand.Kind.WORD)) {
                all.add(each.operand());
            } else if (each.has(Operand.Kind.HIGH_PAGE)) {
                all.add(0xFF00 | each.operand());
            }
        }
        return all;
    }

    /** The bytes that it may be waiting or searching for, the likeliest first. */
    IntList sought() {
        MutableIntList all = IntLists.mutable.of(0);
        code.select(each -> each.form().mnemonic().equals("cp") && each.has(Operand.Kind.BYTE))
                .take(4)
                .collectInt(Decoded::operand, all);
        return all.with(0xFF).distinct();
    }

    /** Whether it does arithmetic on a pair, such as {@code bc}, as one number. */
    boolean countsWith(String pair) {
        return code.collect(Decoded::form)
                .anySatisfy(form -> (pair.equals("bc")
                                && form.mnemonic().matches("(ld|cp)[id]r?")
                                && form.operands().isEmpty())
                        || (form.mnemonic().matches("add|adc|sbc|inc|dec|ex")
                                && form.operands().collect(Operand::text).contains(pair)));
    }

    /** The undefined names that its instructions and their tables need. */
    ImmutableList<External> externals() {
        ImmutableList<Span> spans = code.collect(
                        each -> new Span(each.position(), each.form().length()))
                .newWithAll(traits().route().tables());
        return Lists.immutable.fromStream(spans.stream()
                .flatMapToInt(Span::addresses)
                .boxed()
                .flatMap(at -> build().undefinedAt(at).stream())
                .distinct()
                .sorted()
                .flatMap(name -> Stream.ofNullable(build().externals().byName().get(name))));
    }

    /** The cells where a wide index starts from, for its reads and its writes. */
    Touches indexed() {
        Touches starts = Touches.empty();
        usage().pointers().each(use -> arrayOf(use).ifPresent((use.write() ? starts.written() : starts.read())::set));
        return starts;
    }

    /** The addresses where its walks and wide indices start. */
    IntStream origins() {
        return IntStream.concat(
                LongStream.of(traits().route().origins().toArray()).mapToInt(edge -> Position.address(Route.to(edge))),
                indexed().cells().stream());
    }

    /** The fixed address that an access counts from. One near 0 is an offset from some pointer. */
    static OptionalInt arrayOf(PointerUse use) {
        return use.address().stream()
                .mapToInt(address -> (int) new Valuation(Map.of(), 0).of(address))
                .filter(start -> Math.abs((short) start) > 0x100)
                .findFirst();
    }

    boolean isCode(int address) {
        int position = build().position(0, address);
        return atlas.isCode(position) || build().contentAt(position) == Segment.Content.CODE;
    }

    boolean isRom(int address) {
        return build().isRom(build().position(0, address));
    }
}
