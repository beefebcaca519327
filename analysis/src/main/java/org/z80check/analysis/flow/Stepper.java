package org.z80check.analysis.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.base.InputException;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.ForeignOpcodes;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.symbolic.Ranking;

/** Runs one instruction on a strand. */
record Stepper(Run run, Worklist worklist, Transfers transfers, LoopPasses loops) {
    private static final int MOST_TRUTHS = 4000;

    private static final ThreadLocal<Map<Expr, Facts.Truths>> TRUTHS = ThreadLocal.withInitial(HashMap::new);

    /** An instruction, with its operands as this strand finds them. */
    private record Fetch(Decoded instruction, List<Expr> operands) {}

    void step(Strand strand, Decoded instruction) {
        run.seen().work++;
        run.seen().instructions.add(instruction.position());
        Optional<InputException> setAside = run.build()
                .setAsideIn(instruction.position(), instruction.form().length());
        Optional<Fetch> fetch = fetch(strand, instruction);
        if (setAside.isPresent()) {
            run.seen().gap(strand.position, Gap.setAside(setAside.get()));
            transfers.abandon(strand, strand.position);
        } else if (fetch.isEmpty() || instruction.behaviour().flow() == Behaviour.Flow.ILLEGAL) {
            run.seen()
                    .gap(
                            strand.position,
                            fetch.isEmpty()
                                    ? "the program writes over its opcode"
                                    : "it is no instruction of the "
                                            + run.build().cpu().label()
                                            + ForeignOpcodes.describe(instruction.form())
                                                    .map(other -> "; " + other)
                                                    .orElse(""));
            transfers.abandon(strand, strand.position);
        } else if (instruction.behaviour().isConditional()) {
            branch(strand, fetch.get());
        } else {
            execute(strand, fetch.get(), true);
        }
    }

    /** An operand that the program patches is a variable. It gives nothing if the opcode is patched. */
    private Optional<Fetch> fetch(Strand strand, Decoded instruction) {
        int position = instruction.position();
        List<Expr> operands = new ArrayList<>(2);
        boolean isVariable = instruction.has(Operand.Kind.ADDRESS) || instruction.has(Operand.Kind.HIGH_PAGE);
        for (int offset = 0; offset < instruction.form().length(); offset++) {
            boolean patched = run.callees().isPatched(position + offset);
            if (instruction.form().pattern().get(offset) == Form.OPERAND) {
                operands.add(
                        patched
                                ? run.bus(strand, position).load(Expr.of(position + offset))
                                : Expr.of(instruction.operandByte(operands.size())));
                run.build()
                        .undefinedAt(position + offset)
                        .filter(name -> !isVariable && !instruction.targets().contains(instruction.operand()))
                        .ifPresent(name -> run.seen().gap(position, Gap.undefined(name)));
            } else if (patched) {
                return Optional.empty();
            }
        }
        return Optional.of(new Fetch(instruction, operands));
    }

    private void branch(Strand strand, Fetch fetch) {
        Expr condition = fetch.instruction().behaviour().condition();
        Expr asked = run.tabulation().settled(new Substitution(slot -> value(strand, slot, fetch)).apply(condition));
        Expr holds = strand.guard.recall(asked);
        Facts.Truths truths = holds.isConstant() ? Facts.Truths.NONE : truths(holds);
        Optional<Facts> ifSo = holds.is(0) ? Optional.empty() : strand.facts.given(truths, true);
        Optional<Facts> ifNot = holds.is(1) ? Optional.empty() : strand.facts.given(truths, false);
        boolean decided = ifSo.isEmpty() || ifNot.isEmpty();
        run.seen().use(holds, strand.position);
        Optional<ImmutableList<Decoded>> spin =
                decided ? Optional.empty() : Spin.before(run.callees(), fetch.instruction());
        if (spin.isEmpty()) {
            noteLoopTest(strand, fetch.instruction(), asked, truths, ifSo.isPresent(), ifNot.isPresent());
        }
        if (ifSo.isPresent()) {
            Strand taken = decided ? strand : strand.fork(holds);
            taken.facts = ifSo.get();
            spin.ifPresent(body -> spin(taken, fetch, body));
            execute(taken, fetch, spin.isEmpty());
        }
        if (ifNot.isPresent()) {
            strand.guard = decided ? strand.guard : strand.guard.and(holds.not());
            strand.facts = ifNot.get();
            execute(strand, fetch, false);
        }
    }

