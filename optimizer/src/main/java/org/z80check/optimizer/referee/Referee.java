package org.z80check.optimizer.referee;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.program.ForwardingProgram;
import org.z80check.emulator.program.Program;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.lift.Original;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.sift.Occasion;
import org.z80check.optimizer.text.Rendition;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.link.AssembledProgram;

/** Says what the original does, and whether a variant will do in its place. */
public interface Referee extends Original.Setting {
    /** The original's. */
    Expense expense();

    /** Calls that take the original longest, where a proof has found them. */
    default ImmutableList<Occasion> extremes() {
        return Lists.immutable.empty();
    }

    /** It assembles the variant afresh. Any thread may ask, but the occasions in its answer are for the one that runs the others. */
    Ruling judge(Rendition text, Code code, Stop stop);

    /** What every proof assumes, each as a phrase. */
    ImmutableList<String> restsOn();

    /** Nothing, unless more of a variant's program is missing than of the original's. */
    static Optional<Ruling> misfit(Program variant, Program original) {
        ImmutableList<String> known = original.setAside().collect(InputException::problem);
        return Optional.of(variant.setAside())
                .filter(lines -> lines.size() > known.size())
                .map(lines -> lines.detectIfNone(line -> !known.contains(line.problem()), lines::getLast)
                        .problem())
                .or(() -> variant.undefinedNames()
                        .newWithoutAll(original.undefinedNames())
                        .toSortedList()
                        .getFirstOptional()
                        .map(name -> name + " would not be defined"))
                .map(Ruling.Misfit::new);
    }

    static Optional<Grammar> grammar(Program program) {
        return program instanceof ForwardingProgram outer
                ? grammar(outer.inner())
                : program instanceof AssembledProgram source ? Optional.of(source.grammar()) : Optional.empty();
    }
}
