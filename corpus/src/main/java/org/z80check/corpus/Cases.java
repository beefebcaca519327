package org.z80check.corpus;

import java.nio.file.Path;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.kernel.problem.Case;
import org.z80check.spec.binding.Binding;

/** One case that a user names, ready to run. Whatever is wrong with it is an {@link InputException}. */
public final class Cases {
    private Cases() {}

    /** Any stored case will do whose inputs fit, whichever contract it was stored for. */
    public static Case fromFile(Binding binding, Path file) {
        return new Fitter(binding).require(CaseReader.read(file).valuesFor(binding.contract()), Location.of(file));
    }

    /** See {@link TypedCase}. */
    public static Case fromWords(Binding binding, Iterable<String> words) {
        String typed = String.join(" ", words);
        return new Fitter(binding)
                .require(TypedCase.parse(binding, words), Location.of(typed.isEmpty() ? "the typical case" : typed));
    }
}
