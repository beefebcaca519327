package org.z80check.spec.binding;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.base.InputException;
import org.z80check.base.Suggestions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;

/** Finds where each field lives, and which labels are left for z80check to place. */
final class FieldPlacer {
    private final Program program;
    private final Symbols symbols;
    private final MutableList<PlacedField> placedFields = Lists.mutable.empty();
    private final Map<String, Boolean> fromZero = new HashMap<>();
    private final Map<String, Unit> units = new LinkedHashMap<>();
    private final MutableMap<String, Place.Label> fieldNames = Maps.mutable.empty();

    /** A label that the source leaves undefined, and the room that it needs. */
    record Unit(String label, boolean table, int size, int alignment) {}

    FieldPlacer(Contract contract, Program program, Symbols symbols) {
        this.program = program;
        this.symbols = symbols;
        for (Declaration declaration : contract.declarations()) {
            declaration.fields().each(field -> add(declaration, field));
        }
    }

    ImmutableList<PlacedField> all() {
        return placedFields.toImmutable();
    }

    /** The first field behind each pointer. */
    static ImmutableList<PlacedField> onePerPointer(ImmutableList<PlacedField> placedFields) {
        return placedFields
                .select(each -> each.place() instanceof Place.Pointer)
                .distinctBy(each -> each.place().holderOrSelf());
    }

    ImmutableList<Unit> units() {
        return Lists.immutable.withAll(units.values());
    }

    /** Names such as {@code p1.x}, each with the part of a unit that it means. */
    ImmutableMap<String, Place.Label> fieldNames() {
        return fieldNames.toImmutable();
    }

    private void add(Declaration declaration, Field field) {
        PlaceClause clause = field.ownClause().orElse(declaration.clause());
        int offset = field.ownClause().isPresent() ? 0 : field.offset();
        Place place = clause.place().part(offset, field.type().bytes());
        if (place instanceof Place.Pointer pointer && pointer.holder() instanceof Place.Label holder) {
            requireOrPlace(holder, new Unit(holder.name(), false, holder.offset() + 2, 1), declaration);
        }
        Optional<Place> found = clause.place() instanceof Place.Label label
                ? atLabel(declaration, field, label, offset)
                : Optional.of(place);
        found.ifPresent(at -> placedFields.add(new PlacedField(declaration, field, at, clause)));
    }

    private Optional<Place> atLabel(Declaration declaration, Field field, Place.Label label, int offset) {
        boolean named = field.ownClause().isEmpty()
                && label.offset() == 0
                && field.path().notEmpty();
        String fieldName = label.name() + "." + field.path().makeString(".");
        boolean numbered = field.path().anySatisfy(FieldPlacer::isNumber);
        // Toolchains disagree on whether numbered records count from 0 or 1, so only an offset finds those.
        if (named && !numbered && symbols.find(fieldName).isPresent()) {
            return Optional.of(new Place.Label(fieldName, 0, label.location()));
        }
        if (declaration.role() == Role.SCRATCH && !program.isSource() && !isDefined(label)) {
            return Optional.empty();
        }
        Place.Label place = new Place.Label(label.name(), label.offset() + offset, label.location());
        int extent =
                label.offset() + (field.ownClause().isPresent() ? field.type().bytes() : declaration.size());
        Unit unit = new Unit(label.name(), declaration.role() == Role.TABLE, extent, declaration.alignment());
        if (requireOrPlace(label, unit, declaration) && named) {
            ImmutableList<String> path = countsFromZero(label.name())
                    ? field.path()
                    : field.path().collect(step -> isNumber(step) ? Long.toString(Long.parseLong(step) + 1) : step);
            for (int depth = 1; depth <= path.size(); depth++) {
                fieldNames.putIfAbsent(label.name() + "." + path.take(depth).makeString("."), place);
            }
        }
        return Optional.of(place);
    }

    /** WLA-DX, the one assembler that numbers records, counts from 1 unless told otherwise. */
    private boolean countsFromZero(String label) {
        return fromZero.computeIfAbsent(
                label,
                unused -> program.undefinedNames()
                        .anySatisfy(name -> name.regionMatches(true, 0, label + ".", 0, label.length() + 1)
                                && (name.substring(label.length()) + ".").contains(".0.")));
    }

    private static boolean isNumber(String step) {
        return Character.isDigit(step.charAt(0));
    }

    /** Says whether the label is left to be placed. */
    private boolean requireOrPlace(Place.Label label, Unit unit, Declaration declaration) {
        if (isDefined(label)) {
            return false;
        }
        if (!program.isSource()) {
            throw missing(label, "Or say where it is: --place " + declaration.name() + "=LABEL, or an address.");
        }
        if (label.offset() < 0) {
            throw label.error("`" + label.name() + "` is undefined, so nothing can be placed below it");
        }
        units.merge(
                label.name(),
                unit,
                (a, b) -> new Unit(
                        a.label(), a.table(), Math.max(a.size(), b.size()), Math.max(a.alignment(), b.alignment())));
        return true;
    }

    boolean isDefined(Place.Label label) {
        return symbols.find(label.name()).isPresent();
    }

    InputException missing(Place.Label label, String remedy) {
        String near = Suggestions.didYouMean(
                label.name(), Lists.immutable.withAll(symbols.all()).collect(Symbol::name));
        String advice = Lists.immutable
                .of(near, program.missingSymbolAdvice(), remedy)
                .reject(String::isEmpty)
                .makeString(" ");
        return label.error(program.name() + " has no symbol `" + label.name() + "`", advice);
    }
}
