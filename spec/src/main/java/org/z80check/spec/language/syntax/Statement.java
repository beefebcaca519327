package org.z80check.spec.language.syntax;

import java.util.List;
import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.spec.contract.Located;
import org.z80check.spec.contract.Role;

/** One statement of a contract, as written. */
public sealed interface Statement {
    record Processor(Cpu cpu, Location location) implements Statement {}

    record EntryPoint(PlaceSyntax.At at) implements Statement {}

    record Setup(PlaceSyntax.At at) implements Statement {}

    /** The first of its values is the default. */
    record DefineOption(Token name, List<OptionValue> values, String comment) implements Statement {}

    record SetOption(Token name, OptionValue value) implements Statement {}

    /** A name, or a number, whose {@code text} is then in decimal. */
    record OptionValue(String text, boolean numeric, Location location) implements Located {}

    record DefineStruct(Token name, List<StructField> fields) implements Statement {}

    record StructField(Token name, TypeSyntax type) {}

    record Declare(Role role, Token name, TypeSyntax type, Attributes attributes, String comment)
            implements Statement {}

    /** A {@code place} or {@code typical} statement, which changes a variable or some of its fields. */
    record Amend(Term target, Optional<TypeSyntax> type, Attributes attributes) implements Statement {}

    record Attributes(Optional<PlaceSyntax> place, Optional<Term> typical, Optional<Term> alignment) {}

    record Fix(Term target, Term value) implements Statement {}

    record Vary(List<Token> tables) implements Statement {}

    /** {@code clobbers}, or {@code preserves}, which takes that permission back. */
    record Clobbers(List<Term> targets, boolean allowed) implements Statement {}

    /** {@code pops}, {@code budget}, {@code bank}, or a {@code limit} on {@code cycles}, {@code stack} or {@code size}. */
    record Amount(String of, Term value) implements Statement {}

    /** A promise of {@code layout}, or something that {@code allow} permits. */
    record Switch(String name) implements Statement {}

    /** How {@code interrupts} or {@code video} are on entry. */
    record State(String of, String value, Location location) implements Statement {}

    record InterruptHandler(PlaceSyntax.At at) implements Statement {}

    record Atomic(Term port) implements Statement {}

    record PortSpacing(Term port, Term cycles) implements Statement {}

    record AllowPorts(List<Term.Interval> ports) implements Statement {}

    record AllowOverlap(Token first, Token second) implements Statement {}

    record DefineStub(
            PlaceSyntax.At at,
            List<Token> clobbers,
            List<StubResult> results,
            Optional<Term> pops,
            Optional<Term> cycles,
            List<StubExpectation> expects)
            implements Statement {}

    record StubResult(Token register, Term value) {}

    /** {@code subject = value}, or a condition alone. */
    record StubExpectation(Term subject, Optional<Term> value, Extent extent) {}

    /** A {@code let}, or a {@code const}, which the assembler also sees. */
    record DefineValue(Token name, Term value, boolean constant) implements Statement {}

    record DefineFunction(Token name, List<Token> parameters, Term body) implements Statement {}

    record Require(Term condition) implements Statement {}

    record Expect(Term target, Term value, Clauses clauses, Extent extent) implements Statement {}

    record Ensure(Optional<String> name, Term condition, Clauses clauses, Extent extent) implements Statement {}

    /** The {@code for} and {@code when} that may end a statement. */
    record Clauses(List<Term.Iteration> loops, Optional<Term> when) {}

    record DefineBoundary(Token name, Term condition) implements Statement {}

    record Draw(Term shape, Clauses clauses) implements Statement {}
}
