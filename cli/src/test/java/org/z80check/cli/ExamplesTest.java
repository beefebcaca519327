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
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.spec.language.Catalogue;

/** Every routine under examples/ gets the verdict that verdicts.tsv lists, on both CPUs. */
@Tag("slow")
class ExamplesTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("z80check.root"), "examples");

    private record Example(String routine, String contract, String verdict, List<String> flags) {
        static Example of(String row) {
            List<String> cells = List.of(row.split("\t"));
            return new Example(
                    cells.get(0),
                    cells.get(1),
                    cells.get(2),
                    cells.size() > 3 ? List.of(cells.get(3).split(" ")) : List.of());
        }

        boolean isRight() {
            return verdict.equals("proved") || verdict.equals("passed");
        }
    }

    @TempDir
    Path folder;

    private static List<Example> examples() throws IOException {
        return Files.readAllLines(EXAMPLES.resolve("verdicts.tsv")).stream()
                .filter(row -> !row.startsWith("#"))
                .map(Example::of)
                .toList();
    }

    static Stream<Arguments> runs() throws IOException {
        return examples().stream().flatMap(each -> Stream.of(Arguments.of(each, "z80"), Arguments.of(each, "sm83")));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void getsItsVerdict(Example example, String cpu) throws IOException {
        JsonObject result = example.verdict().equals("proved")
                ? run(example, cpu, "prove", "--time", "600s", "--threads", "2")
                : run(example, cpu, "check", "--engine", "boundary");
        Set<String> found = new TreeSet<>();
        for (JsonElement finding : result.getAsJsonArray("findings")) {
            assertThat(finding.getAsJsonObject().get("kind").getAsString()).isEqualTo("wrong-result");
            found.add(finding.getAsJsonObject().getAsJsonArray("boundaries").asList().stream()
                    .map(JsonElement::getAsString)
                    .collect(Collectors.joining("+")));
        }
        assertThat(result.get("verdict").getAsString()).isEqualTo(example.isRight() ? example.verdict() : "failed");
        assertThat(String.join(" ", found)).isEqualTo(example.isRight() ? "" : example.verdict());
        for (List<String> row : published()
                .filter(cells -> cells.get(0).equals(example.routine()))
                .toList()) {
            if (example.verdict().equals("proved")) {
                JsonObject cycles = result.getAsJsonObject("cycles");
                int best = cpu.equals("z80") ? 2 : 4;
                assertThat(row.subList(best, best + 2))
                        .containsExactly(
                                cycles.get("min").getAsString(),
                                cycles.get("max").getAsString());
            }
        }
    }

    /** The rows of the manual's tables of cycles. */
    private static Stream<List<String>> published() throws IOException {
        return Files.readAllLines(EXAMPLES.resolveSibling("docs/collision-costs.md")).stream()
                .filter(row -> row.contains(".asm") && row.startsWith("|"))
                .map(row -> List.of(row.replaceAll("^\\| |`", "").split(" \\| ?")));
    }

    @Test
    void everyPublishedRowIsOfARoutineThatIsProvedHere() throws IOException {
        assertThat(published().map(row -> row.get(0)))
                .isNotEmpty()
                .isSubsetOf(examples().stream()
                        .filter(each -> each.verdict().equals("proved"))
                        .map(Example::routine)
                        .toList());
    }

    @Test
    void everyBuiltInContractHasARightRoutineAndAWrongOne() throws IOException {
        for (String name : Catalogue.names()) {
            assertThat(examples().stream()
                            .filter(each -> each.routine().startsWith(name + "/"))
                            .map(Example::isRight))
                    .as(name)
                    .contains(true, false);
        }
    }

    private JsonObject run(Example example, String cpu, String... command) throws IOException {
        Path json = folder.resolve("result.json");
        String contract = example.contract().contains("/")
                ? EXAMPLES.resolve(example.contract()).toString()
                : example.contract();
        List<String> args = new ArrayList<>(List.of(command));
        args.addAll(List.of(EXAMPLES.resolve(example.routine()).toString(), "--contract", contract, "--cpu", cpu));
        args.addAll(List.of(
                "--json", json.toString(), "--corpus", folder.resolve("corpus").toString()));
        args.addAll(example.flags());
        StringWriter text = new StringWriter();
        int exit = Main.run(
                new Console(new PrintWriter(text), new PrintWriter(text), false, false), args.toArray(String[]::new));
        assertThat(exit).as(text.toString()).isEqualTo(example.isRight() ? 0 : 1);
        JsonObject report = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
        Golden.EXAMPLES.check(
                String.join(
                        " ",
                        example.routine(),
                        example.contract(),
                        cpu,
                        example.flags().toString()),
                report,
                folder);
        return report.getAsJsonArray("results").get(0).getAsJsonObject();
    }
}
