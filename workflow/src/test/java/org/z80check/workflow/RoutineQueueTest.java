package org.z80check.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

class RoutineQueueTest {

    private static final String CONTRACT =
            "entry routine\ninput x: u8 in a\noutput y: u8 in a\nclobbers f\nexpect y = x\n";

    @TempDir
    Path folder;

    @Test
    void routinesRunAtOnceAndComeInOrder() throws IOException {
        CyclicBarrier both = new CyclicBarrier(2);
        Workflow meeting = (job, binding, settings) -> {
            Failable.run(() -> both.await(1, TimeUnit.MINUTES));
            return Workflows.check(job, binding, settings);
        };

        try (RoutineQueue queue = new RoutineQueue(
                Lists.immutable.of(task("one", "a", "inc a"), task("two", "b", "nop")), Job::bind, meeting, true)) {
            assertThat(Stream.of(0, 1).map(i -> queue.result(i).verdict()))
                    .containsExactly(Verdict.FAILED, Verdict.PROVED);
        }
    }

    @Test
    void aVariantStillReplaysWhatASlowerOneBeforeItStores() throws IOException {
        CompletableFuture<Void> secondHasStarted = new CompletableFuture<>();
        Workflow slowFirst = (job, binding, settings) -> {
            if (job.name().endsWith("one.asm")) {
                secondHasStarted.join();
                return Workflows.check(job, binding, settings);
            }
            return Workflows.check(job, binding, settings.inCompany(settings.progress(), () -> {
                secondHasStarted.complete(null);
                settings.beforeStoring().run();
            }));
        };
        RoutineQueue.Task right = task("two", "same", "nop");
        long alone = Workflows.check(right.job(), right.job().bind(), right.settings())
                .cases();

        try (RoutineQueue queue =
                new RoutineQueue(Lists.immutable.of(task("one", "same", "inc a"), right), Job::bind, slowFirst, true)) {
            assertThat(queue.result(0).findings().size()).isOne();
            assertThat(queue.result(1).cases()).isEqualTo(alone + 1);
        }
    }

    @Test
    void aRoutineThatCannotBeReadHoldsNoOtherUp() throws IOException {
        ImmutableList<RoutineQueue.Task> tasks =
                Lists.immutable.of(task("one", "same", "nop"), task("two", "same", "nop"));
        Files.delete(tasks.getFirst().job().file());

        try (RoutineQueue queue = new RoutineQueue(tasks, Job::bind, Workflows::check, true)) {
            assertThatThrownBy(() -> queue.result(0)).isInstanceOf(InputException.class);
            assertThat(queue.result(1).verdict()).isEqualTo(Verdict.PROVED);
        }
    }

    private RoutineQueue.Task task(String name, String contract, String instruction) throws IOException {
        Path file = Files.writeString(folder.resolve(contract + ".contract"), "contract " + contract + "\n" + CONTRACT);
        return new RoutineQueue.Task(
                Job.of(
                        Files.writeString(folder.resolve(name + ".asm"), "routine: " + instruction + "\n ret\n"),
                        ContractRequest.of(file.toString())),
                new Settings(
                        Optional.empty(),
                        1,
                        OptionalLong.empty(),
                        Optional.empty(),
                        2,
                        Optional.of(folder.resolve("archive")),
                        Stop.onRequest(),
                        each -> {}));
    }
}
