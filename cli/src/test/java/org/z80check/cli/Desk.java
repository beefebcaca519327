package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of a user's files, and the command run on them in this process. */
record Desk(Path folder) {
    private static final Set<String> SEARCHES = Set.of("check", "prove", "compare");

    /** How a command ended. */
    record Ended(int exitCode, String out, String err, JsonObject json) {
        JsonObject result() {
            assertThat(json.getAsJsonArray("results")).as(err).isNotEmpty();
            return json.getAsJsonArray("results").get(0).getAsJsonObject();
        }

        List<JsonObject> findings() {
            return result().getAsJsonArray("findings").asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .toList();
        }

        /** The verdict, or each kind of finding with its boundaries, as in {@code wrong-result:page-crossing}. */
        String outcome() {
            if (exitCode == Main.UNUSABLE_INPUT || !json.has("results")) {
                return err;
            }
            return findings().isEmpty()
                    ? result().get("verdict").getAsString()
                    : findings().stream()
                            .map(finding -> Stream.concat(
                                            Stream.of(finding.get("kind")),
                                            finding.getAsJsonArray("boundaries").asList().stream())
                                    .map(JsonElement::getAsString)
                                    .collect(Collectors.joining(":")))
                            .distinct()
                            .sorted()
                            .collect(Collectors.joining(" "));
        }
    }

    static String example(String name) {
        return Path.of(System.getProperty("z80check.root"), "examples", name).toString();
    }

    String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** A routine called {@code routine}, and its contract, each written with {@code ;;} between lines. */
    List<String> routine(String contract, String source) throws IOException {
        String assembly = Stream.of((source.contains("routine:") ? source : "routine:;;" + source).split(";;"))
                .map(String::strip)
                .map(line -> line.matches("\\w+:.*|\\w+ equ .*") ? line : "    " + line)
                .collect(Collectors.joining("\n"));
        return List.of(
                write("routine.asm", assembly),
                "--contract",
                write("routine.contract", ("contract sample;;entry routine;;" + contract).replace(";;", "\n")));
    }

    Ended run(String command, List<String> arguments, String... more) throws IOException {
        Path report = folder.resolve("report.json");
        Files.deleteIfExists(report);
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(arguments);
        words.addAll(List.of(more));
        if (SEARCHES.contains(command)) {
            words.addAll(List.of(
                    "--json",
                    report.toString(),
                    "--corpus",
                    Files.createTempDirectory(folder, "archive").toString()));
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(
                new Console(new PrintWriter(out), new PrintWriter(err), false, false), words.toArray(String[]::new));
        return new Ended(
                exitCode,
                out.toString(),
                err.toString(),
                Files.exists(report)
                        ? JsonParser.parseString(Files.readString(report)).getAsJsonObject()
                        : new JsonObject());
    }
}
