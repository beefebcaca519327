package org.z80check.optimizer.search;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Confines;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Traffic;
import org.z80check.optimizer.sift.Score;
import org.z80check.optimizer.sift.Sieve;

/** Makes a candidate easier to read, at no cost. A search has no reason to prefer {@code add} to an {@code adc} whose carry is always clear. */
public record Plainer(Sieve sieve, Confines confines) {
    public Candidate of(Candidate found) {
        return withPlainOpcodes(inOldOrder(found));
    }

    /** An instruction goes back above those that it came before, for the sake of a short diff. */
    private Candidate inOldOrder(Candidate found) {
        Candidate best = found;
        for (int i = 1; i < found.code().size(); i++) {
            Code code = best.code();
            int origin = code.get(i).origin();
            int above = origin == Line.FRESH
                    ? -1
                    : code.slice(0, i)
                            .lines()
                            .detectIndex(line -> line.origin() > origin && line instanceof Instruction);
            if (above >= 0) {
                Score before = best.score();
                best = Stream.of(code.move(i, i + 1, above), code.move(above, above + 1, i))
                        .flatMap(moved -> confines
                                .admit(moved)
                                .filter(moved::equals)
                                .flatMap(sieve::confirm)
                                .filter(before::equals)
                                .map(score -> new Candidate(moved, score))
                                .stream())
                        .findFirst()
                        .orElse(best);
            }
        }
        return best;
    }

    private Candidate withPlainOpcodes(Candidate found) {
        Candidate best = found;
        for (int i = 0; i < found.code().size(); i++) {
            if (found.code().get(i) instanceof Instruction made
                    && !confines.original().lines().contains(made)
                    && made.is(Opcode.Control.ONWARD)) {
                for (Opcode other : confines.repertoire()
                        .relatives(made.opcode())
                        .select(each -> isPlainer(each, made.opcode()))
                        .toSortedListBy(Plainer::oddness)) {
                    Code code = best.code().with(i, made.withOpcode(other));
                    Optional<Score> score = sieve.confirm(code);
                    if (score.isPresent()) {
                        best = new Candidate(code, score.get());
                        break;
                    }
                }
            }
        }
        return best;
    }

    private static boolean isPlainer(Opcode one, Opcode other) {
        return one.size() == other.size()
                && one.cycles() == other.cycles()
                && one.values().equals(other.values())
                && one.control() == other.control()
                && oddness(one) < oddness(other);
    }

    /** What it involves, with the idioms first among equals. */
    private static int oddness(Opcode opcode) {
        boolean isIdiom = List.of("xor a", "and a", "add a,a").contains(opcode.toString())
                || opcode.form().is("srl")
                || opcode.form().is("sla");
        return 2
                        * (Long.bitCount(opcode.traffic().uses())
                                + Long.bitCount(opcode.traffic().changes() & ~Traffic.FLAGS))
                - (isIdiom ? 1 : 0);
    }
}
