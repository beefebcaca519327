package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.link.Section;

/** WLA-DX's banks, origins and sections. */
final class BankSections {
    /** What a section's header says. */
    private static final class Header {
        private String name = "";
        private OptionalInt bank = OptionalInt.empty();
        private OptionalInt slot = OptionalInt.empty();
        private OptionalInt offset = OptionalInt.empty();
        private OptionalInt address = OptionalInt.empty();
        private int alignment = 1;
        private int alignmentOffset;
        private int size;
        private boolean fixed;
        private boolean overwrites;
        private boolean returns;
        private boolean roams;
        private OptionalInt base = OptionalInt.empty();
        private Optional<String> namespace = Optional.empty();
        private Optional<String> after = Optional.empty();
        private int start;
    }

    private final Assembly assembly;
    private final AsmSlots slots;
    private boolean stated;
    private int bank;
    private int slot;

    /** Where the bytes outside sections go, counted from the start of the slot. */
    private OptionalInt origin = OptionalInt.empty();

    /** The line that was set aside, if it would have decided {@code origin}. */
    private Optional<InputException> doubt = Optional.empty();

    private Optional<Header> open = Optional.empty();
    private final MutableMap<String, Section> byName = Maps.mutable.empty();
    private int base;

    /** The bank and offset that the bytes outside sections have got to. */
    private int reached;

    BankSections(Assembly assembly, AsmSlots slots) {
        this.assembly = assembly;
        this.slots = slots;
    }

    void bank(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        leaveOutside();
        bank = slots.bank(words.value());
        slot = words.accept("slot") ? slots.find(words.value()) : slots.usual();
        words.requireEnd();
        stated = true;
        goOutside(statement);
    }

    void base(AsmStatement statement) {
        if (open.isPresent()) {
            throw statement.unsupported(statement.word().quoted() + " inside a section");
        }
        leaveOutside();
        base = assembly.size(assembly.operand(statement));
        goOutside(statement);
    }

    /** For a directive of this class that has been set aside. */
    void lose(AsmStatement statement, InputException cause) {
        leaveOutside();
        doubt = Optional.of(cause);
        if (statement.is(Directive.RAM_SECTION)) {
            if (open.isEmpty()) {
                goOutside(statement);
            }
            return;
        }
        assembly.output().lose(cause);
        assembly.scopes().leaveSection();
        assembly.scopes().breakStretch();
        open = Optional.of(new Header()).filter(unused -> statement.is(Directive.BANK_SECTION));
        open.ifPresent(unused -> assembly.scopes().enterSection(Optional.empty()));
    }

    void slot(AsmStatement statement) {
        leaveOutside();
        slot = slots.find(assembly.operand(statement));
        stated = true;
        goOutside(statement);
    }

    void origin(AsmStatement statement) {
        stated |= slots.isStated();
        if (open.isPresent()) {
            throw statement.misuse("cannot stand inside a section");
        }
        int value = assembly.address(assembly.operand(statement));
        int offset =
                statement.is(Directive.SLOT_ORIGIN) ? value - room(bank, slot).start() : value;
        at(home(bank, slot), room(bank, slot).start() + offset, statement);
        leaveOutside();

        origin = OptionalInt.of(offset);
        doubt = Optional.empty();
        goOutside(statement);
    }

    void section(AsmStatement statement) {
        stated |= slots.isStated();
        leaveOutside();
        Header header = header(statement);
        stated |= header.bank.isPresent() || header.slot.isPresent();
        Home home = home(header.bank.orElse(bank), header.slot.orElse(slot));
        if (header.fixed) {
            int start = home.region().start();
            home = at(home, header.address.orElse(start + header.offset.orElse(origin.orElse(0))), statement)
                    .inDoubt(doubt.filter(unused -> header.address.isEmpty() && header.offset.isEmpty()));
        } else if (!stated) {
            home = assembly.output().usualHome();
        }
        begin(home, header, statement);
        open = Optional.of(header);
        assembly.scopes().enterSection(header.namespace);
    }

    void endSection(AsmStatement statement) {
        Header header = open.orElseThrow(() -> statement.misuse("ends no section"));
        Section section = assembly.output().section();
        advance(header);
        assembly.data().reserve(Math.max(0, header.start + header.size - section.size()));
        open = Optional.empty();
        assembly.scopes().leaveSection();
        goOutside(statement);
    }

    void ramSection(AsmStatement statement, AsmLayouts layouts) {
        leaveOutside();
        Header header = header(statement);
        Span span = slots.ram(header.slot);
        Home home = Home.floating(Home.Memory.RAM, span).inBank(header.bank.orElse(0));
        int address = header.address.orElse(span.start() + header.offset.orElse(0));
        AsmShape shape = layouts.read(statement);
        begin(header.fixed ? at(home, address, statement) : home, header, statement);
        layouts.place(shape, "", statement.word());
        assembly.data().reserve(shape.size());
        advance(header);
        assembly.data().reserve(Math.max(0, header.size - shape.size()));
        goOutside(statement);
    }

