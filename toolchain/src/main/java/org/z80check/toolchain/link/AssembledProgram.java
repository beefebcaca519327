package org.z80check.toolchain.link;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.emulator.program.UnresolvedUse;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** A program from source. Linking evaluates only what depends on a placement. */
public final class AssembledProgram implements Program {
    /** What the assembler knows of a source besides its sections and names. */
    public record Provenance(
            String name,
            Cpu cpu,
            Platform platform,
            Grammar grammar,
            ImmutableList<SourceFile> sources,
            ImmutableList<String> binaries,
            ImmutableList<String> absentFiles,
            ImmutableList<InputException> setAside) {}

    /** Each routine of a game starts with the same few placements. */
    private static final int IMAGES_KEPT = 3;

    private final Map<Placement, Image> images = new ConcurrentHashMap<>();
    private final Provenance origin;
    private final ImmutableList<Section> sections;
    private final Definitions definitions;
    /** The banks that the source has, and those that the image has: none, where there is no mapper. */
    private final ImmutableIntList statedBanks;

    private final ImmutableIntList banks;
    private final ImmutableList<Section> floating;
    private final ImmutableIntSet namedAddresses;
    private final ImmutableSet<String> undefined;
    private final ImmutableList<UnresolvedUse> overlaps;
    private final ImmutableList<Section> drifting;
    private final ImmutableList<UnresolvedUse> adrift;
    private final ImmutableSet<AsmOutcome.Relative> mentioned;
    private final ImmutableList<InputException> setAside;
    private volatile @Nullable ImmutableMap<String, Location> definedAt;

    public AssembledProgram(Provenance origin, ImmutableList<Section> sections, Definitions definitions) {
        this.origin = origin;
        this.sections = sections;
        this.definitions = definitions;
        this.statedBanks = Banks.choose(sections);
        this.banks =
                origin.platform() == Platform.PLAIN ? IntLists.immutable.of(new int[sections.size()]) : statedBanks;
        this.floating = sections.select(section -> section.home().address().isEmpty());
        this.undefined = definitions.undefined();
        this.overlaps = Banks.overlaps(sections, banks);
        this.drifting = sections.select(section ->
                section.home().address().isPresent() && section.doubt().isPresent());
        MutableList<InputException> causes = origin.setAside().toList();
        this.namedAddresses = settle(causes::add);
        AsmEvaluator evaluator = evaluator(
                places(
                        i -> sections.get(i).home().address(),
                        i -> sections.get(i).statedBank()),
                Maps.immutable.empty());
        this.mentioned = floating.anySatisfy(section -> section.doubt().isPresent())
                ? sections.flatCollect(section -> section.mentions(evaluator)).toImmutableSet()
                : Sets.immutable.empty();
        BitSet reached = new BitSet();
        sections.each(section -> reached.or(section.reached()));
        this.adrift = drifting.flatCollect(
                section -> section.adrift(banks.get(section.here().section()), reached));
        overlaps.each(overlap -> causes.add(((UnresolvedUse.SetAside) overlap.lack()).cause()));
        this.setAside = causes.distinctBy(cause ->
                        new Location(cause.location().file(), cause.location().line(), 0))
                .toImmutable();
    }

    /** Fills every field that no placement can change, and returns the addresses that the source names. */
    private ImmutableIntSet settle(Consumer<InputException> failures) {
        MutableIntSet named = IntSets.mutable.empty();
        // A bank that the source leaves open may be chosen otherwise in a built image.
        Whereabouts stated = places(
                i -> sections.get(i).home().address(), i -> sections.get(i).statedBank());
        AsmEvaluator evaluator = evaluator(stated, Maps.immutable.empty());
        for (Definitions.AsmDefinition definition : definitions.all()) {
            value(definition, evaluator, stated)
                    .ifPresent(value ->
                            new AsmField.Plain(2, false).namedAddress(value).ifPresent(named::add));
        }
        sections.each(section -> named.addAll(section.settle(evaluator, failures)));
        return named.toImmutable();
    }

