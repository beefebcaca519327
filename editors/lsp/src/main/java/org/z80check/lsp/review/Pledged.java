package org.z80check.lsp.review;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.kernel.problem.Harness;
import org.z80check.lsp.text.Buffers;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.language.ContractFiles;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Programs;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.watch.Dependencies;

/**
 * A routine with a contract, as far as it has been checked.
 *
 * @param label that of its entry
 * @param files what its state depends on
 */
public record Pledged(
        Listed listed, Optional<Program> program, Optional<String> label, ImmutableSet<Path> files, State state) {

    private static final Pattern ENTRY = Pattern.compile("\\s*+entry\\s++\"?([^\\s\"/]++)");

    /** How far it has got. */
    public sealed interface State {}

    /** Its check has yet to end. */
    public record Pending(Binding binding, ImmutableList<Location> lastReach) implements State {}

    /** It cannot be checked. */
    public record Unusable(InputException problem) implements State {}

    /** It has a verdict. */
    public record Appraised(Appraisal appraisal) implements State {}

    /** Reads it afresh. {@code last} is the same routine before the edit. */
    static Pledged read(Listed listed, Buffers buffers, Programs programs, Optional<Pledged> last) {
        Job job = buffers.edited(listed.job());
        try {
            return Crashes.asErrors(listed.line(), () -> {
                Binding binding = job.bind(programs);
                Harness usual = binding.problem().usual();
                Optional<Program> program = Optional.of(binding.programAsRead());
                return new Pledged(
                        listed,
                        program,
                        Optional.of(usual.listing().line(usual.entry()).label()),
                        Dependencies.of(
                                job,
                                program.get(),
                                listed.corpus(),
                                binding.contract().name()),
                        new Pending(binding, last.map(Pledged::reach).orElseGet(Lists.immutable::empty)));
            });
        } catch (InputException e) {
            Optional<Program> program = programOf(job, programs);
            return new Pledged(
                    listed,
                    program,
                    writtenEntry(job),
                    Dependencies.ofUnusable(
                            job, program, e, last.map(Pledged::files).orElseGet(Sets.immutable::empty)),
                    new Unusable(e));
        }
    }

    Pledged check(Binding binding, Settings settings) {
        try {
            return with(new Appraised(Crashes.asErrors(
                    listed.line(), () -> Appraisal.of(Workflows.preview(listed.job(), binding, settings), home()))));
        } catch (InputException e) {
            return with(new Unusable(e));
        }
    }

    /** Whether it still holds after some files have changed. What an unusable routine would have read is not known. */
    boolean survives(SetIterable<Path> changed) {
        return !files.containsAnyIterable(changed) && (program.isPresent() || changed.isEmpty());
    }

    /** Its label, or else its line in the project file. */
    public Location home() {
        return definition().orElse(listed.line());
    }

    Optional<Location> definition() {
        return program.flatMap(known -> label.map(known.definitions()::get));
    }

    public Optional<Appraisal> appraisal() {
        return state instanceof Appraised done ? Optional.of(done.appraisal()) : Optional.empty();
    }

    public boolean isPending() {
        return state instanceof Pending;
    }

    /** Its program may then have been read without the contract's constants and CPU. */
    boolean hasFaultyContract() {
        return state instanceof Unusable unusable
                && unusable.problem().location().file().endsWith(".contract");
    }

    /** Its verdict, or what stands in for one. */
    public String word() {
        return appraisal().map(done -> done.verdict().label()).orElse(isPending() ? "checking" : "not checked");
    }

    ImmutableList<Mark> marks() {
        return state instanceof Unusable unusable
                ? Lists.immutable.of(Mark.of(unusable.problem(), home()))
                : appraisal().map(Appraisal::marks).orElseGet(Lists.immutable::empty);
    }

    ImmutableList<Location> reach() {
        return state instanceof Pending pending
                ? pending.lastReach()
                : appraisal().map(Appraisal::reach).orElseGet(Lists.immutable::empty);
    }

    /** A routine whose contract has a fault must not look as if it had none. */
    private static Optional<String> writtenEntry(Job job) {
        return job.contract()
                .entry()
                .or(() -> ContractFiles.of(
                                job.contract().contract(), job.reading().companions())
                        .texts()
                        .flatCollect(SourceFile::lines)
                        .collect(ENTRY::matcher)
                        .detectOptional(Matcher::lookingAt)
                        .map(found -> found.group(1)));
    }

    static Optional<Program> programOf(Job job, Programs programs) {
        try {
            return Optional.of(Crashes.asErrors(Location.of(job.file()), () -> programs.withoutContract(job)));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private Pledged with(State other) {
        return new Pledged(listed, program, label, files, other);
    }
}
