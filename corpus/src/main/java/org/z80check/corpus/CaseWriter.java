package org.z80check.corpus;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Json;
import org.z80check.kernel.problem.NamedValue;

/** Writes a stored case as JSON, a value to a line, so that it reads well in a diff. */
public final class CaseWriter {
    private CaseWriter() {}

    public static String text(StoredCase stored) {
        return Json.document(json -> {
            json.put("format", StoredCase.FORMAT);
            json.object("contract", contract -> {
                contract.put("name", stored.owner().name());
                contract.put("source", stored.owner().source());
                contract.put("outline", stored.owner().outline());
            });
            numbers(json, "inputs", stored.values().inputs());
            if (stored.places().all().notEmpty()) {
                json.object(
                        "places", places -> stored.places().all().each(each -> places.put(each.name(), each.where())));
            }
            json.put("layout", stored.values().layout());
            numbers(json, "garbage", stored.values().garbage());
            if (stored.values().seed() != 0) {
                // As text, since many JSON tools round a number of 64 bits.
                json.put("garbageSeed", Long.toString(stored.values().seed()));
            }
            stored.found().ifPresent(found -> json.object("found", members -> discovery(members, found)));
        });
    }

    private static void discovery(Json json, Discovery found) {
        json.put("routine", found.routine());
        json.put("cpu", found.cpu());
        json.strings("options", found.options());
        json.put("kind", found.kind());
        json.strings("boundaries", found.boundaries());
        json.put("summary", found.summary());
    }

    private static void numbers(Json json, String key, ImmutableList<NamedValue> values) {
        json.object(key, members -> values.each(each -> members.put(each.name(), each.value())));
    }
}
