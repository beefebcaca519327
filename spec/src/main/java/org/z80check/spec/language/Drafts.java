package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Scalar;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.eval.Type;
import org.z80check.spec.language.eval.Types;
import org.z80check.spec.language.syntax.RegisterNames;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;
import org.z80check.spec.language.syntax.TypeSyntax;

/** Declares the variables, and applies {@code place}, {@code typical}, {@code fix}, {@code vary} and {@code clobbers}. */
final class Drafts {
    private final Evaluator evaluator;
    private final PlaceReader places;
    private final Map<String, Draft> drafts = new LinkedHashMap<>();
    private final Set<Register> clobbers = EnumSet.noneOf(Register.class);
    private Optional<Location> keepsBank = Optional.empty();

    /** The statements that say a variable's type and place for the last time. */
    private final Map<String, TypeSyntax> lastType = new HashMap<>();

    private final Map<String, Integer> lastMove = new HashMap<>();

    Drafts(Outline outline, Evaluator evaluator, PlaceReader places) {
        this.evaluator = evaluator;
        this.places = places;
        MutableList<Statement.Amend> amendments = outline.all(Statement.Amend.class);
        amendments.forEachWithIndex(this::survey);
        outline.all(Statement.Declare.class).each(this::declare);
        amendments.forEachWithIndex((amend, i) -> {
            Draft draft = owner(amend.target());
            List<Draft.DraftCell> cells = draft.select(amend.target(), evaluator);
            apply(draft, cells, amend.target() instanceof Term.Name, amend.attributes(), i);
        });
        outline.all(Statement.Fix.class).each(this::fix);
        outline.all(Statement.Vary.class).each(vary -> vary.tables().forEach(this::vary));
        for (Statement.Clobbers each : outline.all(Statement.Clobbers.class)) {
            each.targets().forEach(target -> clobber(target, each.allowed()));
        }
    }

    Collection<Draft> all() {
        return drafts.values();
    }

    /** The registers and flags that {@code clobbers} names. */
    Set<Register> clobbers() {
        return clobbers;
    }

    /** Where {@code preserves bank} is stated, unless a later {@code clobbers} takes it back. */
    Optional<Location> keepsBank() {
        return keepsBank;
    }

    Draft named(String name, Location location) {
        Draft draft = drafts.get(name);
        if (draft == null) {
            throw location.error("unknown variable `" + name + "`", Suggestions.guessOrList(name, drafts.keySet()));
        }
        return draft;
    }

    private void survey(Statement.Amend amend, int order) {
        if (amend.target() instanceof Term.Name name) {
            amend.type().ifPresent(type -> lastType.put(name.name(), type));
            if (amend.attributes().place().isPresent()) {
                lastMove.put(name.name(), order);
            }
        } else if (amend.type().isPresent() || amend.attributes().alignment().isPresent()) {
            throw amend.target()
                    .error(
                            "only a whole variable can get another type or an alignment",
                            "Give it a struct of your own.");
        }
    }

    private void declare(Statement.Declare declare) {
        String name = declare.name().text();
        if (RegisterNames.isRegister(name)) {
            throw declare.name().error("`" + name + "` is a register's name", "Give the variable another.");
        }
        Type type = evaluator.types().resolve(lastType.getOrDefault(name, declare.type()));
        Draft draft = new Draft(declare, type, evaluator.budget());
        drafts.put(name, draft);
        apply(draft, List.copyOf(draft.cells.values()), true, declare.attributes(), -1);
    }

