package org.z80check.fuzz.jazzer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonParseException;
import com.google.gson.JsonSerializer;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.z80check.kernel.problem.Case;

/** Records that pass between a worker and its parent, each as a line of JSON. */
final class Wire {
    /** The JVM and Jazzer print lines of their own. */
    private static final String MARK = "z80check-message ";

    private static final Gson GSON = new GsonBuilder()
            .registerTypeAdapter(
                    Case.class, (JsonSerializer<Case>) (given, type, json) -> json.serialize(new Sent(given)))
            .registerTypeAdapter(Case.class, (JsonDeserializer<Case>) (sent, type, json) ->
                    json.<Sent>deserialize(sent, Sent.class).received())
            .create();

    /** No worker's case has pins. */
    private record Sent(String layout, List<Long> inputs, long seed) {
        Sent(Case given) {
            this(given.layout(), given.inputs().primitiveStream().boxed().toList(), given.seed());
        }

        Case received() {
            return new Case(layout, LongLists.immutable.withAll(inputs), seed, Case.NO_PINS);
        }
    }

    private Wire() {}

    static void send(Record message, OutputStream out) {
        new PrintStream(out, true, UTF_8).println(MARK + GSON.toJson(message));
    }

    /** Nothing, for another line, or for one that a dying process cut short. */
    static <T extends Record> Optional<T> parse(String line, Class<T> type) {
        try {
            return Optional.of(line)
                    .filter(text -> text.startsWith(MARK))
                    .map(text -> GSON.fromJson(text.substring(MARK.length()), type));
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }
}
