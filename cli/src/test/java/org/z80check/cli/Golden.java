package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * JSON reports as they were recorded, a line for each run. They show any change of behaviour, right or wrong. After one
 * that is meant, {@code -Dz80check.record} writes them afresh.
 */
enum Golden {
    EXAMPLES,
    VERDICTS;

    private final Path file = Path.of("src/test/resources/golden", name().toLowerCase(Locale.ROOT) + ".tsv");

    /** {@code scratch} is the run's temporary folder. */
    synchronized void check(String run, JsonObject report, Path scratch) throws IOException {
        Map<String, String> recorded = new TreeMap<>();
        Files.readAllLines(file).stream()
                .map(line -> line.split("\t"))
                .forEach(cells -> recorded.put(cells[0], cells[1]));
        JsonObject portable = JsonParser.parseString(report.toString()
                        .replace("\\\\", "/")
                        .replace(slashed(scratch) + "/", "")
                        .replace(slashed(Path.of(System.getProperty("z80check.root"))) + "/", ""))
                .getAsJsonObject();
        portable.getAsJsonArray("results")
                .forEach(result ->
                        result.getAsJsonObject().getAsJsonArray("findings").forEach(Golden::shorten));
        if (System.getProperty("z80check.record") == null) {
            assertThat(portable.toString()).as(run).isEqualTo(recorded.get(run));
        } else {
            recorded.put(run, portable.toString());
            Files.write(
                    file,
                    recorded.entrySet().stream()
                            .map(each -> each.getKey() + "\t" + each.getValue())
                            .toList());
        }
    }

    /** Traces would be most of the file. A stored case's name has a digest of its contract's path. */
    private static void shorten(JsonElement element) {
        JsonObject finding = element.getAsJsonObject();
        finding.addProperty(
                "trace",
                Integer.toHexString(String.valueOf(finding.get("trace")).hashCode()));
        finding.addProperty("stored", finding.has("stored"));
    }

    private static String slashed(Path path) {
        return path.toString().replace('\\', '/');
    }
}
