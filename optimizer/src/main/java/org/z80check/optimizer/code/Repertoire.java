package org.z80check.optimizer.code;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;

/** The instructions that a variant of one routine may bring in. Threads share one. */
public final class Repertoire {
    private static final Pattern UNDOCUMENTED = Pattern.compile("sll .*|.*\\bi[xy][hl]\\b.*");
    /** The last are for undocumented forms that also copy a result to a register. */
    private static final Pattern NEVER = Pattern.compile(
            "nop|di|ei|im .*|ret[in]|ld (a,[ir]|[ir],a|(.),\\2)|.*sp.*|.*\\bmm|ldh .*\\(c\\).*|ex af.*|exx|(?!ld ).*\\+d\\),.");

    private static final Map<String, String> OPPOSITES =
            Map.of("z", "nz", "nz", "z", "c", "nc", "nc", "c", "p", "m", "m", "p", "pe", "po", "po", "pe");

    private final Map<String, Form> forms = new HashMap<>();
    private final ImmutableList<Opcode> plain;
    private final ImmutableList<Opcode> branches;
    private final Map<Opcode, ImmutableList<Opcode>> relatives = new ConcurrentHashMap<>();

    /**
     * An interrupt may rely on an index register, on the shadow registers and on what lies at SP. So the first are used only as far
     * as the {@code original} uses them, the second are left alone, and SP is moved by pushes and pops alone.
     */
    public Repertoire(Cpu cpu, Code original, boolean undocumented) {
        long used = original.instructions()
                .injectIntoLong(0, (all, each) -> all | each.opcode().traffic().uses());
        long changed = original.instructions()
                .injectIntoLong(0, (all, each) -> all | each.opcode().traffic().changes());
        long spare = undocumented ? Traffic.of(Register.IXH, Register.IXL) : 0;
        long mayChange = Traffic.MAIN | Traffic.FLAGS | Traffic.bit(Register.SP) | changed | spare;
        Predicate<String> isAtHand =
                text -> (!text.contains("ix") || ((used | mayChange) & Traffic.bit(Register.IXL)) != 0)
                        && (!text.contains("iy") || ((used | mayChange) & Traffic.bit(Register.IYL)) != 0);
        ImmutableList<Opcode> all = cpu.forms()
                .select(Form::canonical)
                .select(form -> isAtHand.test(form.toString())
                        && !NEVER.matcher(form.toString()).matches()
                        && (undocumented
                                || !UNDOCUMENTED.matcher(form.toString()).matches()))
                .collect(Opcode::of)
                .reject(opcode -> opcode.control() == Opcode.Control.OTHER
                        || opcode.traffic().usesPorts()
                        || (opcode.traffic().changes() & ~mayChange) != 0);
        all.each(opcode -> forms.put(opcode.toString(), opcode.form()));
        plain = all.select(
                opcode -> opcode.control() == Opcode.Control.ONWARD || opcode.control() == Opcode.Control.REPEAT);
        branches = all.select(
                opcode -> opcode.control() == Opcode.Control.JUMP || opcode.control() == Opcode.Control.RETURN);
    }

    /** Those that go on to the next instruction. */
    public ImmutableList<Opcode> plain() {
        return plain;
    }

    /** Jumps and returns. */
    public ImmutableList<Opcode> branches() {
        return branches;
    }

    /** By its form's spelling, such as {@code ld a,(nn)}. */
    public Optional<Opcode> find(String spelling) {
        return Optional.ofNullable(forms.get(spelling)).map(Opcode::of);
    }

    /** One that every CPU has. */
    public Opcode get(String spelling) {
        return find(spelling).orElseThrow();
    }

    public Instruction jumpTo(Label target) {
        return Instruction.to(get("jp nn"), target);
    }

    /** The same mnemonic on other operands, which are changed as they are spelled. */
    public Optional<Opcode> respelled(Opcode opcode, UnaryOperator<String> change) {
        Form form = opcode.form();
        return find((form.mnemonic() + " "
                        + form.operands()
                                .collect(operand -> change.apply(operand.text()))
                                .makeString(","))
                .strip());
    }

    /** A {@code jp}, {@code jr}, {@code call} or {@code ret} on a condition, which may be "". */
    public Optional<Opcode> transfer(String mnemonic, String condition) {
        String target = mnemonic.equals("ret") ? "" : mnemonic.equals("jr") ? "e" : "nn";
        return find(
                (mnemonic + " " + condition + (condition.isEmpty() || target.isEmpty() ? "" : ",") + target).strip());
    }

    /** It is "" if there is none, and the mnemonic for a {@code djnz}. */
    public static String condition(Opcode transfer) {
        return !transfer.isConditional()
                ? ""
                : transfer.form()
                        .operands()
                        .collect(Operand::text)
                        .detectIfNone(OPPOSITES::containsKey, transfer.form()::mnemonic);
    }

    public static Optional<String> opposite(Opcode transfer) {
        return Optional.ofNullable(OPPOSITES.get(condition(transfer)));
    }

    /** The plain ones that differ in one thing: the mnemonic, or one operand. */
    public ImmutableList<Opcode> relatives(Opcode opcode) {
        return relatives.computeIfAbsent(opcode, unused -> {
            ImmutableList<String> own = words(opcode);
            return plain.select(other -> {
                ImmutableList<String> words = words(other);
                return words.size() == own.size()
                        && IntStream.range(0, own.size())
                                        .filter(i -> !own.get(i).equals(words.get(i)))
                                        .count()
                                == 1;
            });
        });
    }

    /** Without the {@code a} that only some arithmetic is spelled with. */
    private static ImmutableList<String> words(Opcode opcode) {
        Form form = opcode.form();
        boolean implied = form.is("add", "a") || form.is("adc", "a") || form.is("sbc", "a");
        return form.operands().drop(implied ? 1 : 0).collect(Operand::text).newWith(form.mnemonic());
    }
}
