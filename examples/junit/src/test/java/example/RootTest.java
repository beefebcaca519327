package example;

import static org.z80check.junit.RoutineAssertions.assertKeepsContract;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.z80check.api.Routine;

class RootTest {
    @Test
    void agreesWithTheJavaModel() {
        assertKeepsContract(Routine.of(Path.of("asm/root.asm"))
                .contract("asm/root.contract")
                .model("side", in -> (long) Math.sqrt(in.get("square"))));
    }
}
