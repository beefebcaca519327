package org.z80check.base;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.primitive.LongList;

/** Builds JSON text on Gson's streaming writer, which starts far sooner than its reflection. */
public final class Json {
    private final JsonWriter writer;

    private interface Write {
        JsonWriter run() throws IOException;
    }

    private Json(JsonWriter writer) {
        this.writer = writer;
    }

    /** One indented object, and a line end. */
    public static String document(Consumer<Json> members) {
        StringWriter text = new StringWriter();
        JsonWriter writer = new JsonWriter(text);
        writer.setIndent("  ");
        new Json(writer).braces(members);
        return text + "\n";
    }

    public void put(String key, String value) {
        write(() -> writer.name(key).value(value));
    }

    public void put(String key, long value) {
        write(() -> writer.name(key).value(value));
    }

    public void put(String key, boolean value) {
        write(() -> writer.name(key).value(value));
    }

    public void object(String key, Consumer<Json> members) {
        write(() -> writer.name(key));
        braces(members);
    }

    public <T> void objects(String key, Iterable<T> items, BiConsumer<Json, T> members) {
        write(() -> writer.name(key).beginArray());
        items.forEach(item -> braces(json -> members.accept(json, item)));
        write(writer::endArray);
    }

    public void arrayOfOne(String key, Consumer<Json> members) {
        objects(key, List.of(members), (json, only) -> only.accept(json));
    }

    public void strings(String key, Iterable<String> items) {
        write(() -> writer.name(key).beginArray());
        items.forEach(item -> write(() -> writer.value(item)));
        write(writer::endArray);
    }

    public void numbers(String key, LongList items) {
        write(() -> writer.name(key).jsonValue(items.makeString("[", ", ", "]")));
    }

    private void braces(Consumer<Json> members) {
        write(writer::beginObject);
        members.accept(this);
        write(writer::endObject);
    }

    private static void write(Write step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