    private static OptionalLong value(
            Definitions.AsmDefinition definition, AsmEvaluator evaluator, Whereabouts places) {
        AsmOutcome outcome = evaluator.definition(definition.value());
        return (outcome instanceof AsmOutcome.Relative place ? places.standIn(place) : outcome)
                                instanceof AsmOutcome.Known known
                        && known.doubt().isEmpty()
                ? OptionalLong.of(known.whole())
                : OptionalLong.empty();
    }

    /** The dialects that it may be written in. */
    public Grammar grammar() {
        return origin.grammar();
    }

    ImmutableList<Section> sections() {
        return sections;
    }

    /** The place of each label that a symbol file could name, and that only one place has. */
    Map<String, AsmExpr.SectionOffset> labels() {
        MutableMap<String, AsmExpr.SectionOffset> all = Maps.mutable.empty();
        MutableSet<String> repeated = Sets.mutable.empty();
        for (Definitions.AsmDefinition definition : definitions.all()) {
            if (definition.label()
                    && !SymbolKeys.isHidden(definition.key())
                    && definition.value().settled().orElse(null) instanceof AsmExpr.SectionOffset place
                    && all.put(SymbolKeys.shown(definition.key()), place) != null) {
                repeated.add(SymbolKeys.shown(definition.key()));
            }
        }
        return all.withoutAllKeys(repeated);
    }

    /** The names whose values no linker has a say in. */
    ImmutableList<Symbol> fixedSymbols() {
        Whereabouts stated = places(
                i -> sections.get(i).doubt().isPresent()
                        ? OptionalInt.empty()
                        : sections.get(i).home().address(),
                i -> sections.get(i).statedBank());
        return Lists.immutable.withAll(
                symbols(evaluator(stated, Maps.immutable.empty()), stated, Maps.immutable.empty())
                        .all());
    }

    /** For a link that another tool has made, with the sections' addresses where they are known. */
    AsmEvaluator linkedAt(IntFunction<OptionalInt> addresses, Symbols built) {
        MutableMap<String, Long> elsewhere = Maps.mutable.empty();
        undefined.each(name -> built.find(name).ifPresent(symbol -> elsewhere.put(name, symbol.value())));
        return evaluator(places(addresses, i -> sections.get(i).statedBank()), elsewhere.toImmutable());
    }

    private Whereabouts places(IntFunction<OptionalInt> addresses, IntFunction<OptionalInt> inBanks) {
        return new Whereabouts(sections, addresses, inBanks, Optional.of(drifting));
    }

    private AsmEvaluator evaluator(Whereabouts places, ImmutableMap<String, Long> placed) {
        MutableMap<String, AsmValue> given = Maps.mutable.empty();
        Location file = Location.of(origin.name());
        placed.forEachKeyValue((name, value) ->
                given.put(definitions.folded(name), AsmValue.of(value.doubleValue(), new Snippet(name, file))));
        return new AsmEvaluator(name -> definitions.find(name, given), places);
    }

    @Override
    public Image link(Placement placement) {
        return placement.definitions().isEmpty() && (images.size() < IMAGES_KEPT || images.containsKey(placement))
                ? images.computeIfAbsent(placement, this::linkAfresh)
                : linkAfresh(placement);
    }

    private Image linkAfresh(Placement placement) {
        if (placement.sectionAddresses().size() != floating.size()) {
            throw new IllegalArgumentException("a placement needs one address for each floating section");
        }
        int[] addresses = new int[sections.size()];
        int[] floatingIndex = new int[sections.size()];
        int next = 0;
        for (int i = 0; i < sections.size(); i++) {
            OptionalInt fixed = sections.get(i).home().address();
            floatingIndex[i] = fixed.isPresent() ? Segment.FIXED : next++;
            addresses[i] = fixed.isPresent()
                    ? fixed.getAsInt()
                    : placement.sectionAddresses().get(floatingIndex[i]);
        }
        Whereabouts places = places(i -> OptionalInt.of(addresses[i]), i -> OptionalInt.of(statedBanks.get(i)));
        AsmEvaluator evaluator = evaluator(places, placement.definitions());
        Symbols symbols = symbols(evaluator, places, placement.definitions());
        MutableList<Segment> segments = Lists.mutable.empty();
        MutableList<SourceLine> lines = Lists.mutable.empty();
        MutableList<UnresolvedUse> unresolved = overlaps.toList();
        sections.forEachWithIndex((section, i) -> {
            segments.addAll(section.link(addresses[i], banks.get(i), floatingIndex[i], evaluator, unresolved));
            lines.addAll(section.lines(0, section.size(), addresses[i], banks.get(i)));
            if (floatingIndex[i] != Segment.FIXED) {
                unresolved.addAll(section.stranded(
                        addresses[i], banks.get(i), offset -> mentioned.contains(new AsmOutcome.Relative(i, offset))));
            }
        });
        return new Image(
                segments.toImmutable(),
                symbols,
                lines.toImmutable(),
                unresolved.withAll(adrift).toImmutable());
    }

