package org.z80check.spec.language;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.isa.Cpu;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Convention;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Option;
import org.z80check.spec.contract.Place;
import org.z80check.spec.language.eval.Definition;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.eval.Lender;
import org.z80check.spec.language.eval.NameCheck;
import org.z80check.spec.language.eval.Scope;
import org.z80check.spec.language.syntax.Document;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** Takes a contract from its statements to a {@link Contract}. */
final class Lowering {
    private static final long MOST_CYCLES = 2_000_000_000L;

    private final List<Document> lineage;
    private final ContractRequest request;
    private final Outline outline;
    private final Evaluator evaluator;

    Lowering(List<Document> lineage, ContractRequest request, Lender lender) {
        evaluator = new Evaluator(lender);
        this.lineage = lineage;
        this.request = request;
        this.outline = new Outline(lineage, request);
    }

    Optional<Cpu> cpu() {
        return outline.last(Statement.Processor.class).map(Statement.Processor::cpu);
    }

    /** In place of {@link #contract}: what the source can be offered before any of its own constants are known. */
    ImmutableMap<String, Long> independentConstants() {
        Options.choose(outline, evaluator.scope());
        defineNames();
        return AssemblerConstants.independent(outline, evaluator);
    }

    Contract contract() {
        Token name = lineage.get(lineage.size() - 1).name();
        ImmutableList<Option> options = Options.choose(outline, evaluator.scope());
        defineNames();
        outline.statements().forEach(new NameCheck(evaluator.scope())::check);
        Optional<Cpu> cpu = cpu();
        ImmutableList<Environment.NamedConstant> stated = AssemblerConstants.stated(outline, evaluator);
        Map<String, Long> constants = stated.toMap(Environment.NamedConstant::name, Environment.NamedConstant::value);
        PlaceReader places = new PlaceReader(evaluator, cpu, constants);
        Drafts drafts = new Drafts(outline, evaluator, places);
        Variables variables = new Variables(drafts, evaluator.scope());
        Sharing.check(variables.fields());
        ModelLowering lowering = new ModelLowering(evaluator, variables);
        Model model = lowering.lower(outline);
        Limits limits = limits();
        ImmutableList<Environment.Stub> stubs =
                new Stubs(evaluator, places, variables).lower(outline.all(Statement.DefineStub.class));
        Machinery machinery = new MachineryLowering(outline, evaluator, places).lower(lowering, drafts);
        if (!request.modelOptional()) {
            OutputCheck.check(
                    model,
                    limits.anyStated() || machinery.checksAnything(),
                    stubs,
                    drafts,
                    variables,
                    lowering::waives,
                    name);
        }
        Convention convention = new Convention(
                cpu,
                outline.last(Statement.EntryPoint.class).map(entry -> places.absolute(entry.at())),
                outline.last(Statement.Setup.class).map(setup -> places.absolute(setup.at())),
                variables.clobbers(),
                amount("pops", 0, 255).orElse(0));
        ImmutableMap<String, Long> offered = AssemblerConstants.withStructs(constants, outline, evaluator, variables);
        ImmutableIntSet ports = ports(places)
                .newWithAll(machinery.ports().collectInt(each -> each.value().number()));
        Environment environment = new Environment(
                offered,
                stated,
                evaluator.scope().borrowed(),
                request.onePage() || outline.switchedOn("one-page"),
                request.packed() || outline.switchedOn("packed"),
                overlaps(drafts),
                outline.switchedOn("bank-switching"),
                outline.switchedOn("self-modifying"),
                ports,
                stubs);
        return new Contract(
                name.text(),
                description(),
                name.location(),
                options,
                convention,
                variables.declarations(),
                model,
                environment,
                machinery,
                limits,
                variables.slotCount());
    }

    private void defineNames() {
        Scope scope = evaluator.scope();
        for (Statement statement : outline.statements()) {
            if (statement instanceof Statement.DefineStruct struct) {
                evaluator.types().define(struct);
            } else if (statement instanceof Statement.Declare variable) {
                scope.define(variable.name(), new Definition.Pending());
            } else if (statement instanceof Statement.DefineValue let) {
                scope.define(let.name(), new Definition.Let(let.value()));
            } else if (statement instanceof Statement.DefineFunction fn) {
                scope.define(fn.name(), new Definition.Fn(fn));
            }
        }
    }

    private String description() {
        String description = "";
        for (Document document : lineage) {
            description = document.description().isEmpty() ? description : document.description();
        }
        return description;
    }

    private Limits limits() {
        OptionalInt cycles = amount("cycles", 1, MOST_CYCLES);
        int least = cycles.orElse(1);
        return new Limits(
                amount("budget", least, MOST_CYCLES).orElse((int) Math.max(least, Limits.DEFAULT_CYCLE_BUDGET)),
                cycles.isPresent() ? OptionalLong.of(cycles.getAsInt()) : OptionalLong.empty(),
                amount("stack", 0, 0x4000),
                amount("size", 1, 0x10000));
    }

    private OptionalInt amount(String of, long min, long max) {
        return evaluator.constant(outline.amount(of), "`" + of + "`", min, max);
    }

    private ImmutableList<Environment.Overlap> overlaps(Drafts drafts) {
        return outline.all(Statement.AllowOverlap.class).toImmutable().collect(overlap -> {
            Token first = overlap.first();
            if (holder(first, drafts).equals(holder(overlap.second(), drafts))) {
                throw first.error("variables behind the same pointer cannot overlap");
            }
            return new Environment.Overlap(first.text(), overlap.second().text());
        });
    }

    private static Place holder(Token name, Drafts drafts) {
        Draft draft = drafts.named(name.text(), name.location());
        if (draft.cells.values().stream().allMatch(cell -> cell.fixed.isPresent())) {
            throw name.error("`" + name.text() + "` is fixed, so it has no memory to overlap");
        }
        if (draft.clause.place() instanceof Place.Pointer pointer) {
            return pointer.holder();
        }
        throw name.error("`" + name.text() + "` is not behind a pointer, so it cannot overlap another variable");
    }

    private ImmutableIntSet ports(PlaceReader places) {
        MutableIntSet ports = IntSets.mutable.empty();
        for (Statement.AllowPorts allowed : outline.all(Statement.AllowPorts.class)) {
            for (Term.Interval bounds : allowed.ports()) {
                int low = places.port(bounds.low());
                for (long port = evaluator.constant(bounds.high(), "the last port", low, low | 0xFF);
                        port >= low;
                        port--) {
                    ports.add((int) port);
                }
            }
        }
        return ports.toImmutable();
    }
}