    /** Any section moves the origin on by its content, whatever its stated size and wherever the linker puts it. */
    private void advance(Header header) {
        if (!header.returns && origin.isPresent()) {
            origin = OptionalInt.of(
                    origin.getAsInt() + assembly.output().section().size() - header.start);
            doubt = doubt.or(assembly.output().section()::doubt);
        }
    }

    private void begin(Home home, Header header, AsmStatement statement) {
        Section target = header.after.map(byName::get).orElse(null);
        if (target == null) {
            target = assembly.output().open(header.name, home.withBankBase(header.base.orElse(base)));
        } else {
            assembly.output().resume(target);
            // The linker sorts what is appended to one section.
            assembly.output()
                    .hole(
                            statement.body(),
                            Segment.Content.DATA,
                            statement.unsupported("knowing where in its section an appended one lies"));
        }
        byName.putIfAbsent(header.name, target);
        header.start = target.size();
        if (header.overwrites) {
            target.letOverwrite();
        }
        if (header.roams && header.start == 0) {
            target.letRoam();
        }

        if (!header.fixed) {
            assembly.data().demand(header.alignment, header.alignmentOffset % header.alignment, statement.body());
        }
    }

    private Header header(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        Header header = new Header();
        header.name = words.value().text().replace("\"", "");
        while (words.hasMore()) {
            switch (words.keyword()) {
                case "bank" -> header.bank = OptionalInt.of(slots.bank(words.value()));
                case "slot" -> header.slot = OptionalInt.of(slots.find(words.value()));
                case "org" -> header.offset = OptionalInt.of(assembly.address(words.value()));
                case "orga" -> header.address = OptionalInt.of(assembly.address(words.value()));
                case "align" -> header.alignment = assembly.number(words.value(), 1, 0x10000, "an alignment");
                case "offset" -> header.alignmentOffset = assembly.size(words.value());
                case "size" -> header.size = assembly.size(words.value());
                case "priority" -> words.value();
                case "force" -> header.fixed = true;
                case "overwrite" -> header.fixed = header.overwrites = true;
                case "returnorg" -> header.returns = true;
                case "base" -> header.base = OptionalInt.of(assembly.size(words.value()));
                case "namespace" -> header.namespace = Optional.of(words.name().text());
                case "appendto" ->
                    header.after = Optional.of(StringUtils.unwrap(words.value().text(), '"'));
                case "superfree" -> header.roams = true;
                case "free", "semifree", "semisubfree", "keep" -> {}
                default -> throw words.unsupported();
            }
        }
        return header;
    }

    /** Notes how far the bytes outside sections have got. */
    private void leaveOutside() {
        Section section = assembly.output().openSection().orElse(null);
        if (open.isEmpty() && section != null && section.home().address().isPresent()) {
            int end = section.home().address().getAsInt() + section.size();
            origin = OptionalInt.of(end - room(bank, slot).start());
            doubt = section.doubt();
            reached = bank << 16 | origin.getAsInt();
        }
    }

    private void goOutside(AsmStatement statement) {
        Home home = stated ? home(bank, slot) : assembly.output().usualHome();
        if (origin.isPresent()) {
            boolean sets = statement.is(Directive.BANK_ORIGIN) || statement.is(Directive.SLOT_ORIGIN);
            Span room = room(bank, slot);
            if ((bank << 16 | origin.getAsInt()) < reached) {
                assembly.scopes().breakStretch();
                reached = 0;
            }
            int address = room.start() + origin.getAsInt();
            home = at(home(bank, slot), sets ? address : Math.min(room.end(), address), statement);
        }
        assembly.output().leave(home.withBankBase(base).inDoubt(doubt.filter(unused -> origin.isPresent())));
    }

    private Span room(int inBank, int inSlot) {
        return stated ? slots.room(inBank, inSlot) : Home.ANYWHERE;
    }

    private Home home(int inBank, int inSlot) {
        Span room = room(inBank, inSlot);
        boolean rom = stated
                && (inBank > 0 || slots.isConsole())
                && room.start() < Platform.of(assembly.cpu()).romEnd();
        return Home.floating(rom ? Home.Memory.ROM : Home.Memory.UNSTATED, room).inBank(inBank);
    }

    private static Home at(Home home, int address, AsmStatement statement) {
        Span region = home.region();
        if (address < region.start() || address > region.end()) {
            String range = String.format("$%04X..$%04X", region.start(), region.end() - 1);
            throw statement.body().error("this origin is outside the slot, " + range);
        }
        return home.at(address);
    }
}
