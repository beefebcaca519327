package org.z80check.lsp.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.z80check.base.InputException;
import org.z80check.spec.language.syntax.Parser;

class GlossaryTest {
    @Test
    void itHasEveryStatementThatTheParserKnows() {
        String advice = catchThrowableOfType(
                        InputException.class, () -> Parser.document("test", "contract test\nzzzzzzzzzz"))
                .advice();
        assertThat(words(Glossary.Use.STATEMENT))
                .containsExactlyInAnyOrder(advice.replace("Use one of:", "contract,")
                        .replace(".", "")
                        .split(", "));
    }

    @Test
    void itHasEveryFunctionInTheManual() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("z80check.root"), "docs/language.md"));
        List<String> functions = Pattern.compile("(?m)(?:^\\| |`, )`(\\w+)\\(")
                .matcher(manual)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(words(Glossary.Use.FUNCTION)).isSubsetOf(functions);
        assertThat(words(Glossary.Use.FUNCTION).newWithAll(words(Glossary.Use.TYPE)))
                .containsAll(functions);
    }

    private static ImmutableList<String> words(Glossary.Use use) {
        return Glossary.ALL.collectIf(gloss -> gloss.use() == use, Glossary.Gloss::word);
    }
}
