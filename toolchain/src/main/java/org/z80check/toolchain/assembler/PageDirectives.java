package org.z80check.toolchain.assembler;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** sjasmplus's {@code device}, {@code slot}, {@code page} and {@code mmu}. A page that is not known yet is no error. */
record PageDirectives(Assembly assembly) {
    private static final Pattern OPTION = Pattern.compile("(?i)(?<=[\\s)])[ewn]$");

    void device(AsmStatement statement) {
        if (pages().wraps()) {
            throw statement
                    .unsupported("a device after a slot that goes on in the next page")
                    .fatal();
        }
        pages().use(statement.operands().firstItem().lower());
    }

    void execute(AsmStatement statement) {
        switch (StringUtils.stripStart(statement.word().lower(), ".")) {
            case "slot" -> pages().choose(pages().slot(known(statement.operands())));
            case "mmu" -> map(statement);
            default -> mapChosen(statement.operands());
        }
    }

    void mapChosen(Snippet page) {
        pages().mapChosen(known(page));
    }

    /** For a line that was set aside. Where slots wrap, it decides addresses up to the end of the source. */
    void spoil(AsmStatement statement, InputException cause) {
        boolean maps = statement.is(Directive.PAGE) && statement.word().lower().endsWith("mmu");
        if (wraps(statement) || (pages().wraps() && (maps || statement.is(Directive.DEVICE)))) {
            throw cause.fatal();
        }
        if (statement.is(Directive.DEVICE)) {
            pages().use(Pages.NO_DEVICE);
        }
        pages().forget();
    }

    /** One slot and perhaps an option, or the first and the last; then a page, and perhaps an origin. */
    private void map(AsmStatement statement) {
        ImmutableList<Snippet> items = assembly.operands(statement, 2, 3);
        String[] slots = StringUtils.split(OPTION.matcher(items.get(0).text()).replaceFirst(""));
        int first = slots.length == 0 || slots.length > 2
                ? Pages.UNKNOWN
                : slot(items.get(0).withText(slots[0]));
        int last = slots.length == 2 && Snippet.isNamePart(slots[1].charAt(0))
                ? slot(items.get(0).withText(slots[1]))
                : slots.length == 1 ? first : Pages.UNKNOWN;
        if (first != Pages.UNKNOWN && last >= first) {
            pages().map(first, last, known(items.get(1)), wraps(statement));
        } else {
            spoil(
                    statement,
                    statement.unsupported(
                            "a slot that goes on in the next page, in a device or slot that is not known"));
        }
        if (items.size() > 2 && !pages().hasDevice()) {
            throw statement.unsupported("an origin in `mmu` with no `device` above it");
        } else if (items.size() > 2) {
            assembly.output().leave(Home.fixed(assembly.address(items.get(2))));
        }
    }

    private static boolean wraps(AsmStatement statement) {
        return statement.is(Directive.PAGE)
                && OPTION.matcher(statement.operands().firstItem().lower())
                        .results()
                        .anyMatch(option -> option.group().equals("n"));
    }

    private int slot(Snippet text) {
        return pages().slot(known(text));
    }

    private int known(Snippet text) {
        try {
            AsmValue value = assembly.values().read(text);
            return assembly.names().isKnown(value)
                    ? Math.max(Pages.UNKNOWN, (int) assembly.names().number(value))
                    : Pages.UNKNOWN;
        } catch (InputException e) {
            if (e.isFatal()) {
                throw e;
            }
            return Pages.UNKNOWN;
        }
    }

    private Pages pages() {
        return assembly.output().pages();
    }
}
