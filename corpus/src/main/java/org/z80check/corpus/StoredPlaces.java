package org.z80check.corpus;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;

/**
 * The type and place of each input and table, by which a case finds them once they have other names. An array is
 * described by its first element, under a name such as {@code foes[].x}.
 */
public record StoredPlaces(ImmutableList<StoredPlaces.Described> all) {

    private static final Pattern INDEX = Pattern.compile("\\[[0-9]+]");

    /** {@code where} is such as {@code u8 in a}. */
    public record Described(String name, String where) {
        /** A variable at the label of its own name usually takes the label with it. */
        String withoutOwnLabel() {
            return where.replaceFirst(
                    " at " + Pattern.quote(name.split("[.\\[]", 2)[0]) + "(?![\\w.])", " at its label");
        }
    }

    public static StoredPlaces of(Contract contract) {
        return new StoredPlaces(contract.declarations()
                .select(each -> each.role().hasEntryValue())
                .flatCollect(each -> each.fields()
                        .distinctBy(field -> general(field.name()))
                        .collect(field -> describe(each, field))));
    }

    /** The case under the contract's present names. A name that leaves any doubt stays as it is. */
    NamedCase carry(NamedCase stored, Contract contract) {
        ImmutableList<String> before =
                stored.inputs().collect(each -> general(each.name())).distinct();
        ImmutableList<String> after =
                contract.inputs().collect(field -> general(field.name())).distinct();
        if (before.equals(after)) {
            return stored;
        }
        Map<String, String> renamed = all.isEmpty() ? byPosition(before, after) : byPlace(of(contract));
        return new NamedCase(
                stored.inputs().collect(each -> rename(each, renamed)),
                stored.layout(),
                stored.seed(),
                stored.garbage());
    }

    private Map<String, String> byPlace(StoredPlaces now) {
        MutableList<Described> lost = all.reject(
                        old -> now.all().anySatisfy(each -> each.name().equals(old.name())))
                .toList();
        MutableList<Described> found = now.all()
                .reject(each -> all.anySatisfy(old -> old.name().equals(each.name())))
                .toList();
        Map<String, String> renamed = new HashMap<>();
        for (Function<Described, String> key :
                List.<Function<Described, String>>of(Described::where, Described::withoutOwnLabel)) {
            for (Described old : lost.toImmutable()) {
                Predicate<Described> alike = other -> key.apply(other).equals(key.apply(old));
                if (lost.count(alike::test) == 1 && found.count(alike::test) == 1) {
                    renamed.put(
                            old.name(),
                            found.remove(found.detectIndex(alike::test)).name());
                    lost.remove(old);
                }
            }
        }
        return renamed;
    }

    /** A case that records no places still leaves no doubt if one variable alone has another name. */
    private static Map<String, String> byPosition(ImmutableList<String> before, ImmutableList<String> after) {
        ImmutableList<String> lost = before.newWithoutAll(after);
        ImmutableList<String> found = after.newWithoutAll(before);
        Map<String, String> renamed = new HashMap<>();
        if (lost.size() == found.size()
                && lost.collect(name -> name.split("[.\\[]", 2)[0]).distinct().size() == 1) {
            lost.forEachInBoth(found, renamed::put);
        }
        return before.collect(name -> renamed.getOrDefault(name, name)).equals(after) ? renamed : Map.of();
    }

    private static NamedValue rename(NamedValue stored, Map<String, String> renamed) {
        String name = renamed.get(general(stored.name()));
        for (Matcher index = INDEX.matcher(stored.name()); name != null && index.find(); ) {
            name = name.replaceFirst("\\[]", index.group());
        }
        return name == null ? stored : new NamedValue(name, stored.value());
    }

    private static Described describe(Declaration declaration, Field field) {
        String place = field.ownClause().orElse(declaration.clause()).text().replaceAll("\\s+", " ");
        boolean inside = field.ownClause().isEmpty() && field.offset() > 0;
        return new Described(
                general(field.name()), field.type().label() + " " + place + (inside ? ", byte " + field.offset() : ""));
    }

    private static String general(String name) {
        return name.indexOf('[') < 0 ? name : INDEX.matcher(name).replaceAll("[]");
    }
}
