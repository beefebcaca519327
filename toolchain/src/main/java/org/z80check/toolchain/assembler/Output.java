package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.toolchain.dialect.CpuProfile;
import org.z80check.toolchain.instruction.Piece;
import org.z80check.toolchain.link.AsmField;
import org.z80check.toolchain.link.AsmOutcome;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.AsmBudget;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** The sections of a source while they are being filled. */
final class Output {

    private final MutableList<Section> sections;
    private final SymbolTable symbols;
    private final AsmBudget budget;
    private final Home usual;
    private final Pages pages = new Pages();

    private @Nullable Section current;
    /** The section whose addresses the labels get, while code is assembled for another place than it is stored in. */
    private @Nullable Section displaced;

    private int padding;
    private Home next;
    private Location place;
    private AsmExpr.@Nullable SectionOffset statementStart;
    private int statementPage;

    Output(MutableList<Section> sections, SymbolTable symbols, AsmBudget budget, Cpu cpu, Location file) {
        this.sections = sections;
        this.symbols = symbols;
        this.budget = budget;
        this.usual = Home.floating(Home.Memory.UNSTATED, CpuProfile.of(cpu).room());
        this.next = usual;
        this.place = file;
    }

    /** Where code goes when the source says nothing. */
    Home usualHome() {
        return usual;
    }

    Pages pages() {
        return pages;
    }

    /** The page that the current statement starts in. */
    int page() {
        statementStart();
        return statementPage;
    }

    private OptionalInt address() {
        return section().home().address().stream()
                .map(start -> start + section().size())
                .findAny();
    }

    Location place() {
        return place;
    }

    void beginStatement(Location location) {
        place = location;
        statementStart = null;
    }

    /** The address that the current statement starts at. */
    AsmExpr.SectionOffset statementStart() {
        if (statementStart == null) {
            statementStart = here();
            statementPage = displaced != null
                            || section().doubt().isPresent()
                            || address().isEmpty()
                    ? Pages.UNKNOWN
                    : pages.at(address().getAsInt());
        }
        return statementStart;
    }

    /** The address that a label gets here. */
    AsmExpr.SectionOffset here() {
        return displaced != null ? displaced.here() : section().here();
    }

    /** Goes on in the current section, with the addresses of the one that {@code opener} opens. */
    void displace(Runnable opener) {
        Section stored = section();
        opener.run();
        Section target = section();
        resume(stored);
        displaced = target;
    }

    void endDisplacement() {
        displaced = null;
    }

    boolean isDisplaced() {
        return displaced != null;
    }

    Section section() {
        return current != null ? current : open("code", next);
    }

    Optional<Section> openSection() {
        return Optional.ofNullable(current);
    }

    Section open(String name, Home home) {
        budget.spend(AsmLimits.SECTIONS, 1, place);
        Section section = new Section(sections.size(), name, home, place);
        sections.add(section);
        resume(section);
        return section;
    }

    void resume(Section section) {
        current = section;
        displaced = null;
        statementStart = null;
    }

    /** Leaves the current section. A new one with this home opens when something needs it. */
    void leave(Home home) {
        current = null;
        displaced = null;
        statementStart = null;
        next = home;
    }

    void padWith(int value) {
        padding = value;
    }

    int padding() {
        return padding;
    }

    void markLabel() {
        (displaced != null ? displaced : section()).markLabel();
    }

    /** One byte stands in for a line of unknown size, and fails whoever reaches it. */
    void hole(Snippet line, Segment.Content content, InputException cause) {
        Section section = section();
        section.markSeam(cause);
        if (pages.wraps()) {
            pages.forget();
        }
        if (displaced != null) {
            displaced.markSeam(cause);
        }
        if (room(section) <= 0) {
            return;
        }
        if (isRam()) {
            repeat(0, 1, Segment.Content.RESERVED);
            return;
        }
        if (content == Segment.Content.CODE) {
            section.markLine(line);
        }
        field(new AsmField.Plain(1, true), AsmValue.of(new AsmExpr.Failed(cause), line), content);
    }

    /** It is not known where the next bytes go. */
    void lose(InputException cause) {
        leave(usual.inDoubt(Optional.of(cause)));
    }

    private static int room(Section section) {
        Home home = section.home();
        return home.region().end()
                - home.address().orElse(home.region().start())
                - section.here().offset();
    }

    boolean isRam() {
        return section().home().memory() == Home.Memory.RAM;
    }

    void instruction(Snippet source, ImmutableList<Piece> pieces) {
        budget.spend(AsmLimits.INSTRUCTIONS, 1, place);
        section().mark(source);
        for (Piece piece : pieces) {
            if (piece instanceof Piece.Filled filled) {
                field(filled.field(), filled.value(), Segment.Content.CODE);
            } else {
                repeat(((Piece.Fixed) piece).value(), 1, Segment.Content.CODE);
            }
        }
    }

    void field(AsmField field, AsmValue value, Segment.Content content) {
        Section section = section();
        int offset = section.here().offset();
        if (wrappingSlot()
                .filter(slot -> address().getAsInt() + field.size() > slot.end())
                .isPresent()) {
            throw value.source().unsupported("a value that goes on in the next page");
        }
        repeat(0, field.size(), content);
        AsmOutcome outcome = symbols.settled(value);
        if (!(outcome instanceof AsmOutcome.Known)) {
            symbols.keep(value);
        }
        section.fill(offset, field, value, outcome);
    }

    void repeat(int value, int count, Segment.Content content) {
        int left = count;
        for (Optional<Span> slot = wrappingSlot();
                slot.isPresent() && address().getAsInt() + left >= slot.get().end();
                slot = wrappingSlot()) {
            int part = slot.get().end() - address().getAsInt();
            append(value, part, content);
            left -= part;
            wrap(slot.get());
        }
        append(value, left, content);
    }

    private Optional<Span> wrappingSlot() {
        return pages.wraps() && address().isPresent()
                ? pages.wrappingFrom(address().getAsInt())
                : Optional.empty();
    }

    private void wrap(Span slot) {
        if (displaced != null) {
            throw place.error("code that is assembled for another address goes on in the next page")
                    .fatal();
        }
        AsmExpr.SectionOffset start = statementStart();
        pages.advance(slot);
        open("code", Home.fixed(slot.start()).inDoubt(section().doubt()));
        statementStart = start;
    }

    private void append(int value, int count, Segment.Content content) {
        Section section = section();
        Home home = section.home();
        statementStart();
        if (isRam() && content != Segment.Content.RESERVED && count > 0) {
            throw place.error("a RAM section can only reserve room", "Move this to a section in ROM.");
        }
        if (count > room(section)) {
            throw place.error(
                    String.format(
                            "section `%s` grows past the end of $%04X..$%04X",
                            section.name(), home.region().start(), home.region().end() - 1),
                    "Give it an origin, make it smaller, or check the built image with --symbols.");
        }
        budget.spend(AsmLimits.OUTPUT_BYTES, count, place);
        for (int i = 0; i < count; i++) {
            section.add(value, content);
        }
        if (displaced != null) {
            displaced.skip(count);
        }
    }
}
