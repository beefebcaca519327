package org.z80check.toolchain.assembler;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Span;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** RGBDS's sections and unions, and the areas of sdas and z88dk. */
final class NamedSections {
    record Region(Home.Memory memory, Span span, OptionalInt bank) {}

    /** A union's start, and the end of its longest member so far. */
    private record Union(int start, int end) {}

    /** A section that has been left for a while, and what puts its local labels back in scope. */
    private record LeftSection(Optional<Section> section, Runnable resumeLabels) {}

    private static final OptionalInt FIRST = OptionalInt.of(0);
    private static final Span HIGH_RAM = new Span(0xFF80, 0x7F);

    /** Without -w, WRAM0 is the lower half; a section with a fixed address may be in either. */
    static final Map<String, Region> REGIONS = Map.of(
            "rom0", new Region(Home.Memory.ROM, new Span(0x0150, 0x3EB0), FIRST),
            "romx", new Region(Home.Memory.ROM, new Span(0x4000, 0x4000), OptionalInt.empty()),
            "vram", new Region(Home.Memory.RAM, new Span(0x8000, 0x2000), FIRST),
            "sram", new Region(Home.Memory.RAM, new Span(0xA000, 0x2000), FIRST),
            "wram0", new Region(Home.Memory.RAM, Home.WORK_RAM, FIRST),
            "wramx", new Region(Home.Memory.RAM, new Span(0xD000, 0x1000), OptionalInt.of(1)),
            "oam", new Region(Home.Memory.RAM, new Span(0xFE00, 0xA0), FIRST),
            "hram", new Region(Home.Memory.RAM, HIGH_RAM, FIRST));

    private static final Set<String> BANKED_RAM = Set.of("vram", "sram", "wramx");
    private static final Pattern RAM_AREA = Pattern.compile("(?i)_?(?:data|bss|initialized)(?:_.*)?");
    static final int LAST_BANK = 511;
    private static final int ADDRESS_BITS = 16;

    private final Assembly assembly;
    private final MutableMap<String, Section> byName;
    private final MutableList<Union> unions = Lists.mutable.empty();
    private final MutableList<LeftSection> saved = Lists.mutable.empty();
    private String area = "";
    private Optional<Runnable> resumeLabels = Optional.empty();

    /** {@code shared} has RGBDS's sections of all sources, since fragments and unions span them. */
    NamedSections(Assembly assembly, MutableMap<String, Section> shared) {
        this.byName = assembly.grammar().all(Feature.INTERPOLATES) ? shared : Maps.mutable.empty();
        this.assembly = assembly;
    }

    /** {@code .area name (ABS)} or {@code section name}. Coming back to one goes on at its end. */
    void area(AsmStatement statement) {
        Output output = assembly.output();
        Snippet name = statement.operands().word();
        if (statement.operands().lower().contains("ovr")
                && !statement.operands().lower().contains("abs")
                && !name.lower().contains("ovr")) {
            throw name.unsupported("areas that overlay each other");
        }
        output.openSection().ifPresent(section -> byName.put(area, section));
        area = Namespace.checked(name);
        Section known = byName.get(area);
        if (known != null) {
            output.resume(known);
        } else if (Platform.of(assembly.cpu()).isGameBoy()
                && (name.is("_hram") || RAM_AREA.matcher(area).matches())) {
            output.open(area, Home.floating(Home.Memory.UNSTATED, name.is("_hram") ? HIGH_RAM : Home.WORK_RAM));
        } else {
            output.open(area, output.usualHome());
        }
    }

    /** {@code section "name", romx[$4000], bank[2], align[8]} */
    void section(AsmStatement statement) {
        Snippet first = statement.operands().word();
        Snippet modifier = first.is("union") || first.is("fragment") ? first : first.withText("");
        ImmutableList<Snippet> items =
                statement.operands().from(modifier.text().length()).items();
        Region region =
                items.size() < 2 ? null : REGIONS.get(items.get(1).word().lower());
        if (region == null) {
            throw statement.operands().error("expected a name in quotes, a comma, and a region such as ROM0 or WRAM0");
        }
        String name = assembly.values().requireText(items.get(0));
        Home home = home(region, items);
        Section known = modifier.isEmpty() ? null : byName.get(name);
        if (known == null) {
            Section section = assembly.output().open(name, home);
            byName.put(name, section);
            if (BANKED_RAM.contains(items.get(1).word().lower())
                    && items.noneSatisfy(item -> item.word().is("bank"))) {
                section.letRoam();
            }
            assembly.symbols().offer(SymbolKeys.ofSection(name, true), AsmValue.of(section.here(), items.get(0)), true);
        } else if (known.home().equals(home)
                || (home.address().isEmpty() && home.bank().equals(region.bank()))) {
            known.moveTo(modifier.is("union") && region.memory() == Home.Memory.RAM ? 0 : known.size());
            assembly.output().resume(known);
        } else {
            throw modifier.unsupported("parts of a section that fix its address or bank after the first part");
        }
        items.drop(2)
                .select(item -> item.word().is("align"))
                .forEach(item -> align(bracketed(item), OptionalInt.empty()));
    }