    /** A place that a later one replaces is not looked at: it may suit neither the final type nor the CPU. */
    private void apply(
            Draft draft, List<Draft.DraftCell> cells, boolean whole, Statement.Attributes attributes, int order) {
        if (attributes.place().isPresent() && order >= lastMove.getOrDefault(draft.name(), -1)) {
            PlaceClause clause = places.clause(attributes.place().get());
            if (whole) {
                String what = "`" + draft.name() + ": " + draft.type.text() + "`";
                Places.checkFit(clause, what, draft.type.size(), draft.type instanceof Type.NumericType);
                draft.clause = clause;
                draft.alignment = clause.place().inMemory() ? draft.alignment : 1;
            } else {
                move(cells, clause);
            }
        }
        if (attributes.typical().isPresent()) {
            for (Draft.DraftCell cell : cells) {
                Range all = Types.storage(cell.type.scalar(), 8 * cell.type.size());
                cell.typical = evaluator.constant(attributes.typical().get(), "a typical value", all.min(), all.max());
            }
        }
        if (attributes.alignment().isPresent()) {
            Term term = attributes.alignment().get();
            draft.alignment = (int) evaluator.constant(term, "an alignment", 1, 0x4000);
            if (Integer.bitCount(draft.alignment) != 1 || !draft.clause.place().inMemory()) {
                throw term.error("an alignment must be a power of two, for a variable in memory");
            }
        }
    }

    /** Fields that move together lie side by side. */
    private static void move(List<Draft.DraftCell> cells, PlaceClause clause) {
        int size = cells.stream().mapToInt(cell -> cell.type.size()).sum();
        String what = "`" + cells.get(0).name + "`" + (cells.size() > 1 ? " with the fields after it" : "");
        Places.checkFit(clause, what, size, cells.size() == 1);
        int offset = 0;
        for (Draft.DraftCell cell : cells) {

            String text = cells.size() == 1 ? clause.text() : clause.text() + ", byte " + offset;
            cell.ownClause = Optional.of(clause.part(offset, cell.type.size(), text));
            offset += cell.type.size();
        }
    }

    private void fix(Statement.Fix fix) {
        Draft draft = owner(fix.target());
        if (!draft.written.role().hasEntryValue()) {
            throw fix.target().error("only an input or a table can be fixed");
        }
        List<Draft.DraftCell> cells = draft.select(fix.target(), evaluator);
        List<Term> values = fix.value() instanceof Term.Elements list
                ? list.elements()
                : Collections.nCopies(cells.size(), fix.value());
        if (values.size() != cells.size()) {
            throw fix.value()
                    .error("`" + fix.target().text() + "` has " + cells.size() + " numbers, not " + values.size());
        }
        for (int i = 0; i < cells.size(); i++) {
            Draft.DraftCell cell = cells.get(i);
            int bits = cell.type.scalar() == Scalar.BOOL ? 1 : 8 * cell.type.size();
            Range range = cell.type.range().orElse(Types.storage(cell.type.scalar(), bits));
            cell.fixed =
                    OptionalLong.of(evaluator.constant(values.get(i), "`" + cell.name + "`", range.min(), range.max()));
        }
    }

    private void vary(Token name) {
        Draft draft = named(name.text(), name.location());
        if (draft.written.role() != Role.TABLE) {
            throw name.error("`" + name.text() + "` is not a table", "Inputs always vary.");
        }
        draft.varied = true;
    }

    private void clobber(Term target, boolean allowed) {
        String text = target.text();
        if (RegisterNames.flag(text).isPresent() || RegisterNames.isRegister(text)) {
            places.registers(text, target.location()).forEach(allowed ? clobbers::add : clobbers::remove);
            return;
        }
        if (text.equals("bank") && !drafts.containsKey(text)) {
            keepsBank = allowed ? Optional.empty() : Optional.of(target.location());
            return;
        }
        if (!drafts.containsKey(target.root().text())) {
            List<String> names = new ArrayList<>(drafts.keySet());
            names.addAll(RegisterNames.names());
            throw target.error(
                    "`" + text + "` is not a register, flag or variable", Suggestions.didYouMean(text, names));
        }
        Draft draft = owner(target);
        if (!allowed && !draft.written.role().hasEntryValue()) {
            throw target.error("`" + draft.name() + "` has no value on entry to preserve");
        }
        if (allowed && draft.written.role() == Role.TABLE) {
            throw target.error("`" + draft.name() + "` is a table, which is read-only", "Declare it as an input.");
        }
        draft.select(target, evaluator).forEach(cell -> cell.clobbered = allowed);
    }

    private Draft owner(Term path) {
        return named(path.root().text(), path.location());
    }
}
