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
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Suggestions;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;
import org.z80check.spec.contract.Site;

/** Finds where each field lives, and which labels are left for z80check to place. */
final class Homes {
    private final Program program;
    private final Symbols symbols;
    private final MutableList<Home> homes = Lists.mutable.empty();
    private final Map<String, Boolean> fromZero = new HashMap<>();
    private final Map<String, Unit> units = new LinkedHashMap<>();
    private final MutableMap<String, Site.Label> fieldNames = Maps.mutable.empty();

    /** A label that the source leaves undefined, and the room that it needs. */
    record Unit(String label, boolean table, int size, int alignment) {}

    Homes(Contract contract, Program program, Symbols symbols) {
        this.program = program;
        this.symbols = symbols;
        for (Declaration declaration : contract.declarations()) {
            declaration.fields().each(field -> add(declaration, field));
        }
    }

    ImmutableList<Home> all() {
        return homes.toImmutable();
    }

    /** The first field behind each pointer. */
    static ImmutableList<Home> onePerPointer(ImmutableList<Home> homes) {
        return homes.select(each -> each.site() instanceof Site.Pointer)
                .distinctBy(each -> ((Site.Pointer) each.site()).holder());
    }

    ImmutableList<Unit> units() {
        return Lists.immutable.withAll(units.values());
    }

    /** Names such as {@code p1.x}, each with the part of a unit that it means. */
    ImmutableMap<String, Site.Label> fieldNames() {
        return fieldNames.toImmutable();
    }

    private void add(Declaration declaration, Field field) {
        Place place = field.ownPlace().orElse(declaration.place());
        int offset = field.ownPlace().isPresent() ? 0 : field.offset();
        Optional<Site> site;
        if (place.site() instanceof Site.Label label) {
            site = atLabel(declaration, field, label, offset);
        } else {
            site = Optional.of(shifted(place.site(), offset, field.type().bytes()));
            if (place.site() instanceof Site.Pointer pointer && pointer.holder() instanceof Site.Label holder) {
                requireOrPlace(holder, new Unit(holder.name(), false, holder.offset() + 2, 1), declaration);
            }
        }
        site.ifPresent(found -> homes.add(new Home(declaration, field, found, place.bits(), place.location())));
    }

    private Optional<Site> atLabel(Declaration declaration, Field field, Site.Label label, int offset) {
        boolean named = field.ownPlace().isEmpty()
                && label.offset() == 0
                && field.path().notEmpty();
        String fieldName = label.name() + "." + field.path().makeString(".");
        boolean numbered = field.path().anySatisfy(Homes::isNumber);
        // Toolchains disagree on whether numbered records count from 0 or 1, so only an offset finds those.
        if (named && !numbered && symbols.find(fieldName).isPresent()) {
            return Optional.of(new Site.Label(fieldName, 0, label.location()));
        }
        if (declaration.role() == Role.SCRATCH
                && !program.isSource()
                && symbols.find(label.name()).isEmpty()) {
            return Optional.empty();
        }
        Site.Label site = new Site.Label(label.name(), label.offset() + offset, label.location());
        int extent =
                label.offset() + (field.ownPlace().isPresent() ? field.type().bytes() : declaration.size());
        Unit unit = new Unit(label.name(), declaration.role() == Role.TABLE, extent, declaration.alignment());
        if (requireOrPlace(label, unit, declaration) && named) {
            ImmutableList<String> path = countsFromZero(label.name())
                    ? field.path()
                    : field.path().collect(step -> isNumber(step) ? Long.toString(Long.parseLong(step) + 1) : step);
            for (int depth = 1; depth <= path.size(); depth++) {
                fieldNames.putIfAbsent(label.name() + "." + path.take(depth).makeString("."), site);
            }
        }
        return Optional.of(site);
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
    private boolean requireOrPlace(Site.Label label, Unit unit, Declaration declaration) {
        if (symbols.find(label.name()).isPresent()) {
            return false;
        }
        if (!program.isSource()) {
            throw missing(
                    program,
                    symbols,
                    label,
                    "Or say where it is: --place " + declaration.name() + "=LABEL, or an address.");
        }
        if (label.offset() < 0) {
            throw new InputException(
                    label.location(), "`" + label.name() + "` is undefined, so nothing can be placed below it");
        }
        units.merge(
                label.name(),
                unit,
                (a, b) -> new Unit(
                        a.label(), a.table(), Math.max(a.size(), b.size()), Math.max(a.alignment(), b.alignment())));
        return true;
    }

    static InputException missing(Program program, Symbols symbols, Site.Label label, String remedy) {
        String near = Suggestions.didYouMean(
                label.name(), Lists.immutable.withAll(symbols.all()).collect(Symbol::name));
        String advice = Lists.immutable
                .of(near, program.missingSymbolAdvice(), remedy)
                .reject(String::isEmpty)
                .makeString(" ");
        return new InputException(label.location(), program.name() + " has no symbol `" + label.name() + "`", advice);
    }

    private static Site shifted(Site site, int offset, int size) {
        if (site instanceof Site.Registers registers) {
            return new Site.Registers(registers.lowFirst().drop(offset).take(size));
        } else if (site instanceof Site.Stack stack) {
            return new Site.Stack(stack.offset() + offset);
        } else if (site instanceof Site.Pointer pointer) {
            return new Site.Pointer(pointer.holder(), pointer.offset() + offset);
        } else if (site instanceof Site.Address address) {
            return new Site.Address(address.address() + offset, address.location());
        } else if (site instanceof Site.Port port) {
            return new Site.Port(port.number() + offset);
        }
        return site;
    }
}