    /** {@code load "name", region}. Its labels have a scope of their own. */
    void load(AsmStatement statement) {
        resumeLabels = Optional.of(assembly.scopes().suspendLabels());
        assembly.output().displace(() -> section(statement));
    }

    void endLoad() {
        assembly.output().endDisplacement();
        resumeLabels.ifPresent(Runnable::run);
        resumeLabels = Optional.empty();
    }

    void save(AsmStatement statement) {
        Output output = assembly.output();
        if (output.isDisplaced() || unions.notEmpty()) {
            throw statement.unsupported(statement.word().quoted() + " within LOAD or UNION");
        }
        saved.add(new LeftSection(output.openSection(), assembly.scopes().suspendLabels()));
        AsmLimits.NESTING.check(saved.size(), statement.location());
        output.leave(output.usualHome());
        if (!statement.operands().isEmpty()) {
            section(statement);
        }
    }

    void restore(AsmStatement statement) {
        if (saved.isEmpty()) {
            throw statement.misuse("has no section to go back to");
        }
        LeftSection last = saved.remove(saved.size() - 1);
        assembly.output().leave(assembly.output().usualHome());
        last.section().ifPresent(assembly.output()::resume);
        last.resumeLabels().run();
    }

    /** Bits of alignment, and perhaps an offset. It pads only if it has a {@code fill}. */
    void align(Snippet operands, OptionalInt fill) {
        ImmutableList<Snippet> items = operands.items();
        int multiple = 1 << assembly.number(items.isEmpty() ? operands : items.get(0), 0, ADDRESS_BITS, "an alignment");
        int offset = items.size() > 1 ? Math.floorMod(assembly.number(items.get(1)), multiple) : 0;
        // In a floating section, rgbasm pads only as far as the alignment so far tells, and leaves the rest to the
        // linker.
        if (fill.isPresent()) {
            int known = Math.min(multiple, assembly.output().section().knownAlignment());
            assembly.data().pad(known, offset % known, fill.getAsInt(), operands);
        }
        assembly.data().demand(multiple, offset, operands);
    }

    void union(AsmStatement statement) {
        Section section = assembly.output().section();
        int here = section.here().offset();
        if (!assembly.output().isRam() || (unions.isEmpty() && !statement.is(Directive.UNION))) {
            throw statement.misuse("must be in a union, within a RAM section");
        }
        if (statement.is(Directive.UNION)) {
            unions.add(new Union(here, here));
            return;
        }
        Union union = unions.remove(unions.size() - 1);
        int end = Math.max(union.end(), here);
        if (end > section.size()) {
            throw statement.word().error("this union started in another section");
        }
        section.moveTo(statement.is(Directive.END_UNION) ? end : union.start());
        if (statement.is(Directive.NEXT_IN_UNION)) {
            unions.add(new Union(union.start(), end));
        }
    }

    /** A region's start, or its size. Options of the linker decide the sizes of some. */
    static AsmExpr extent(Snippet name, boolean start) {
        Region region = REGIONS.get(name.lower());
        if (region == null) {
            throw name.error("expected a section's name in quotes, or a region such as WRAM0");
        }
        if (start) {
            return new AsmExpr.Literal(name.is("rom0") ? 0 : region.span().start());
        }
        return name.lower().endsWith("0")
                ? new AsmExpr.Failed(
                        name.unsupported("the size of " + name.text() + ", which options of the linker decide"))
                : new AsmExpr.Literal(region.span().size());
    }

    static Snippet bracketed(Snippet item) {
        return item.afterWord()
                .inside('[')
                .orElseThrow(() -> item.error("expected a value in square brackets after "
                        + item.word().quoted()));
    }

    private Home home(Region region, ImmutableList<Snippet> items) {
        Home home = new Home(region.memory(), region.span(), OptionalInt.empty(), region.bank());
        if (!items.get(1).afterWord().isEmpty()) {
            // With rgblink -t, ROM0 is both halves.
            Span span = items.get(1).word().is("rom0") ? new Span(0, 0x8000) : region.span();
            int address =
                    assembly.number(bracketed(items.get(1)), span.start(), span.end() - 1, "an address in this region");
            home = new Home(region.memory(), span, OptionalInt.of(address), region.bank());
        }
        for (Snippet option : items.drop(2)) {
            if (option.word().is("bank")) {
                home = home.inBank(assembly.number(bracketed(option), 0, LAST_BANK, "a bank"));
            } else if (!option.word().is("align")) {
                throw option.unsupported(option.quoted() + " for a section");
            }
        }
        return home;
    }
}
