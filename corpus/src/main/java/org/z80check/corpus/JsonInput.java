package org.z80check.corpus;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;

/** Strict JSON, a value at a time. Whatever is wrong with it is an {@link InputException} with a line and column. */
final class JsonInput {
    private static final Pattern POSITION = Pattern.compile(" at line (\\d+) column (\\d+)");

    private final String file;
    private final JsonReader reader;

    private interface Read<T> {
        T run() throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    JsonInput(String file, String text) {
        this.file = file;
        reader = new JsonReader(new StringReader(text));
        reader.setStrictness(Strictness.STRICT);
    }

    /** {@code member} is given each key, and must read or skip its value. */
    void object(String what, Consumer<String> member) {
        expect(JsonToken.BEGIN_OBJECT, what + " should be an object in { }");
        step(reader::beginObject);
        Set<String> seen = new HashSet<>();
        while (read(reader::hasNext)) {
            String key = read(reader::nextName);
            if (!seen.add(key)) {
                throw damaged("`" + key + "` appears twice");
            }
            member.accept(key);
        }
        step(reader::endObject);
    }

    ImmutableList<String> strings(String what) {
        expect(JsonToken.BEGIN_ARRAY, what + " should be a list in [ ]");
        step(reader::beginArray);
        MutableList<String> all = Lists.mutable.empty();
        while (read(reader::hasNext)) {
            all.add(string("each of " + what));
        }
        step(reader::endArray);
        return all.toImmutable();
    }

    String string(String what) {
        expect(JsonToken.STRING, what + " should be text in quotes");
        String text = read(reader::nextString);
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw damaged(what + " is not Unicode text");
        }
        return text;
    }

    /** It may be in quotes. */
    long number(String what) {
        JsonToken next = read(reader::peek);
        try {
            return Long.parseLong(next == JsonToken.NUMBER || next == JsonToken.STRING ? read(reader::nextString) : "");
        } catch (NumberFormatException e) {
            throw damaged(what + " should be a whole number");
        }
    }

    void skip() {
        step(reader::skipValue);
    }

    void end() {
        expect(JsonToken.END_DOCUMENT, "there is more after the case");
    }

    InputException damaged(String problem) {
        Matcher position = POSITION.matcher(reader.toString());
        Location where = position.find()
                ? new Location(file, Integer.parseInt(position.group(1)), Integer.parseInt(position.group(2)))
                : Location.of(file);
        return where.error("damaged case: " + problem, "Mend the file, or restore or delete it.");
    }

    private void expect(JsonToken token, String problem) {
        if (read(reader::peek) != token) {
            throw damaged(problem);
        }
    }

    private void step(Step step) {
        read(() -> {
            step.run();
            return true;
        });
    }

    private <T> T read(Read<T> read) {
        try {
            return read.run();
        } catch (EOFException e) {
            throw damaged("the file ends too soon");
        } catch (IOException e) {
            throw damaged("this is not valid JSON");
        }
    }
}
