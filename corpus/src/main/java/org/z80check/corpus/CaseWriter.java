package org.z80check.corpus;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.result.NamedValue;

/** Writes a stored case as JSON, a value to a line, so that it reads well in a diff. */
public final class CaseWriter {
    private CaseWriter() {}

    public static String text(StoredCase stored) {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.setIndent("  ");
            json.beginObject().name("format").value(StoredCase.FORMAT);
            json.name("contract").beginObject();
            json.name("name").value(stored.owner().name());
            json.name("source").value(stored.owner().source());
            json.name("outline").value(stored.owner().outline());
            json.endObject();
            numbers(json.name("inputs"), stored.values().inputs());
            if (stored.places().all().notEmpty()) {
                json.name("places").beginObject();
                for (StoredPlaces.Described each : stored.places().all()) {
                    json.name(each.name()).value(each.where());
                }
                json.endObject();
            }
            json.name("layout").value(stored.values().layout());
            numbers(json.name("garbage"), stored.values().garbage());
            if (stored.values().seed() != 0) {
                // As text, since many JSON tools round a number of 64 bits.
                json.name("garbageSeed").value(Long.toString(stored.values().seed()));
            }
            if (stored.found().isPresent()) {
                discovery(json.name("found"), stored.found().get());
            }
            json.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static void discovery(JsonWriter json, Discovery found) throws IOException {
        json.beginObject();
        json.name("routine").value(found.routine());
        json.name("cpu").value(found.cpu());
        strings(json.name("options"), found.options());
        json.name("kind").value(found.kind());
        strings(json.name("boundaries"), found.boundaries());
        json.name("summary").value(found.summary());
        json.endObject();
    }

    private static void numbers(JsonWriter json, ImmutableList<NamedValue> values) throws IOException {
        json.beginObject();
        for (NamedValue each : values) {
            json.name(each.name()).value(each.value());
        }
        json.endObject();
    }

    private static void strings(JsonWriter json, ImmutableList<String> values) throws IOException {
        json.beginArray();
        for (String each : values) {
            json.value(each);
        }
        json.endArray();
    }
}
