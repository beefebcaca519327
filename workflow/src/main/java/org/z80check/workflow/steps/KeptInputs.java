package org.z80check.workflow.steps;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.corpus.Archive;
import org.z80check.corpus.CoverageInputs;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.jazzer.Guide;
import org.z80check.fuzz.jazzer.InputCodec;
import org.z80check.fuzz.jazzer.Novelty;
import org.z80check.fuzz.jazzer.Workspace;
import org.z80check.spec.result.Remarks;

/** The inputs that have added coverage of one routine, which the archive keeps apart from its counterexamples. */
public final class KeptInputs {
    private final Sampler sampler;
    private final Optional<CoverageInputs> kept;
    private final Set<String> problems = new LinkedHashSet<>();
    private int resumed;
    private int added;

    public KeptInputs(Sampler sampler, String routine, Optional<Path> corpus) {
        this.sampler = sampler;
        String digest = DigestUtils.sha256Hex(routine + "\n" + new InputCodec(sampler.space()).shape());
        // The digest comes first, since a long name is cut short.
        kept = corpus.map(
                root -> new Archive(root).coverage(sampler.problem().name(), digest.substring(0, 8) + "-" + routine));
    }

    /** The files that add nothing to those before them, for the routine as it is now. */
    public ImmutableList<Path> redundant() {
        Novelty novelty = new Novelty();
        Guide guide = new Guide(sampler);
        return kept.map(CoverageInputs::files).orElse(Lists.immutable.empty()).select(file -> {
            CoverageInputs.read(file).map(guide::decode).ifPresent(given -> guide.explore(given, novelty));
            return !novelty.take();
        });
    }

    void resume(Workspace workspace) throws IOException {
        try {
            for (Path file : kept.map(CoverageInputs::files).orElse(Lists.immutable.empty())) {
                Optional<byte[]> input = CoverageInputs.read(file);
                if (input.isPresent()) {
                    Files.write(workspace.inputs().resolve(file.getFileName()), input.get());
                    resumed++;
                }
            }
        } catch (InputException e) {
            problems.add(e.sentence());
        }
    }

    void save(Workspace workspace) {
        try {
            added += kept.map(inputs -> inputs.addAll(new CoverageInputs(workspace.inputs())))
                    .orElse(0);
        } catch (InputException e) {
            problems.add(e.sentence());
        }
    }

    Remarks remarks() {
        MutableList<String> notes = Lists.mutable.withAll(problems);
        if (resumed + added > 0) {
            notes.add("Jazzer " + (resumed == 0 ? "" : "resumed from " + resumed + " coverage inputs and ") + "kept "
                    + added + (resumed == 0 ? " coverage inputs" : " more") + " in "
                    + kept.orElseThrow().folder() + ".");
        }
        return new Remarks(notes.toImmutable(), Lists.immutable.empty());
    }
}
