package org.z80check.emulator.isa;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;

/** The vocabulary in which instructions are defined. Writes to registers, memory and PC wrap to their width. */
public final class Semantics extends BlockBuilder {

    private final Cpu cpu;
    private final boolean conditionHolds;
    private final Expr next;
    private Expr condition = Expr.ONE;
    private Behaviour.Flow flow = Behaviour.Flow.PLAIN;
    private boolean computedFlags;
    private boolean prefixOnly;

    Semantics(Cpu cpu, int length, boolean conditionHolds) {
        this.cpu = cpu;
        this.conditionHolds = conditionHolds;
        next = here().add(length).and(0xFFFF);
        set(Register.PC, next);
        set(Register.TICKS, Expr.ZERO);
    }

    public Expr get(Register register) {
        return get(register.variable());
    }

    public void set(Register register, Expr value) {
        long max = register.variable().max();
        set(register.variable(), register == Register.INTERRUPT_MODE ? value : value.and(max));
        computedFlags |= register.isFlag();
    }

    public void tick(int states) {
        tick(Expr.of(states));
    }

    public void ret() {
        jump(pop());
        flow = Behaviour.Flow.RETURN;
    }

    public Expr pop() {
        Expr value = loadWord(get(Register.SP));
        set(Register.SP, get(Register.SP).add(2));
        return value;
    }

    /** Pushes the high byte first, as the hardware does. */
    public void push(Expr value) {
        store(get(Register.SP).add(-1), value.shr(8));
        store(get(Register.SP).add(-2), value);
        set(Register.SP, get(Register.SP).add(-2));
    }

    public void jump(Expr target) {
        set(Register.PC, target);
    }

    void set(Register register, int value) {
        set(register, Expr.of(value));
    }

    Expr get(Pair pair) {
        return word(get(pair.high()), get(pair.low()));
    }

    void set(Pair pair, Expr value) {
        set(pair.high(), value.and(0xFFFF).shr(8));
        set(pair.low(), value);
    }

    /** Moves a pointer, and returns where it was. */
    Expr advance(Pair pointer, int delta) {
        Expr before = get(pointer);
        set(pointer, before.add(delta));
        return before;
    }

    void tick(Expr states) {
        set(Register.TICKS, get(Register.TICKS).add(states));
    }

    /** The instruction's own address. */
    Expr here() {
        return Register.PC.variable();
    }

    Expr next() {
        return next;
    }

    Expr operand() {
        return get(Register.OPERAND0);
    }

    Expr operandWord() {
        return word(get(Register.OPERAND1), operand());
    }

    Expr relativeTarget() {
        return next.add(operand().signed(8)).and(0xFFFF);
    }

    /** States the instruction's one condition, which may read no memory, and says which arm is being defined. */
    boolean when(Expr holds) {
        condition = holds;
        return conditionHolds;
    }

    Expr load(Expr address) {
        return read(Access.Kind.LOAD, address.and(0xFFFF));
    }

    void store(Expr address, Expr value) {
        write(Access.Kind.STORE, address.and(0xFFFF), value.and(0xFF));
    }

    Expr loadWord(Expr address) {
        Expr low = load(address);
        return word(load(address.add(1)), low);
    }

    void storeWord(Expr address, Expr value) {
        store(address, value);
        store(address.add(1), value.shr(8));
    }

    void call(Expr target) {
        push(next);
        jump(target);
        flow = Behaviour.Flow.CALL;
    }

    void stop(Behaviour.Flow why) {
        flow = why;
    }

    /** A prefix ends no instruction, so Q stays as the last one left it. */
    void prefixOnly() {
        prefixOnly = true;
    }

    Expr flags() {
        Expr packed = Expr.ZERO;
        int bit = cpu.lowestFlagBit();
        for (Register flag : cpu.flags()) {
            packed = get(flag).shl(bit++).or(packed);
        }
        return packed;
    }

    /** Loads F whole, which does not count as computing flags. */
    void loadFlags(Expr packed) {
        int bit = cpu.lowestFlagBit();
        for (Register flag : cpu.flags()) {
            set(flag.variable(), packed.bit(bit++));
        }
    }

    static Expr word(Expr high, Expr low) {
        return high.shl(8).or(low);
    }

    Expr condition() {
        return condition;
    }

    Behaviour.Flow flow() {
        return flow;
    }

    Block finish() {
        if (cpu.has(Register.Q) && !prefixOnly) {
            set(Register.Q, computedFlags ? flags() : Expr.ZERO);
        }
        build().accesses().each(this::sumPort);
        StackGauge.measure(this);
        return build();
    }

    private void sumPort(Access access) {
        if (access.kind() == Access.Kind.IN || access.kind() == Access.Kind.OUT) {
            Expr value = access.kind() == Access.Kind.IN ? Expr.of(0x100) : access.value();
            noteEffect(value.add(1).shl(8).or(access.address().and(0xFF)));
        }
    }

    /** Takes something that the world outside can see into {@link Register#EFFECTS}. */
    public void noteEffect(Expr effect) {
        set(Register.EFFECTS, get(Register.EFFECTS).mul(Expr.of(0x01000193)).add(effect));
    }

    void pushAf() {
        push(word(get(Register.A), flags()));
    }

    void popAf() {
        Expr value = pop();
        set(Register.A, value.shr(8));
        loadFlags(value.and(0xFF));
    }
}