    /** Makes the last pass of a wait. */
    private void spin(Strand strand, Fetch branch, ImmutableList<Decoded> body) {
        run.seen().varies = true;
        strand.endless = true;
        apply(strand, branch, true);
        transfers.noteJump(strand, strand.position, body.getFirst().position());
        body.each(instruction -> {
            run.seen().instructions.add(instruction.position());
            transfers.noteJump(
                    strand,
                    instruction.position(),
                    instruction.position() + instruction.form().length());
            apply(strand, fetch(strand, instruction).orElseThrow(), true);
        });
    }

    private Facts.Truths truths(Expr condition) {
        Map<Expr, Facts.Truths> known = TRUTHS.get();
        run.seen().work += known.containsKey(condition) ? 2 : 10;
        if (known.size() > MOST_TRUTHS) {
            known.clear();
        }
        return known.computeIfAbsent(condition, Facts.Truths::of);
    }

    private void noteLoopTest(
            Strand strand, Decoded instruction, Expr condition, Facts.Truths truths, boolean mayTake, boolean mayFall) {
        int position = instruction.position();
        Ranking ranking = worklist.ranking(strand);
        int head = ranking.loopAround(position);
        if (Lean.repeats(instruction)) {
            loops.test(
                    strand,
                    position,
                    condition,
                    truths,
                    mayFall || Lean.of(instruction.form()).computed());
        } else if (!instruction.isCall() && ranking.isHead(head)) {
            IntPredicate leaves = address ->
                    run.build().seenFrom(position, address).stream().noneMatch(to -> ranking.isWithin(head, to));
            boolean takenLeaves = Lean.of(instruction.form()).computed()
                    || leaves.test(instruction.targets().get(0));
            boolean fallLeaves = leaves.test(instruction.nextAddress());
            // A count in two bytes goes back at once until its low byte runs out.
            if (takenLeaves || fallLeaves || instruction.targets().contains(Position.address(head))) {
                loops.test(strand, head, condition, truths, (takenLeaves && mayTake) || (fallLeaves && mayFall));
            }
        }
    }

    /** Gives where it goes next. */
    private Expr apply(Strand strand, Fetch fetch, boolean taken) {
        Decoded instruction = fetch.instruction();
        int position = instruction.position();
        Lean lean = Lean.of(instruction.form());
        Expr sp = strand.sp();
        int level = strand.level;
        FlowBus bus = new FlowBus(run, strand, position, lean.direct());
        Expr target = Expr.of(Position.address(position));
        for (Assignment each :
                Lean.arm(run.build(), instruction, taken).apply(slot -> value(strand, slot, fetch), bus)) {
            run.seen().work += each.value() instanceof Operation ? 1 : 0;
            switch (Register.of(each.target())) {
                case PC -> target = each.value();
                case TICKS -> strand.elapsed = strand.elapsed.plus(each.value());
                case SP -> run.moveSp(strand, each.value());
                default -> strand.holdings.set(each.target().slot(), each.value());
            }
        }
        new StackWatch(run.seen()).after(instruction, strand, sp, level, bus);
        Behaviour.Flow flow = taken ? instruction.behaviour().flow() : Behaviour.Flow.PLAIN;
        if (flow == Behaviour.Flow.HALT) {
            strand.endless = true;
            strand.forgetNumbers();
        }
        if (flow != Behaviour.Flow.RETURN) {
            strand.pushed = flow != Behaviour.Flow.CALL && bus.stackWrites().size() == 2;
        }
        return target;
    }

    private void execute(Strand strand, Fetch fetch, boolean taken) {
        Expr target = apply(strand, fetch, taken);
        int position = fetch.instruction().position();
        Behaviour.Flow flow = taken ? fetch.instruction().behaviour().flow() : Behaviour.Flow.PLAIN;
        if (flow == Behaviour.Flow.CALL) {
            transfers.call(strand, position, target);
        } else if (target.isConstant()
                && !(taken && Lean.of(fetch.instruction().form()).computed())) {
            transfers.direct(strand, position, (int) target.min());
        } else {
            transfers.computed(strand, position, target, flow == Behaviour.Flow.RETURN);
        }
    }

    private Expr value(Strand strand, Variable slot, Fetch fetch) {
        Register register = Register.of(slot);
        return switch (register) {
            case PC -> Expr.of(Position.address(fetch.instruction().position()));
            case OPERAND0 -> fetch.operands().get(0);
            case OPERAND1 -> fetch.operands().get(1);
            default -> Lean.isHidden(register) ? run.mint().unknown(0, slot.max()) : strand.holdings.get(register);
        };
    }
}
