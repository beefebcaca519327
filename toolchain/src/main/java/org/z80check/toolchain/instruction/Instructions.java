package org.z80check.toolchain.instruction;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.ForeignOpcodes;
import org.z80check.emulator.isa.Form;
import org.z80check.toolchain.dialect.CpuProfile;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.Names;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.ValueReader;

/** Finds the forms that a line of source stands for. */
public final class Instructions {
    private static final int MOST_FORMS_SHOWN = 8;
    private static final Pattern HERE = Pattern.compile("\\$(?!\\w)");

    private final Cpu cpu;
    private final Grammar grammar;
    private final FormIndex index;
    private final ArgumentReader arguments;
    private final Encoder encoder;
    private boolean commaJoinsInstructions = true;

    public Instructions(Cpu cpu, Grammar grammar, Names names, ValueReader values) {
        this.cpu = cpu;
        this.grammar = grammar;
        this.index = FormIndex.of(cpu);
        this.arguments = new ArgumentReader(cpu, grammar, names);
        this.encoder = new Encoder(grammar, names, values);
    }

    public Set<String> mnemonics() {
        return index.mnemonics();
    }

    /** sjasmplus's {@code --syntax=a} turns this off, and {@code sub a,b} is then one instruction. */
    public void setCommaJoinsInstructions(boolean joins) {
        commaJoinsInstructions = joins;
    }

    public boolean commaJoinsInstructions() {
        return commaJoinsInstructions;
    }

    /** The pieces of each instruction that the statement stands for. */
    public ImmutableList<ImmutableList<Piece>> encode(Snippet statement) {
        Written written = arguments.read(statement);
        boolean split = commaJoinsInstructions
                && Spellings.namesImpliedAccumulator(written)
                && grammar.decide(
                        Feature.FAKE_INSTRUCTIONS, statement.location(), statement.text(), "two instructions", "one");
        Optional<ImmutableList<Piece>> real = split ? Optional.empty() : real(written);
        if (real.isPresent()) {
            return Lists.immutable.of(real.get());
        }
        ImmutableList<Written> parts = grammar.all(Feature.FAKE_INSTRUCTIONS)
                ? Fakes.expand(written)
                : grammar.all(Feature.FAKE_MOVES) && CpuProfile.of(cpu).fakeMoves()
                        ? Fakes.moves(written)
                        : Lists.immutable.empty();
        if (parts.isEmpty()) {
            throw refusal(written);
        }
        if (written.arguments().size() > 2 && HERE.matcher(statement.text()).find()) {
            throw statement.unsupported("`$` in a line of several instructions");
        }
        return parts.collect(part -> real(part).orElseThrow(() -> refusal(written)));
    }

    /** Advice for a mnemonic that only another CPU has, or "". */
    public String adviceOnForeign(String mnemonic) {
        return ForeignOpcodes.owners(mnemonic)
                .map(cpus -> "It is an instruction of " + cpus + ", which z80check does not emulate.")
                .orElseGet(() ->
                        adviceOnCpu(other -> FormIndex.of(other).mnemonics().contains(mnemonic)));
    }

    private Optional<ImmutableList<Piece>> real(Written written) {
        if (written.key().equals("stop n") && index.has("stop")) {
            return Optional.of(
                    encoder.stop(written, index.forms(written.as("stop")).get(0)));
        }
        Written usual = Spellings.usual(written, cpu, grammar);
        if (grammar.all(Feature.LEADING_PARENTHESIS_IS_MEMORY)
                && index.has(usual.map(Instructions::asMemory))
                && !usual.equals(usual.map(Instructions::asMemory))) {
            throw written.source()
                    .error(
                            "z88dk may read an operand that starts with `(` as memory, depending on its version",
                            "Put all of it in parentheses for memory, or `+` before it for a constant.");
        }
        if (usual.arguments().anySatisfy(Argument::isParenthesized)) {
            Written asValue = usual.map(argument -> argument.isParenthesized()
                    ? new Argument(Argument.IMMEDIATE, argument.source(), argument.source())
                    : argument);
            // `jp (label)` and `ld b,(label)` have no form that reads memory, and assemblers take the value.
            if (!index.has(usual) || (index.has(asValue) && !isMemory(usual.source()))) {
                usual = asValue;
            }
        }
        if (!index.has(usual)) {
            return Optional.empty();
        }
        Form form = index.forms(usual).get(0);
        return Optional.of(
                form.mnemonic().equals("stop") ? encoder.stop(usual, form) : encoder.encode(usual, index.forms(usual)));
    }

    private static Argument asMemory(Argument argument) {
        return argument.is(Argument.IMMEDIATE) && argument.source().startsWith("(")
                ? argument.as(Argument.MEMORY)
                : argument;
    }

    private boolean isMemory(Snippet line) {
        // Habits alone are too little to take the rare meaning on.
        if (!grammar.any(Feature.PARENTHESES_ARE_MEMORY) && grammar.others().notEmpty()) {
            throw Grammar.ambiguity(
                    line.location(), line.quoted() + " loads a constant in rgbds, but reads memory in all others");
        }
        return grammar.decide(
                Feature.PARENTHESES_ARE_MEMORY, line.location(), line.text(), "a read of memory", "a constant");
    }

    private InputException refusal(Written written) {
        Snippet source = written.source();
        String problem = "the " + cpu.name() + " has no instruction " + source.quoted();
        String advice = adviceOnCpu(other -> FormIndex.of(other)
                .has(Spellings.usual(
                        new ArgumentReader(other, grammar, encoder.names()).read(source), other, grammar)));
        if (!advice.isEmpty()) {
            boolean fake = CpuProfile.of(cpu).fakeMoves()
                    && grammar.any(Feature.FAKE_MOVES)
                    && Fakes.moves(written).notEmpty();
            return source.error(
                    problem, advice + (fake ? " If your assembler expands it, name that with --dialect." : ""));
        }
        if (grammar.all(Feature.FAKE_INSTRUCTIONS)) {
            return source.error(problem, "If it is one of sjasmplus's fakes, check the built image with --symbols.");
        }
        if (grammar.any(Feature.FAKE_INSTRUCTIONS) && Fakes.expand(written).notEmpty()) {
            return source.error(problem, "If it is one of sjasmplus's fakes, say so with --dialect sjasmplus.");
        }
        String start = written.mnemonic() + " "
                + (written.arguments().size() > 1 ? written.argument(0).shape() + "," : "");
        MutableList<String> near = Lists.mutable
                .withAll(index.keys())
                .select(key -> key.startsWith(start))
                .sortThis();
        boolean few = near.notEmpty() && near.size() <= MOST_FORMS_SHOWN;
        return source.error(problem, few ? near.makeString("It has `", "`, `", "`.") : "Check its operands.");
    }

    private String adviceOnCpu(Predicate<Cpu> hasIt) {
        return Stream.of(Cpu.values())
                .filter(other -> other != cpu && hasIt.test(other))
                .findFirst()
                .map(other -> "The " + other.name() + " has it. If that is the routine's CPU, use --cpu "
                        + other.label() + ".")
                .orElse("");
    }
}
