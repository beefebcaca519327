package org.z80check.toolchain.link;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** A program from source. Linking evaluates only what depends on a placement. */
public final class AssembledProgram implements Program {
    /** What the assembler knows of a source besides its sections and names. */
    public record Origin(
            String name, Cpu cpu, Platform platform, ImmutableList<SourceFile> sources, ImmutableIntSet literals) {}

    private final Origin origin;
    private final ImmutableList<Section> sections;
    private final Definitions definitions;
    /** The banks that the source has, and those that the image has: none, where there is no mapper. */
    private final ImmutableIntList statedBanks;

    private final ImmutableIntList banks;
    private final ImmutableList<Section> floating;
    private final ImmutableIntSet namedAddresses;

    public AssembledProgram(Origin origin, ImmutableList<Section> sections, Definitions definitions) {
        this.origin = origin;
        this.sections = sections;
        this.definitions = definitions;
        this.statedBanks = Banks.choose(sections);
        this.banks =
                origin.platform() == Platform.PLAIN ? IntLists.immutable.of(new int[sections.size()]) : statedBanks;
        this.floating = sections.select(section -> section.home().address().isEmpty());
        Banks.checkOverlaps(sections, banks);
        this.namedAddresses = settle();
    }

    /** Fills every field that no placement can change, and returns the addresses that the source names. */
    private ImmutableIntSet settle() {
        MutableIntSet named = IntSets.mutable.withAll(origin.literals());
        AsmEvaluator evaluator = new AsmEvaluator(
                new Placed(sections.collect(section -> section.home().address()), Maps.immutable.empty()));
        for (String key : definitions.inOrder()) {
            Definitions.Definition definition = definitions.find(key).orElseThrow();
            if (evaluator.definition(definition.value()) instanceof AsmOutcome.Known known) {
                namedAddress(new AsmField.Plain(2, false), known).ifPresent(named::add);
            }
        }
        sections.forEach(section -> section.settle(
                evaluator, (fixup, known) -> namedAddress(fixup.field(), known).ifPresent(named::add)));
        return named.toImmutable();
    }

    /** The address that a value in such a field may stand for. */
    public static OptionalInt namedAddress(AsmField field, AsmOutcome.Known known) {
        if (field instanceof AsmField.HighPage) {
            return OptionalInt.of(0xFF00 | (int) (known.whole() & 0xFF));
        }
        boolean address = field.size() == 2 && known.whole() == (char) known.whole();
        return address ? OptionalInt.of((int) known.whole()) : OptionalInt.empty();
    }

    @Override
    public Image link(Placement placement) {
        if (placement.sectionAddresses().size() != floating.size()) {
            throw new IllegalArgumentException("a placement needs one address for each floating section");
        }
        MutableList<OptionalInt> addresses =
                sections.collect(section -> section.home().address(), Lists.mutable.empty());
        int[] floatingIndex = new int[sections.size()];
        Arrays.fill(floatingIndex, Segment.FIXED);
        floating.forEachWithIndex((section, i) -> {
            addresses.set(
                    section.here().section(),
                    OptionalInt.of(placement.sectionAddresses().get(i)));
            floatingIndex[section.here().section()] = i;
        });
        AsmEvaluator evaluator = new AsmEvaluator(new Placed(addresses, placement.definitions()));
        Symbols symbols = symbols(evaluator, placement.definitions());
        ImageParts parts = new ImageParts();
        sections.forEachWithIndex((section, i) ->
                section.link(addresses.get(i).orElseThrow(), banks.get(i), floatingIndex[i], evaluator, parts));
        return parts.image(symbols);
    }

    /** Going in the order of definition keeps long chains of constants from nesting. */
    private Symbols symbols(AsmEvaluator evaluator, ImmutableMap<String, Long> placed) {
        MutableList<Symbol> plain = Lists.mutable.empty();
        MutableList<Symbol> scoped = Lists.mutable.empty();
        for (String key : definitions.inOrder()) {
            Definitions.Definition definition = definitions.find(key).orElseThrow();
            if (evaluator.definition(definition.value()) instanceof AsmOutcome.Known known
                    && !SymbolKeys.isHidden(key)) {
                int bank = definition.value().settled().orElse(null) instanceof AsmExpr.Address address
                        ? banks.get(address.section())
                        : 0;
                Symbol symbol = new Symbol(SymbolKeys.shown(key), known.whole(), bank, definition.label());
                (SymbolKeys.isPlain(key) ? plain : scoped).add(symbol);
            }
        }
        placed.forEachKeyValue((name, value) -> scoped.add(new Symbol(name, value, 0, true)));
        return Symbols.of(plain.withAll(scoped), definitions.ignoreCase());
    }

    @Override
    public String name() {
        return origin.name();
    }

    @Override
    public Cpu cpu() {
        return origin.cpu();
    }

    @Override
    public Platform platform() {
        return origin.platform();
    }

    @Override
    public boolean isSource() {
        return true;
    }

    @Override
    public ImmutableList<FloatingSection> floatingSections() {
        return floating.collect(
                section -> section.floating(banks.get(section.here().section())));
    }

    @Override
    public ImmutableSet<String> undefinedNames() {
        return definitions.undefined();
    }

    @Override
    public ImmutableSet<String> highPageNames() {
        MutableSet<String> names = Sets.mutable.empty();
        sections.forEach(section -> section.addHighPageNames(names));
        return names.select(definitions.undefined()::contains).toImmutable();
    }

    @Override
    public ImmutableIntSet namedAddresses() {
        return namedAddresses;
    }

    @Override
    public String missingSymbolAdvice() {
        return "";
    }

    @Override
    public ImmutableList<SourceFile> sources() {
        return origin.sources();
    }

    /** The source's own names, then those of a placement. */
    private final class Placed implements AsmEnvironment {
        private final ListIterable<OptionalInt> addresses;
        private final MutableMap<String, AsmValue> given = Maps.mutable.empty();

        Placed(ListIterable<OptionalInt> addresses, ImmutableMap<String, Long> values) {
            this.addresses = addresses;
            values.forEachKeyValue((name, value) -> given.put(
                    Definitions.folded(name, definitions.ignoreCase()),
                    AsmValue.of(value.doubleValue(), new Snippet(name, Location.of(origin.name())))));
        }

        @Override
        public Optional<AsmValue> definition(AsmExpr.Name name) {
            return definitions
                    .find(name)
                    .or(() -> Optional.ofNullable(
                            given.get(Definitions.folded(name.keys().getLast(), definitions.ignoreCase()))));
        }

        @Override
        public OptionalInt address(int section) {
            return addresses.get(section);
        }

        @Override
        public OptionalInt bank(int section) {
            return OptionalInt.of(statedBanks.get(section));
        }
    }
}
