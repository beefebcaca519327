package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.z80check.junit.RoutineAssertions.assertKeepsContract;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.z80check.api.Call;
import org.z80check.api.Inputs;
import org.z80check.api.Routine;
import org.z80check.junit.RoutineArbitraries;
import org.z80check.junit.RoutineFuzzer;
import org.z80check.junit.RoutineTests;

class CollisionTest {
    private static final Routine SATURATING = Routine.of(Path.of("asm/saturating.asm"));
    private static final Routine LAZY = Routine.of(Path.of("asm/lazy.asm")).cpu("sm83");
    private static final RoutineFuzzer FUZZER = RoutineFuzzer.of(LAZY);

    /** A test for each case in counterexamples/, and a full check, for each routine. */
    @TestFactory
    Stream<DynamicNode> routines() {
        return RoutineTests.of(SATURATING, LAZY);
    }

    @Test
    void boxesThatTouchCollide() {
        Inputs touching = SATURATING.inputs().with("p1.x", 16).with("widths[0]", 16);
        Call call = SATURATING.call(touching);
        assertEquals(1, call.get("hit"));
        assertEquals(0, SATURATING.call(touching.with("p1.x", 17)).register("a"));
    }

    @Property(seed = "1")
    void theVariantsAgree(@ForAll("cases") Inputs inputs) {
        assertEquals(SATURATING.call(inputs).get("hit"), LAZY.call(inputs).get("hit"));
    }

    @Provide
    Arbitrary<Inputs> cases() {
        return RoutineArbitraries.inputs(SATURATING);
    }

    /** It fuzzes with JAZZER_FUZZ=1 in the environment. Otherwise it replays the inputs that have failed before. */
    @FuzzTest(maxDuration = "5s")
    void lazyKeepsItsContract(byte[] data) {
        assertKeepsContract(LAZY, FUZZER.inputs(data));
    }
}
