package org.z80check.spec.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.spec.contract.Role;

/** Parses statements. A keyword counts only where one can stand, so any of them may also be a name. */
final class StatementParser {
    private static final List<String> KEYWORDS =
            List.of(("cpu entry setup option set struct input table scratch output place typical fix vary clobbers pops"
                            + " preserves budget limit layout allow stub const let fn require expect ensure boundary draw"
                            + " interrupts handler atomic spacing bank video")
                    .split(" ", -1));

    private final Tokens tokens;
    private final TermParser terms;
    private final PlaceParser places;
    private final DeclarationParser declarations;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.terms = new TermParser(tokens);
        this.places = new PlaceParser(tokens, terms);
        this.declarations = new DeclarationParser(tokens, terms, places);
    }

    Statement statement() {
        if (tokens.sees(Token.Kind.SYMBOL)) {
            throw tokens.expected("a statement", "To continue a line, end it with the operator.");
        }
        Location location = tokens.peek().location();
        String keyword = tokens.oneOf("a statement", KEYWORDS);
        return switch (keyword) {
            case "cpu" -> new Statement.Processor(cpu(), location);
            case "entry" -> new Statement.EntryPoint(places.address());
            case "setup" -> new Statement.Setup(places.address());
            case "option" -> declarations.option();
            case "set" -> declarations.setting();
            case "struct" -> declarations.struct();
            case "place" -> declarations.placement();
            case "typical" -> declarations.typical();
            case "fix" -> new Statement.Fix(terms.path(), assigned());
            case "vary" -> new Statement.Vary(tokens.separatedBy(",", () -> tokens.name("a table's name")));
            case "clobbers", "preserves" ->
                new Statement.Clobbers(tokens.separatedBy(",", terms::path), keyword.equals("clobbers"));
            case "interrupts" ->
                new Statement.State(
                        keyword, tokens.oneOf("a state of interrupts", List.of("on", "off", "any")), location);
            case "video" ->
                new Statement.State(
                        keyword, tokens.oneOf("a state of the screen", List.of("off", "vblank", "any")), location);
            case "handler" -> new Statement.InterruptHandler(places.address());
            case "atomic" -> new Statement.Atomic(after("port"));
            case "spacing" -> new Statement.PortSpacing(after("port"), after("cycles"));
            case "pops", "budget", "bank" -> new Statement.Amount(keyword, terms.expression());
            case "limit" ->
                new Statement.Amount(tokens.oneOf("a limit", List.of("cycles", "stack", "size")), terms.expression());
            case "layout" -> new Statement.Switch(tokens.oneOf("a layout", List.of("one-page", "packed")));
            case "allow" -> permission();
            case "stub" -> stub();
            case "const" -> new Statement.DefineValue(places.label("a name"), assigned(), true);
            case "let" -> new Statement.DefineValue(tokens.name("a name"), assigned(), false);
            case "fn" -> function();
            case "require" -> new Statement.Require(terms.expression());
            case "expect" -> expectation();
            case "ensure" -> assurance();
            case "boundary" -> new Statement.DefineBoundary(tokens.word("the boundary's name", "-"), assigned());
            case "draw" -> new Statement.Draw(terms.expression(), clauses());
            default -> declarations.variable(Role.valueOf(keyword.toUpperCase(Locale.ROOT)));
        };
    }

    Statement flag(String flag) {
        return switch (flag) {
            case "set" -> declarations.setting();
            case "place" -> declarations.placementFlag();
            case "entry" -> new Statement.EntryPoint(places.address());
            default -> new Statement.Require(terms.expression());
        };
    }

    private Cpu cpu() {
        Token name = tokens.word(Cpu.CHOICES, "");
        return Cpu.named(name.text())
                .orElseThrow(() -> name.error(
                        "unknown CPU `" + name.text() + "`",
                        "Use z80, z80n for the Spectrum Next, or sm83 for the Game Boy."));
    }

    private Statement permission() {
        String what = tokens.oneOf("a permission", List.of("bank-switching", "self-modifying", "ports", "overlap"));
        if (what.equals("overlap")) {
            Token first = tokens.name("a variable");
            tokens.expect(",");
            return new Statement.AllowOverlap(first, tokens.name("a variable"));
        }
        return what.equals("ports")
                ? new Statement.AllowPorts(tokens.separatedBy(",", terms::bounds))
                : new Statement.Switch(what);
    }

    private Statement stub() {
        PlaceSyntax.At at = places.address();
        List<Token> clobbers = new ArrayList<>();
        List<Statement.StubResult> results = new ArrayList<>();
        List<Statement.StubExpectation> expects = new ArrayList<>();
        Optional<Term> pops = Optional.empty();
        Optional<Term> cycles = Optional.empty();
        while (!tokens.sees(Token.Kind.END)) {
            switch (tokens.oneOf("a part of a stub", List.of("expect", "clobbers", "sets", "pops", "cycles"))) {
                case "clobbers" -> clobbers.addAll(tokens.separatedBy(",", places::register));
                case "sets" ->
                    results.addAll(
                            tokens.separatedBy(",", () -> new Statement.StubResult(places.register(), assigned())));
                case "expect" -> expects.addAll(tokens.separatedBy(",", this::stubExpectation));
                case "pops" -> pops = Optional.of(terms.expression());
                default -> cycles = Optional.of(terms.expression());
            }
        }
        return new Statement.DefineStub(at, clobbers, results, pops, cycles, expects);
    }

    private Statement.StubExpectation stubExpectation() {
        int start = tokens.mark();
        Term subject = terms.expression();
        Optional<Term> value = tokens.sees("=") ? Optional.of(assigned()) : Optional.empty();
        return new Statement.StubExpectation(subject, value, tokens.since(start));
    }

    private Statement function() {
        Token name = tokens.name("the function's name");
        tokens.expect("(");
        List<Token> parameters =
                tokens.sees(")") ? List.of() : tokens.separatedBy(",", () -> tokens.name("a parameter"));
        tokens.expect(")");
        return new Statement.DefineFunction(name, parameters, assigned());
    }

    private Statement expectation() {
        int start = tokens.mark();
        Term target = terms.path();
        if (!tokens.sees("=")) {
            throw tokens.expected(
                    "`=`", "Write `expect OUTPUT = VALUE`, or `ensure CONDITION` for any other relation.");
        }
        return new Statement.Expect(target, assigned(), clauses(), tokens.since(start));
    }

    private Statement assurance() {
        Optional<String> name = Optional.empty();
        if (tokens.sees(Token.Kind.STRING)) {
            name = Optional.of(tokens.word("a name", "").text());
            tokens.expect("=");
        }
        int start = tokens.mark();
        return new Statement.Ensure(name, terms.expression(), clauses(), tokens.since(start));
    }

    private Statement.Clauses clauses() {
        List<Term.Iteration> loops = new ArrayList<>();
        while (tokens.accept("for")) {
            tokens.descend();
            loops.add(terms.loop());
        }
        tokens.ascend(loops.size());
        return new Statement.Clauses(loops, tokens.accept("when") ? Optional.of(terms.expression()) : Optional.empty());
    }

    private Term assigned() {
        return after("=");
    }

    private Term after(String word) {
        tokens.expect(word);
        return terms.expression();
    }
}
