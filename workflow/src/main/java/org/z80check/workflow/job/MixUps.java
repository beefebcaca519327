package org.z80check.workflow.job;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.spec.language.Catalogue;

/** Recognises errors whose real cause is the command line: no contract, or a file given in the other's place. */
public final class MixUps {
    private static final int LARGEST = 256 * 1024;
    private static final Pattern CONTRACT = Pattern.compile("(?:\\s++|//.*+)*+contract[ \\t]+[A-Za-z_]");

    private MixUps() {}

    public static InputException explain(Job job, InputException problem) {
        String routine = job.file().toString();
        String contract = job.contract().contract();
        boolean contractIsRoutine = !contract.endsWith(".contract")
                && !Catalogue.names().contains(contract)
                && new File(contract).isFile()
                && !holdsContract(Path.of(contract));
        if (holdsContract(job.file())) {
            return Location.of(routine)
                    .error(
                            contractIsRoutine
                                    ? "this is a contract and " + contract + " is a routine: the two are swapped"
                                    : "this is a contract, not a routine",
                            "The routine comes first: `" + (contractIsRoutine ? contract : "ROUTINE") + " --contract "
                                    + routine + "`.");
        }
        if (contractIsRoutine && problem.location().file().equals(contract)) {
            return problem.location()
                    .error(
                            "this is no contract: " + problem.problem(),
                            "If it is a routine, `z80check init " + contract + "` writes a contract for it.");
        }
        if (contract.equals(Job.DEFAULT_CONTRACT) && problem.location().file().equals(contract + ".contract")) {
            return Location.of(routine)
                    .error(
                            "it has no contract of its own, and the default one, `" + contract + "`, does not fit: "
                                    + problem.problem(),
                            "`z80check init " + job.words().makeString(" ")
                                    + "` writes one, and --contract names one.\n  For a collision routine: "
                                    + problem.advice());
        }
        return problem;
    }

    private static boolean holdsContract(Path file) {
        try {
            return Files.isRegularFile(file)
                    && CONTRACT.matcher(UserFiles.text(file, LARGEST, "a contract"))
                            .lookingAt();
        } catch (InputException e) {
            return false;
        }
    }
}