    /** Going in the order of definition keeps long chains of constants from nesting. */
    private Symbols symbols(AsmEvaluator evaluator, Whereabouts places, ImmutableMap<String, Long> placed) {
        MutableList<Symbol> plain = Lists.mutable.empty();
        MutableList<Symbol> scoped = Lists.mutable.empty();
        for (Definitions.AsmDefinition definition : definitions.all()) {
            String key = definition.key();
            OptionalLong value = value(definition, evaluator, places);
            if (value.isPresent() && !SymbolKeys.isHidden(key)) {
                int bank = definition.value().settled().orElse(null) instanceof AsmExpr.SectionOffset address
                        ? banks.get(address.section())
                        : 0;
                Symbol symbol = new Symbol(SymbolKeys.shown(key), value.getAsLong(), bank, definition.label());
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
        return undefined;
    }

    @Override
    public ImmutableSet<String> highPageNames() {
        return sections.flatCollect(Section::highPageNames)
                .select(undefined::contains)
                .toImmutableSet();
    }

    @Override
    public ImmutableIntSet namedAddresses() {
        return namedAddresses;
    }

    @Override
    public String missingSymbolAdvice() {
        return setAside.isEmpty()
                ? ""
                : "A line that was set aside may define it. The first is "
                        + setAside.getFirst().sentence();
    }

    @Override
    public ImmutableList<InputException> setAside() {
        return setAside;
    }

    @Override
    public ImmutableList<String> premises() {
        return Program.super
                .premises()
                .newWithAll(sections.select(Section::overwrites)
                        .select(section -> floating.anySatisfy(other -> other.isStored()
                                && other.statedBank().stream()
                                        .allMatch(bank ->
                                                bank == section.home().bank().orElse(bank))))
                        .take(1)
                        .collect(section -> "the linker putting no other section under the OVERWRITE section at "
                                + section.location()))
                .newWithAll(
                        sections.anySatisfy(Section::waitsForBank)
                                        && sections.anySatisfy(
                                                section -> section.statedBank().isEmpty())
                                ? List.of("nothing depending on which bank the linker chooses for a section")
                                : List.of());
    }

    @Override
    public ImmutableList<SourceFile> sources() {
        return origin.sources();
    }

    @Override
    public ImmutableMap<String, Location> definitions() {
        ImmutableMap<String, Location> known = Objects.requireNonNullElseGet(definedAt, this::locateSymbols);
        definedAt = known;
        return known;
    }

    /** Of two symbols with one name, it has the one that {@link #symbols} has. */
    private ImmutableMap<String, Location> locateSymbols() {
        MutableMap<String, Location> all = Maps.mutable.empty();
        Lists.mutable
                .withAll(definitions.all())
                .reject(each -> SymbolKeys.isHidden(each.key())
                        || each.value().source().location().line() <= 0)
                .sortThisByBoolean(each -> !SymbolKeys.isPlain(each.key()))
                .each(each -> all.putIfAbsent(
                        SymbolKeys.shown(each.key()), each.value().source().location()));
        return all.toImmutable();
    }

    @Override
    public ImmutableList<String> absentFiles() {
        return origin.absentFiles();
    }

    @Override
    public ImmutableList<String> binaries() {
        return origin.binaries();
    }
}
