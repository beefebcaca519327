package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Scalar;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.contract.Role;
import org.z80check.spec.language.eval.Definition;
import org.z80check.spec.language.eval.Scope;
import org.z80check.spec.language.eval.Type;
import org.z80check.spec.language.eval.Types;
import org.z80check.spec.language.eval.Value;

/** Gives each field its IR variables, and each variable's name its meaning. */
final class Variables {
    /** A stored field. {@code before} and {@code after} are as the model reads it: 0 or 1 for a {@code bool}. */
    record StoredField(Field field, Role role, PlaceClause clause, Range holds, Expr before, Expr after) {}

    private record Made(Draft draft, Variable address, List<StoredField> fields) {}

    private final MutableList<Made> made = Lists.mutable.empty();
    private final Map<Expr, StoredField> byAfter = new LinkedHashMap<>();
    private final Set<Register> clobbers;
    private final Set<String> updated = new HashSet<>();
    private int slots = Register.SLOTS;

    Variables(Drafts drafts, Scope scope) {
        clobbers = drafts.clobbers();
        drafts.all().forEach(draft -> add(draft, scope));
        scope.takeSlotsFrom(() -> slots++);
    }

    /** A slot that is no field's. */
    Variable newFlag(String name) {
        return Variable.inSlot(name, slots++, 0, 1);
    }

    int slotCount() {
        return slots;
    }

    ImmutableList<StoredField> fields() {
        return Lists.immutable.withAll(byAfter.values());
    }

    /** The field whose value on return this is. */
    Optional<StoredField> returning(Expr after) {
        return Optional.ofNullable(byAfter.get(after));
    }

    /** Lets the routine change an input, because an {@code expect} says how. */
    void update(StoredField input) {
        updated.add(input.field().name());
    }

    Field field(StoredField stored) {
        Field f = stored.field();
        return updated.contains(f.name())
                ? new Field(
                        f.name(), f.path(), f.offset(), f.type(), f.ownClause(), f.entry(), f.exit(), f.typical(), true)
                : f;
    }

    /** Those that {@code clobbers} names, and those that scratch and changeable inputs fill. */
    ImmutableSet<Register> clobbers() {
        Set<Register> all = EnumSet.noneOf(Register.class);
        all.addAll(clobbers);
        for (StoredField stored : fields()) {
            if (stored.role() != Role.OUTPUT
                    && field(stored).clobbered()
                    && stored.clause().bits().isEmpty()) {
                all.addAll(Places.registers(stored.clause().place()));
            }
        }
        return Sets.immutable.withAll(all);
    }

    ImmutableList<Declaration> declarations() {
        return made.toImmutable().collect(each -> {
            Draft draft = each.draft();
            Type type = draft.type;
            return new Declaration(
                    draft.name(),
                    draft.written.role(),
                    type.text(),
                    type.size(),
                    type instanceof Type.ArrayType array ? array.element().size() : type.size(),
                    draft.clause,
                    draft.alignment,
                    draft.varied,
                    Lists.immutable.withAll(each.fields()).collect(this::field),
                    each.address(),
                    draft.written.comment());
        });
    }

    private void add(Draft draft, Scope scope) {
        Role role = draft.written.role();
        List<StoredField> fields = new ArrayList<>();
        List<Expr> before = new ArrayList<>();
        List<Expr> after = new ArrayList<>();
        for (Draft.DraftCell cell : draft.cells.values()) {
            if (cell.fixed.isPresent()) {
                before.add(Expr.of(cell.fixed.getAsLong()));
                after.add(Expr.of(cell.fixed.getAsLong()));
                continue;
            }
            StoredField stored = store(cell, role, draft.placeOf(cell));
            fields.add(stored);
            byAfter.put(stored.after(), stored);
            before.add(role == Role.OUTPUT ? stored.after() : stored.before());
            after.add(role == Role.TABLE ? stored.before() : stored.after());
        }
        Optional<Expr> address = Optional.empty();
        if (!fields.isEmpty()) {
            Variable start = Variable.inSlot("address(" + draft.name() + ")", slots++, 0, 0xFFFF);
            made.add(new Made(draft, start, fields));
            address = draft.clause.place().inMemory() ? Optional.of(start) : address;
        }
        Optional<Value> value =
                role == Role.SCRATCH ? Optional.empty() : Optional.of(tree(draft.type, before.iterator()));
        scope.complete(
                draft.name(),
                new Definition.Stored(value, tree(draft.type, after.iterator()), address, role == Role.OUTPUT));
    }

    private StoredField store(Draft.DraftCell cell, Role role, PlaceClause clause) {
        Scalar scalar = cell.type.scalar();
        Range storage = Types.storage(scalar, Places.bits(clause, scalar));
        Range range = cell.type.range().orElse(storage);
        if (range.min() < storage.min()
                || range.max() > storage.max()
                || (scalar.signed() && clause.place() instanceof Place.Flag)) {
            throw clause.error("`" + cell.name + ": " + cell.type.text() + "` does not fit `" + clause.text() + "`");
        }
        Variable entry = Variable.inSlot(cell.name, slots++, range.min(), range.max());
        Variable exit = Variable.inSlot("after(" + cell.name + ")", slots++, storage.min(), storage.max());
        List<Register> registers = Places.registers(clause.place());
        boolean clobbered =
                cell.clobbered || !role.hasEntryValue() || (!registers.isEmpty() && clobbers.containsAll(registers));
        long typical = Math.max(range.min(), Math.min(range.max(), cell.typical));
        Field field =
                new Field(cell.name, cell.path, cell.offset, scalar, cell.ownClause, entry, exit, typical, clobbered);
        return scalar == Scalar.BOOL
                ? new StoredField(field, role, clause, range, entry.isTrue(), exit.isTrue())
                : new StoredField(field, role, clause, range, entry, exit);
    }

    private static Value tree(Type type, Iterator<Expr> numbers) {
        if (type instanceof Type.ArrayType array) {
            return new Value.Array(Lists.mutable.withNValues(array.length(), () -> tree(array.element(), numbers)));
        }
        if (type instanceof Type.StructType struct) {
            Map<String, Value> fields = new LinkedHashMap<>();
            struct.members().forEach((name, member) -> fields.put(name, tree(member.type(), numbers)));
            return new Value.Struct(fields);
        }
        return new Value.Numeric(numbers.next());
    }
}
