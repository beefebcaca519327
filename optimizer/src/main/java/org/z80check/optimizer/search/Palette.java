package org.z80check.optimizer.search;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Naming;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Traffic;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;
import org.z80check.optimizer.sift.Window;

/** The opcodes and values that are worth trying in one window: its own registers and a free one or two, and what its numbers suggest. */
final class Palette {
    private static final int ENTRIES_PER_MNEMONIC = 24;
    private static final int WORK = 1500;

    private final Terrain terrain;
    private final Dice dice;
    private final long registers;
    private final boolean loads;
    private final boolean stores;
    private final ImmutableList<Opcode> opcodes;
    private final MutableList<Opcode> weighted = Lists.mutable.empty();
    private final MutableList<Immediate> bytes = Lists.mutable.empty();
    private final MutableList<Immediate> words = Lists.mutable.empty();
    private final MutableList<Immediate> displacements = Lists.mutable.empty();

    Palette(Terrain terrain, Window window, ListIterable<Example> examples, QuickMachine machine, Dice dice) {
        this.terrain = terrain;
        this.dice = dice;
        MutableList<Instruction> own = window.fragment()
                .instructions()
                .select(each -> each.is(Opcode.Control.ONWARD) || each.is(Opcode.Control.REPEAT));
        long used = own.injectIntoLong(
                0,
                (all, each) -> all
                        | each.opcode().traffic().uses()
                        | each.opcode().traffic().changes());
        long free = Traffic.MAIN & ~examples.injectIntoLong(0, (all, each) -> all | each.cared());
        long extra = Traffic.bit(Register.A)
                | someOf(free)
                | (dice.below(2) == 0 ? someOf(free) : 0)
                | (dice.below(3) == 0 ? someOf(Traffic.MAIN) : 0);
        loads = own.anySatisfy(each -> each.opcode().traffic().usesMemory());
        stores = own.anySatisfy(each -> each.opcode().traffic().stores());
        registers = used
                | extra
                | Traffic.FLAGS
                | (loads && dice.below(2) == 0 ? free : 0)
                | (dice.below(8) == 0 ? Traffic.of(Register.IXH, Register.IXL) : 0);
        own.each(this::learn);
        Choices.any(terrain.confines().original().instructions(), dice).ifPresent(this::learn);
        IntStream.concat(IntStream.of(0, 1, 0xFF), shown(examples))
                .distinct()
                .mapToObj(Immediate::of)
                .forEach(bytes::add);
        opcodes = terrain.repertoire().plain().select(this::allows);
        opcodes.groupBy(opcode -> opcode.form().mnemonic())
                .keyMultiValuePairsView()
                .toSortedListBy(pair -> pair.getOne())
                .each(pair -> weigh(pair.getOne(), pair.getTwo().toList()));
        machine.charge(WORK);
    }

    long registers() {
        return registers;
    }

    boolean allows(Opcode opcode) {
        Traffic traffic = opcode.traffic();
        return ((traffic.uses() | traffic.changes()) & ~registers) == 0
                && (loads || !traffic.usesMemory())
                && (stores || !traffic.stores())
                && opcode.values().allSatisfy(kind -> pool(kind).notEmpty());
    }

    /** Each opcode with each value that is at hand, but for those that name a bit. */
    MutableList<Instruction> alphabet() {
        return opcodes.toList()
                .reject(Palette::namesBit)
                .select(opcode -> opcode.values().size() < 2)
                .flatCollect(opcode -> opcode.values().isEmpty()
                        ? List.of(Instruction.of(opcode))
                        : pool(opcode.values().getFirst()).distinct().collect(value -> Instruction.of(opcode, value)));
    }

    /** Those with some of the mnemonics, chosen at random, and those that only move a value between registers. */
    MutableList<Instruction> thinned(MutableList<Instruction> alphabet) {
        long salt = dice.next();
        int share = 1 << dice.below(6);
        return alphabet.select(each -> (each.opcode().form().is("ld")
                        && !each.opcode().traffic().usesMemory())
                || Long.remainderUnsigned(
                                Garbage.mix(
                                        salt + each.opcode().form().mnemonic().hashCode()),
                                share)
                        == 0);
    }

    Instruction instruction() {
        return filled(Choices.one(weighted, dice));
    }

    Instruction filled(Opcode opcode) {
        ImmutableList<Operand.Kind> kinds = opcode.values();
        Instruction made = Instruction.of(opcode, kinds.isEmpty() ? Immediate.NONE : value(kinds.getFirst()));
        return kinds.size() < 2 ? made : made.withValues(made.first(), value(kinds.getLast()));
    }

