package org.z80check.lsp.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** The words of the contract language, each with its form and its meaning. */
final class Glossary {
    /** Where a word can stand. */
    enum Use {
        STATEMENT,
        /** After the start of a statement. */
        CLAUSE,
        TYPE,
        FUNCTION
    }

    record Gloss(Use use, String word, String form, String meaning) {}

    static final ImmutableList<Gloss> ALL = Lists.immutable
            .fromStream(Uncheck.get(() -> IOUtils.toString(Glossary.class.getResource("glossary.txt"), UTF_8))
                    .lines())
            .collect(line -> Lists.immutable.of(line.split(" :: ", -1)))
            .collect(cells -> new Gloss(
                    Use.valueOf(cells.get(0)), cells.get(1).split("[ (]", -1)[0], cells.get(1), cells.get(2)));

    private Glossary() {}
}
