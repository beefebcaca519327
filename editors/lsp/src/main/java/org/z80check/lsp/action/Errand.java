package org.z80check.lsp.action;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Command;
import org.z80check.base.Printable;

/** A command that a code action names. Its arguments are two texts: a file's URI and a label, or a routine's key and a finding's. */
public enum Errand {
    WRITE_CONTRACT("z80check.writeContract"),
    OPTIMIZE_SPEED("z80check.optimizeSpeed"),
    OPTIMIZE_SIZE("z80check.optimizeSize"),
    OPEN_TRACE("z80check.openTrace"),
    OPEN_PICTURE("z80check.openPicture");

    private final String id;

    Errand(String id) {
        this.id = id;
    }

    public static Optional<Errand> named(String id) {
        return Stream.of(values()).filter(each -> each.id.equals(id)).findFirst();
    }

    public String id() {
        return id;
    }

    CodeAction action(String kind, String title, String owner, String subject) {
        CodeAction action = new CodeAction(Printable.of(title));
        action.setKind(kind);
        action.setCommand(new Command(action.getTitle(), id, List.of(owner, subject)));
        return action;
    }
}
