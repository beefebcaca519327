package org.z80check.optimizer.lift;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Operand;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Harness;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Naming;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.OperandText;
import org.z80check.optimizer.code.Operands;
import org.z80check.optimizer.code.Territory;
import org.z80check.optimizer.sift.Conduct;
import org.z80check.optimizer.sift.Displacement;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.Gathering;
import org.z80check.optimizer.sift.Occasion;
import org.z80check.optimizer.sift.QuickMachine;
import org.z80check.optimizer.sift.Recording;
import org.z80check.optimizer.text.Habits;
import org.z80check.optimizer.text.Passage;
import org.z80check.optimizer.text.Scribe;
import org.z80check.optimizer.text.Speller;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;

/** The routine as the search sees it: its lines, which of them are frozen, and examples of what it does. One thread may use it. */
public final class Original {

    /** In bytes. */
    private static final int LARGEST_QUICKLY_COMPARED = 4000;

    private final Territory territory;
    private final Optional<Passage> passage;
    private final OtherEntries entries;
    private final HardwareSites sites;
    private final Operands operands;
    private final Conduct conduct = new Conduct();
    private final ImmutableIntObjectMap<Code> leaves;
    private final QuickMachine machine = new QuickMachine();
    private final Dice dice;
    private final Displacement displacement;
    private final Gathering gathering;
    private final Code code;
    private final Scribe scribe;
    private final ImmutableList<Example> examples;
    private final boolean timed;

    /** What lifting needs to know beside the routine's bytes. */
    public interface Setting {
        default Harness usual() {
            return layouts().getFirst();
        }

        /** The usual one first. */
        ImmutableList<Harness> layouts();

        /** Present for a source. */
        Optional<Grammar> grammar();

        /** Whether a contract says what may change. Without one, nothing may rely on a constant's value. */
        boolean hasContract();

        /** It is asked only if the routine leads elsewhere or names SP. */
        Surroundings surroundings();

        /** Whether a known caller uses hardware, so that it may be called in order to wait. */
        default boolean isCalledAmidHardware() {
            return false;
        }

        /** Whether an instruction may start at a place in an image. */
        default boolean mayBeCode(int bank, int address) {
            return true;
        }

        Occasion occasion(int number);
    }

    public Original(Setting setting, Dice dice, Stop stop) {
        this.dice = dice;
        territory = new Territory(setting.usual(), setting.usual().entry());
        passage = setting.grammar().flatMap(grammar -> Passage.of(territory, grammar));
        entries = new OtherEntries(territory, passage, setting::mayBeCode);
        sites = new HardwareSites(territory);
        Habits habits = new Habits(territory, setting.grammar());
        operands = new Operands(territory, habits.all(Feature.HASH_IMMEDIATES), !setting.hasContract());
        Lifting lifting = new Lifting(territory, operands);
        // A name takes its value in each layout from its first use, so the routine's own are read before its callees'.
        lifting.code(new BitSet(), new BitSet());
        leaves = lifting.leaves(setting.hasContract());
        foresee(setting);
        gathering = new Gathering(territory, conduct, leaves.keySet(), dice);
        ImmutableList<Recording> recordings = gathering.gather(setting::occasion, this::keepOrderOfMemory, stop);
        timed = !conduct.hardware.isEmpty() || (!sites.delays().isEmpty() && setting.isCalledAmidHardware());
        code = lifting.code(conduct.opaque, frozen(setting.hasContract()));
        displacement = new Displacement(
                operands,
                setting.layouts(),
                setting.layouts().anySatisfy(each -> (each.layout().boundaries() & Boundaries.PAGE_CROSSING) != 0),
                !setting.hasContract(),
                Surroundings.matter(code));
        scribe = new Scribe(territory, passage, new Speller(habits, operands), code);
        examples = recordings.flatCollect(this::examples);
        if (examples.isEmpty()) {
            throw new Obstacle(
                    stop.isDue()
                            ? "there was no time to run it"
                            : "no input was found on which it returns soon, by a path that can be followed");
        } else if (code.instructions().noneSatisfy(Instruction::isFree)) {
            throw new Obstacle(
                    "every instruction in it has to stay: " + whyFrozen().makeString("; "));
        }
    }

    public Code code() {
        return code;
    }

    public Territory territory() {
        return territory;
    }

    public Scribe scribe() {
        return scribe;
    }

    public ImmutableList<Naming> names() {
        return operands.names();
    }

    public ImmutableList<Example> examples() {
        return examples;
    }

    /** Whether a variant must fit in its place, since there is no source to assemble. */
    public boolean isFixedInPlace() {
        return passage.isEmpty();
    }

    public ImmutableMap<Label, Code> callees() {
        return code.instructions()
                .select(each -> each.is(Opcode.Control.CALL)
                        && leaves.containsKey(requireNonNull(each.target()).address()))
                .toImmutableMap(
                        each -> requireNonNull(each.target()),
                        each -> leaves.get(requireNonNull(each.target()).address()));
    }

    /** From one more call, and some like it. */
    public ImmutableList<Example> examples(Occasion occasion) {
        return gathering.around(occasion).flatCollect(this::examples);
    }

    /** What was left as it is, each as a clause. */
    public ImmutableList<String> whyFrozen() {
        MutableList<String> reasons = Lists.mutable.empty();
        if (timed) {
            reasons.add("delays, and the code between hardware accesses and just after them, keep their timing");
        }
        otherEntries().stream()
                .limit(1)
                .forEach(first -> reasons.add(
                        "other code may enter it at " + territory.line(first).cite()));
        passage.stream()
                .flatMapToInt(own -> own.frozen().stream())
                .limit(1)
                .forEach(first -> reasons.add("the lines at a macro or a directive stay, as at "
                        + territory.line(first).cite()));
        return reasons.isEmpty() && code.instructions().noneSatisfy(Instruction::isFree)
                ? Lists.immutable.of("they lead elsewhere, or no input reached them")
                : reasons.toImmutable();
    }

