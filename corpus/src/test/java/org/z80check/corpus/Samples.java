package org.z80check.corpus;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.kernel.problem.NamedValue;

final class Samples {
    /** Format 1 as it was released. It must stay readable, so this text never changes. */
    static final String RELEASED = """
            {
              "format": 1,
              "contract": {
                "name": "collision",
                "source": "built-in",
                "outline": "0123abcd"
              },
              "inputs": {
                "p1.x": 8,
                "dy": -3
              },
              "layout": "page-1 the tables",
              "garbage": {
                "flag.c": 1
              },
              "garbageSeed": "-9007199254740993",
              "found": {
                "routine": "draft.asm",
                "cpu": "sm83",
                "options": [
                  "edges=inclusive"
                ],
                "kind": "wrong-result",
                "boundaries": [
                  "touching-edges"
                ],
                "summary": "expected hit (A) = 1, got 0"
              }
            }
            """;

    private Samples() {}

    static StoredCase numbered(long number) {
        return numbered(new Owner("sum", "../sum.contract", "00000001"), number);
    }

    static StoredCase numbered(Owner owner, long number) {
        return new StoredCase(
                owner,
                new NamedCase(Lists.immutable.of(new NamedValue("x", number)), "usual", 0, Lists.immutable.empty()),
                new StoredPlaces(Lists.immutable.empty()),
                Optional.empty());
    }

    static List<String> java(Class<?> main, String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-Djdk.attach.allowAttachSelf=true",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(args));
        return command;
    }
}
