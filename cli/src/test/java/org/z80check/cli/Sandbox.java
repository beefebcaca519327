package org.z80check.cli;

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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs commands in this JVM, with an archive and a JSON report in a folder of the test's. */
record Sandbox(Path folder) {
    static final Path ROOT = Path.of(System.getProperty("z80check.root"));
    static final Path ROUTINES = ROOT.resolve("cli/src/test/resources/routines");
    static final String CORRECT =
            ROOT.resolve("examples/collision/saturating.asm").toString();

    record Run(int exit, String text, Optional<JsonObject> json) {
        JsonObject result() {
            return json.orElseThrow().getAsJsonArray("results").get(0).getAsJsonObject();
        }

        long cases() {
            return result().get("cases").getAsLong();
        }

        List<JsonObject> findings() {
            return result().getAsJsonArray("findings").asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .toList();
        }

        List<String> boundaries() {
            return findings().stream()
                    .map(finding -> finding.getAsJsonArray("boundaries").asList().stream()
                            .map(JsonElement::getAsString)
                            .collect(Collectors.joining("+")))
                    .toList();
        }
    }

    static String routine(String name) {
        return ROUTINES.resolve(name).toString();
    }

    Path archive() {
        return folder.resolve("archive");
    }

    String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    List<Path> cases() throws IOException {
        try (Stream<Path> all = Files.walk(archive())) {
            return all.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    Run run(String... words) throws IOException {
        Path json = folder.resolve("result.json");
        Files.deleteIfExists(json);
        List<String> args = new ArrayList<>(List.of(words));
        if (!args.contains("--corpus")) {
            args.addAll(List.of("--corpus", archive().toString()));
        }
        if (!words[0].equals("corpus")) {
            args.addAll(List.of("--json", json.toString()));
        }
        StringWriter text = new StringWriter();
        int exit = Main.run(
                new Console(new PrintWriter(text), new PrintWriter(text), false, false), args.toArray(String[]::new));
        return new Run(
                exit,
                text.toString(),
                Files.exists(json)
                        ? Optional.of(
                                JsonParser.parseString(Files.readString(json)).getAsJsonObject())
                        : Optional.empty());
    }
}
