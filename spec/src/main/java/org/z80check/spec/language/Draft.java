package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.eval.Type;
import org.z80check.spec.language.eval.UnrollBudget;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;

/** A variable while statements still change it. */
final class Draft {
    /** One scalar of it. A {@code fixed} one is a constant that is stored nowhere. */
    static final class DraftCell {
        final String name;
        final ImmutableList<String> path;
        final int offset;
        final Type.NumericType type;
        Optional<PlaceClause> ownClause = Optional.empty();
        OptionalLong fixed = OptionalLong.empty();
        long typical;
        boolean clobbered;

        private DraftCell(String name, ImmutableList<String> path, int offset, Type.NumericType type) {
            this.name = name;
            this.path = path;
            this.offset = offset;
            this.type = type;
        }
    }

    private record Picked(Type type, List<Integer> offsets) {}

    final Statement.Declare written;
    final Type type;
    final NavigableMap<Integer, DraftCell> cells = new TreeMap<>();
    PlaceClause clause;
    int alignment = 1;
    boolean varied;

    /** Until it is given a place, it lives at the label of its own name. */
    Draft(Statement.Declare written, Type type, UnrollBudget budget) {
        this.written = written;
        this.type = type;
        Location location = written.name().location();
        clause = new PlaceClause(
                new Place.Label(name(), 0, location), OptionalInt.empty(), Optional.empty(), "at " + name(), location);
        flatten(type, name(), Lists.immutable.empty(), 0, budget);
    }

    String name() {
        return written.name().text();
    }

    /** The cells that a path names. A field of an array of records means that field of every element. */
    List<DraftCell> select(Term path, Evaluator evaluator) {
        Picked selection = selection(path, evaluator);
        List<DraftCell> selected = new ArrayList<>();
        for (int offset : selection.offsets()) {
            selected.addAll(
                    cells.subMap(offset, offset + selection.type().size()).values());
        }
        evaluator.budget().spend(selected.size(), path.location());
        return selected;
    }

    PlaceClause placeOf(DraftCell cell) {
        if (cell.ownClause.isPresent()) {
            return cell.ownClause.get();
        }
        return clause.part(cell.offset, cell.type.size(), clause.text());
    }

    private Picked selection(Term path, Evaluator evaluator) {
        if (path instanceof Term.Subscript index) {
            Picked outer = selection(index.array(), evaluator);
            if (!(outer.type() instanceof Type.ArrayType array)) {
                throw path.error("`" + index.array().text() + "` is not an array");
            }
            int element = (int) evaluator.constant(index.index(), "this index", 0, array.length() - 1);
            return step(outer, array.element(), element * array.element().size(), 1);
        }
        if (path instanceof Term.FieldAccess member) {
            Picked outer = selection(member.record(), evaluator);
            while (outer.type() instanceof Type.ArrayType array) {
                outer = step(outer, array.element(), 0, array.length());
            }
            if (!(outer.type() instanceof Type.StructType struct)) {
                throw member.field().error("`" + member.record().text() + "` has no fields");
            }
            Type.StructMember field = struct.member(member.field());
            return step(outer, field.type(), field.offset(), 1);
        }
        return new Picked(type, List.of(0));
    }

    private static Picked step(Picked outer, Type inner, int first, int count) {
        List<Integer> offsets = new ArrayList<>();
        for (int offset : outer.offsets()) {
            for (int i = 0; i < count; i++) {
                offsets.add(offset + first + i * inner.size());
            }
        }
        return new Picked(inner, offsets);
    }

    private void flatten(Type part, String name, ImmutableList<String> path, int offset, UnrollBudget budget) {
        budget.spend(6 + name.length() / 32, written.name().location());
        if (part instanceof Type.NumericType number) {
            cells.put(offset, new DraftCell(name, path, offset, number));
        } else if (part instanceof Type.ArrayType array) {
            for (int i = 0; i < array.length(); i++) {
                int at = offset + i * array.element().size();
                flatten(array.element(), name + "[" + i + "]", path.newWith(Integer.toString(i)), at, budget);
            }
        } else if (part instanceof Type.StructType struct) {
            struct.members()
                    .forEach((field, member) -> flatten(
                            member.type(), name + "." + field, path.newWith(field), offset + member.offset(), budget));
        }
    }
}
