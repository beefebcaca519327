package org.z80check.junit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;
import org.z80check.api.Routine;
import org.z80check.api.UnusableInputException;
import org.z80check.api.internal.ConfiguredRoutine;
import org.z80check.api.internal.NamedInputs;
import org.z80check.corpus.Fit;
import org.z80check.corpus.Owner;
import org.z80check.corpus.Shelf;
import org.z80check.corpus.StoredCase;
import org.z80check.spec.binding.Binding;
import org.z80check.workflow.archive.StoredCases;

/**
 * JUnit 5 tests, for a {@code @TestFactory} to return. Each routine gets one for each stored case, and then one that
 * checks it in full. A stored case that does not apply is skipped with the reason, and a damaged one fails.
 */
public final class RoutineTests {

    private RoutineTests() {}

    /** Tests for these routines. */
    public static Stream<DynamicNode> of(Routine... routines) {
        return of(List.of(routines));
    }

    /** Tests for these routines, such as those of {@link Routine#inProject}. */
    public static Stream<DynamicNode> of(List<Routine> routines) {
        if (routines.isEmpty()) {
            throw new UnusableInputException("there is no routine to test", null);
        }
        return routines.stream()
                .map(routine ->
                        DynamicContainer.dynamicContainer(routine.toString(), tests((ConfiguredRoutine) routine)));
    }

    private static List<DynamicTest> tests(ConfiguredRoutine routine) {
        Owner owner;
        try {
            owner = routine.owner();
        } catch (UnusableInputException e) {
            // The other routines' tests still run.
            return List.of(DynamicTest.dynamicTest("can be read", () -> {
                throw e;
            }));
        }
        Shelf shelf = routine.archive().shelf(owner.name());
        List<DynamicTest> tests = new ArrayList<>();
        shelf.entries()
                .each(entry -> tests.add(test(entry.file(), () -> {
                    Assumptions.assumeTrue(
                            entry.stored().owner().isSame(owner),
                            () -> "it belongs to another contract of this name: "
                                    + entry.stored().owner().source());
                    replay(routine, entry.stored());
                })));
        routine.archive()
                .underFormerNames(owner)
                .each(entry -> tests.add(test(entry.file(), () -> replay(routine, entry.stored()))));
        shelf.unreadable()
                .each(problem -> tests.add(
                        test(Path.of(problem.location().file()), () -> Assertions.fail(problem.getMessage()))));
        tests.add(DynamicTest.dynamicTest(
                "keeps contract " + owner.name(), () -> RoutineAssertions.assertKeepsContract(routine)));
        return tests;
    }

    private static DynamicTest test(Path file, Executable body) {
        return DynamicTest.dynamicTest(String.valueOf(file.getFileName()), file.toUri(), body);
    }

    private static void replay(ConfiguredRoutine routine, StoredCase stored) {
        Fit fit =
                routine.loaded().fit(stored.valuesFor(routine.loaded().binding().contract()));
        if (fit instanceof Fit.Runs runs) {
            Binding binding = routine.loaded().binding();
            RoutineAssertions.assertKeepsContract(routine, NamedInputs.of(binding, runs.given()));
            StoredCases.withOtherGarbage(runs.given(), routine.seed())
                    .each(other -> RoutineAssertions.assertKeepsContract(routine, NamedInputs.of(binding, other)));
        } else {
            Assumptions.abort(
                    fit instanceof Fit.RuledOut out
                            ? out.requirement() + " rules it out"
                            : "it no longer fits: " + ((Fit.Misfit) fit).reason());
        }
    }
}
