package org.z80check.workflow;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.Effort;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Verdict;
import org.z80check.optimizer.Optimizer;
import org.z80check.optimizer.referee.ContractReferee;
import org.z80check.optimizer.referee.DiffReferee;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.Result;
import org.z80check.workflow.builds.Builds;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.steps.Engines;

/** The steps of {@code optimize} with one routine. Unless it {@code hasContract}, a variant must be equivalent to the original. */
public record Optimizing(
        Job job,
        boolean hasContract,
        Goal goal,
        boolean undocumented,
        boolean strict,
        Settings settings,
        Stop clock,
        Consumer<Expense> progress) {
    /** If the original breaks its contract, {@code failure} says how. */
    public record Optimized(Optimization optimization, Optional<Result> failure) {}

    /** The {@code reader} is told of each program that has been read. */
    public Optimized run(Consumer<Program> reader) {
        long started = System.nanoTime();
        Optional<Program> bare =
                hasContract ? Optional.empty() : Optional.of(Builds.load(job)).filter(this::isOnItsOwn);
        if (bare.isEmpty()) {
            Binding binding = job.bind();
            reader.accept(binding.program());
            return underContract(binding);
        }
        Program program = bare.get();
        reader.accept(program);
        DiffReferee referee = new DiffReferee(
                program, job.contract().entry(), strict, text -> assemble(text, program), effort(clock));
        Duration firstProof = Duration.ofNanos(System.nanoTime() - started);
        return new Optimized(
                new Optimizer(referee, request(referee.name(), Optional.empty()), effort(settings.stop()))
                        .run(() -> Optional.of(firstProof))
                        .orElseThrow(),
                Optional.empty());
    }

    /** A file with the default contract's entry has that contract, as in a check, unless a routine is named. */
    private boolean isOnItsOwn(Program program) {
        return job.contract().entry().isPresent()
                || program.link(Placement.anywhere(program))
                        .symbols()
                        .find(Job.DEFAULT_CONTRACT)
                        .isEmpty();
    }

    private Optimized underContract(Binding binding) {
        if (!binding.contract().statesResult()) {
            throw binding.contract()
                    .location()
                    .error(
                            "this contract states no result, so a bare `ret` would keep it",
                            "Add an `expect`. Or keep all that the routine does, with `z80check optimize FILE:LABEL`.");
        }
        long started = System.nanoTime();
        Settings first = new Settings(
                Optional.empty(),
                settings.seed(),
                OptionalLong.empty(),
                Optional.empty(),
                settings.threads(),
                settings.corpus(),
                clock,
                settings.progress());
        CompletableFuture<Result> proof =
                CompletableFuture.supplyAsync(() -> Workflows.prove(job, binding, first), Threads.POOL);
        CompletableFuture<Duration> time = proof.thenApply(unused -> Duration.ofNanos(System.nanoTime() - started));
        Bound bound = new Bound(this, binding, proof);
        ContractReferee referee =
                new ContractReferee(Engines.sampler(binding.problem(), clock), bound, effort(settings.stop()));
        Optional<Optimization> found = new Optimizer(
                        referee, request(job.name(), Optional.of(binding.contract())), effort(settings.stop()))
                .run(() -> Optional.of(Threads.await(time))
                        .filter(unused -> bound.original().verdict() == Verdict.PROVED));
        return found.map(done -> new Optimized(done, Optional.empty()))
                .orElseGet(() -> unproved(binding, bound.original()));
    }

    private Optimized unproved(Binding binding, Result result) {
        boolean failed = result.verdict() == Verdict.FAILED;
        return new Optimized(
                new Optimization(
                        job.name(),
                        Optimization.fileOf(binding.problem().usual()),
                        binding.program().cpu(),
                        Optional.of(binding.contract().name()),
                        goal,
                        settings.seed(),
                        failed ? Optimization.Status.FAILED : Optimization.Status.UNPROVED,
                        failed ? "it breaks its contract" : "the original cannot be proved: " + result.grounds(),
                        Optional.empty(),
                        Lists.immutable.empty(),
                        Lists.immutable.empty(),
                        result.remarks().notes(),
                        0,
                        settings.stop().isDue()),
                Optional.of(result).filter(unused -> failed));
    }

    private record Bound(Optimizing run, Binding binding, CompletableFuture<Result> proof)
            implements ContractReferee.Pledge {
        @Override
        public Problem bind(Rendition text) {
            return (text instanceof Rendition.Edit edit
                            ? run.edited(edit).bind()
                            : new Binding(binding.contract(), run.assemble(text, binding.program())))
                    .problem();
        }

        @Override
        public OptionalInt sizeLimit() {
            return binding.contract().limits().size();
        }

        @Override
        public int bytes() {
            return original().coverage().bytes();
        }

        @Override
        public Optional<Costs> exactCosts() {
            return original().costs().filter(Costs::exact);
        }

        @Override
        public ImmutableList<String> restsOn() {
            return original().restsOn();
        }

        Result original() {
            return Threads.await(proof);
        }
    }

    private Program assemble(Rendition text, Program original) {
        return text instanceof Rendition.Edit edit
                ? Builds.load(edited(edit))
                : ((Rendition.Paste) text).patch().apply(original);
    }

    private Job edited(Rendition.Edit edit) {
        return job.with(job.reading().companions().withEdit(Path.of(edit.file().name()), edit.text()));
    }

    private Optimizer.Request request(String name, Optional<Contract> contract) {
        return new Optimizer.Request(
                name,
                contract.map(Contract::name),
                goal,
                undocumented,
                contract.map(each -> each.limits().size()).orElse(OptionalInt.empty()),
                clock,
                progress);
    }

    private Effort effort(Stop stop) {
        return new Effort(stop, settings.seed(), settings.cases(), settings.time(), settings.threads(), headway -> {});
    }
}