    /** What every variant assumes because of how the routine was read, each as a phrase. */
    public ImmutableList<String> premises() {
        return Lists.immutable
                .of("no other code working out an address inside the routine, to jump there or to patch it")
                .newWithAll(
                        entries.assumedOwn().isEmpty()
                                ? List.of()
                                : List.of("no other file using "
                                        + entries.assumedOwn().makeString(", ")));
    }

    private ImmutableList<Example> examples(Recording recording) {
        Optional<Example> plain = recording.example(machine, code, operands);
        return Lists.immutable.fromStream(Stream.concat(
                plain.stream(),
                plain.flatMap(unused -> recording.moved(machine, code, operands, displacement, dice)).stream()));
    }

    /** Notes what the instructions show by themselves, since examples may not reach them. */
    private void foresee(Setting setting) {
        BitSet evident = sites.evident();
        conduct.hardware.or(evident);
        conduct.opaque.or(evident);
        conduct.opaque.or(territory.where(i -> territory.opcode(i).control() == Opcode.Control.OTHER));
        BitSet leading = territory.where(i -> territory.opcode(i).control() == Opcode.Control.OTHER
                || (territory.leadsOutside(i)
                        && !leaves.containsKey(territory.get(i).targets().getFirst())));
        BitSet movingSp = territory.where(i -> Surroundings.namesSp(territory.opcode(i)));
        Surroundings around =
                leading.isEmpty() && movingSp.isEmpty() ? new Surroundings(false, false) : setting.surroundings();
        if (around.mayUseHardware()) {
            conduct.hardware.or(leading);
        }
        if (around.mayBeInterruptUnsafe() && !movingSp.isEmpty()) {
            BitSet onStack = territory.where(i -> movingSp.get(i)
                    || territory.get(i).form().is("push")
                    || territory.get(i).form().is("pop"));
            conduct.hardware.or(onStack);
            conduct.opaque.or(onStack);
        }
    }

    /** Hardware, another bank or an interrupt may stand behind any address. */
    private void keepOrderOfMemory() {
        if (!conduct.hardware.isEmpty() || !conduct.ordering.isEmpty()) {
            conduct.opaque.or(sites.memoryAccesses());
        }
    }

    private BitSet otherEntries() {
        BitSet all = (BitSet) entries.numbers().clone();
        all.or(conduct.entered);
        BitSet own = territory.reachedFrom(territory.where(i -> i == 0));
        all.or(territory.where(i -> !own.get(i)));
        return all;
    }

    private BitSet frozen(boolean hasContract) {
        BitSet accesses = (BitSet) conduct.hardware.clone();
        if (sites.watchesScreen()) {
            accesses.or(sites.memoryAccesses());
        }
        BitSet frozen = sites.spacing(accesses);
        if (timed) {
            frozen.or(sites.delays());
        }
        boolean isLarge = territory.programBytes() > LARGEST_QUICKLY_COMPARED;
        frozen.or(territory.reachedFrom(otherEntries()));
        passage.ifPresentOrElse(
                own -> frozen.or(own.frozen()),
                () -> otherEntries().stream().limit(1).forEach(first -> frozen.set(first, territory.size())));
        frozen.or(territory.where(
                i -> (i == territory.size() - 1 && territory.opcode(i).fallsThrough())
                        || hasPlacedOperand(i)
                        || (!hasContract && (hasNamedOpcode(i) || (isLarge && isUntried(i))))));
        BitSet anonymous = territory.where(i ->
                territory.opcode(i).hasTarget() && territory.operandTexts(i).anySatisfy(OperandText::isAnonymous));
        // A frozen jump keeps its text, so the labels that it counts or skips must stay too.
        if (anonymous.intersects(frozen)
                || passage.filter(Passage::countsLabels).isPresent()) {
            frozen.or(anonymous);
        }
        for (int i : frozen.stream().toArray()) {
            int target = territory.jumpTarget(i);
            if (target >= 0 && (target == 0 || hasPlacedText(i) || passage.isEmpty())) {
                frozen.set(target);
            }
            if (target >= 0 && territory.operandTexts(i).anySatisfy(OperandText::hasCurrentAddress)) {
                frozen.set(Math.min(i, target), Math.max(i, target));
            }
        }
        return frozen;
    }

    /** A jump within the routine can be given a label. Any other operand that depends on its place has to keep that. */
    private boolean hasPlacedOperand(int number) {
        return passage.isPresent() && territory.jumpTarget(number) < 0 && hasPlacedText(number);
    }

    private boolean hasPlacedText(int number) {
        return territory
                .operandTexts(number)
                .anySatisfy(text -> territory.opcode(number).hasTarget()
                        ? OperandText.dependsOnPlace(text)
                        : text.isEmpty() || text.startsWith(":") || OperandText.hasCurrentAddress(text));
    }

    /** No example has gone one of its ways. The search would drop it, and each proof that showed that to be wrong would take seconds. */
    private boolean isUntried(int number) {
        return !conduct.taken.get(number)
                || (territory.opcode(number).isConditional() && !conduct.notTaken.get(number));
    }

    /** Examples cannot vary a name that is part of an opcode, as a bit's is. */
    private boolean hasNamedOpcode(int number) {
        return territory.get(number).has(Operand.Kind.NUMBER)
                && OperandText.hasName(territory.operandTexts(number).getFirst());
    }
}
