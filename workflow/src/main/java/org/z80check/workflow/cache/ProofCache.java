package org.z80check.workflow.cache;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Proof;

/** One problem's dealings with a project's cache. */
public final class ProofCache {

    private final Problem problem;
    private final CacheFolder folder;
    private final String key;

    /** Only a run with the same {@code words} finds what this one keeps. The problem has no external model. */
    public ProofCache(Path folder, Problem problem, ImmutableList<String> words) {
        this.problem = problem;
        this.folder = new CacheFolder(folder);
        key = Fingerprints.ofRules(problem, words.newWith(ToolBuild.NAME));
    }

    public Optional<KeptProof> find() {
        return folder.find(
                key,
                bytes -> Optional.of(KeptProof.of(bytes, problem.program().cpu()))
                        .filter(kept -> kept.program()
                                .equals(Fingerprints.ofProgram(
                                        problem, kept.proof().consulted()))));
    }

    /** The proof is that every rule holds. {@code drawn} is how many of the tally's cases were no stored ones. */
    public void keep(Proof proof, Tally tally, long drawn, ImmutableList<Edge> taken) throws IOException {
        Optional<Costs> costs = proof.costsWithMean(tally).or(tally::costs);
        KeptProof kept = new KeptProof(
                proof, Fingerprints.ofProgram(problem, proof.consulted()), costs, drawn, tally.reached(), taken);
        folder.add(key, kept.bytes(problem.program().cpu()));
    }
}