    /** A value like another, or else a new one. */
    Immediate varied(Immediate old, Operand.Kind kind) {
        int step = dice.below(2) == 0 ? 1 : -1;
        if (old.isNamed()) {
            return terrain.names().get(old.name()).additive() && dice.below(3) == 0 ? old.plus(step) : value(kind);
        }
        int number =
                switch (dice.below(6)) {
                    case 0 -> old.offset() + step;
                    case 1 -> old.offset() ^ 1 << dice.below(Byte.SIZE * kind.bytes());
                    case 2 -> old.offset() + step * value(kind).offset();
                    case 3 -> step > 0 ? old.offset() << 1 : old.offset() >> 1;
                    default -> old.offset();
                };
        return number == old.offset() ? value(kind) : Immediate.of(number & (kind.bytes() == 1 ? 0xFF : 0xFFFF));
    }

    private Immediate value(Operand.Kind kind) {
        MutableList<Immediate> pool = pool(kind);
        if (pool.notEmpty() && (kind != Operand.Kind.BYTE || dice.below(2) == 0)) {
            return Choices.one(pool, dice);
        }
        int known = Choices.one(bytes, dice).offset();
        int run = (2 << dice.below(Byte.SIZE)) - 1;
        return Immediate.of(0xFF
                & switch (dice.below(7)) {
                    case 0 -> run;
                    case 1 -> ~run;
                    case 2 -> run << dice.below(Byte.SIZE);
                    case 3 -> dice.below(2) == 0 ? -known : ~known;
                    case 4 ->
                        known
                                + (dice.below(2) == 0 ? 1 : -1)
                                        * Choices.one(bytes, dice).offset();
                    default -> dice.below(0x100);
                });
    }

    private MutableList<Immediate> pool(Operand.Kind kind) {
        return switch (kind) {
            case BYTE -> bytes;
            case INDEXED -> displacements;
            default -> words;
        };
    }

    /** The numbers that the results suggest: the bits that some have, the bits that all have, and what is added to all. */
    private static IntStream shown(ListIterable<Example> examples) {
        return Traffic.slots(examples.injectIntoLong(0, (all, each) -> all | each.altered()) & Traffic.MAIN)
                .flatMap(slot -> {
                    ListIterable<Example> minding = examples.select(each -> (each.cared() >> slot & 1) != 0);
                    IntSet gains = minding.collectInt(each -> each.after(slot) - each.before(slot) & 0xFF)
                            .toSet();
                    return IntStream.of(
                            minding.injectIntoInt(0, (all, each) -> all | each.after(slot)),
                            minding.injectIntoInt(0xFF, (all, each) -> all & each.after(slot)),
                            gains.size() == 1 ? gains.max() : 0);
                });
    }

    private void learn(Instruction instruction) {
        instruction.opcode().values().forEachWithIndex((kind, i) -> {
            Immediate value = i == 0 ? instruction.first() : instruction.second();
            Optional<Naming> name =
                    value.isNamed() ? Optional.of(terrain.names().get(value.name())) : Optional.empty();
            boolean isWord = kind.bytes() == 2 || kind == Operand.Kind.HIGH_PAGE;
            if (name.map(Naming::reusable).orElse(true)
                    && (!isWord || name.map(Naming::isWord).orElse(true))) {
                (isWord ? words : kind == Operand.Kind.INDEXED ? displacements : bytes).add(value);
                if (isWord && name.map(Naming::additive).orElse(true)) {
                    bytes.with(value.half(Immediate.Part.LOW)).add(value.half(Immediate.Part.HIGH));
                }
            }
        });
    }

    /** Each mnemonic is drawn about as often, however many forms it has, and its quicker forms more often than the rest. */
    private void weigh(String mnemonic, MutableList<Opcode> forms) {
        double share = mnemonic.equals("ld")
                ? 7
                : namesBit(forms.getFirst())
                        ? 0.2
                        : forms.allSatisfy(
                                        each -> each.size() > 1 && each.values().isEmpty())
                                ? 0.5
                                : 1;
        double total = forms.sumOfDouble(Palette::appeal);
        for (Opcode opcode : forms) {
            int entries = (int) (ENTRIES_PER_MNEMONIC * share * appeal(opcode) / total + Choices.fraction(dice));
            weighted.addAll(Collections.nCopies(entries, opcode));
        }
    }

    /** Most work goes through A, and one form with a value stands for many instructions. */
    private static double appeal(Opcode opcode) {
        boolean usesA = ((opcode.traffic().uses() | opcode.traffic().changes()) & Traffic.bit(Register.A)) != 0;
        return (usesA ? 3.0 : 1) * (opcode.values().isEmpty() || opcode.form().is("ld") ? 1 : 5) / opcode.cycles();
    }

    private static boolean namesBit(Opcode opcode) {
        return opcode.form().operands().anySatisfy(operand -> operand.kind() == Operand.Kind.NUMBER);
    }

    private long someOf(long among) {
        return among == 0 ? 0 : 1L << Traffic.slots(among).toArray()[dice.below(Long.bitCount(among))];
    }
}
