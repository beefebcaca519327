package org.z80check.spec.language;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.spec.language.syntax.Document;
import org.z80check.spec.language.syntax.Parser;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;

/** The statements of a contract's ancestors, then its own, then those of the command line. */
final class Outline {
    private final MutableList<Statement> statements = Lists.mutable.empty();

    Outline(List<Document> lineage, ContractRequest request) {
        for (Document document : lineage) {
            refuseRepeats(document);
            statements.addAll(document.statements());
        }
        request.settings().each(text -> statements.add(Parser.flag("set", text)));
        request.places().each(text -> statements.add(Parser.flag("place", text)));
        request.requirements().each(text -> statements.add(Parser.flag("require", text)));
        request.entry().ifPresent(text -> statements.add(Parser.flag("entry", text)));
    }

    List<Statement> statements() {
        return statements;
    }

    <T extends Statement> MutableList<T> all(Class<T> kind) {
        return statements.selectInstancesOf(kind);
    }

    <T extends Statement> Optional<T> last(Class<T> kind) {
        return all(kind).getLastOptional();
    }

    Optional<Term> amount(String of) {
        return all(Statement.Amount.class)
                .select(amount -> amount.of().equals(of))
                .getLastOptional()
                .map(Statement.Amount::value);
    }

    boolean switchedOn(String name) {
        return all(Statement.Switch.class).anySatisfy(each -> each.name().equals(name));
    }

    /** A contract may override what it extends, but saying one thing twice in a file is a slip. */
    private static void refuseRepeats(Document document) {
        Map<String, Location> seen = new HashMap<>();
        for (Statement statement : document.statements()) {
            if (statement instanceof Statement.Processor cpu) {
                once(seen, "cpu", cpu.location());
            } else if (statement instanceof Statement.EntryPoint entry) {
                once(seen, "entry", entry.at().location());
            } else if (statement instanceof Statement.Setup setup) {
                once(seen, "setup", setup.at().location());
            } else if (statement instanceof Statement.State state) {
                once(seen, state.of(), state.location());
            } else if (statement instanceof Statement.InterruptHandler handler) {
                once(seen, "handler", handler.at().location());
            } else if (statement instanceof Statement.Amount amount) {
                once(seen, amount.of(), amount.value().location());
            } else if (statement instanceof Statement.DefineStruct struct) {
                once(seen, "struct " + struct.name().text(), struct.name().location());
            } else if (statement instanceof Statement.SetOption set) {
                once(seen, "set " + set.name().text(), set.name().location());
            } else if (statement instanceof Statement.Amend amend
                    && amend.attributes().place().isPresent()) {
                once(seen, "place " + amend.target().text(), amend.target().location());
            }
        }
    }

    private static void once(Map<String, Location> seen, String what, Location location) {
        Location earlier = seen.put(what, location);
        if (earlier != null) {
            throw location.error("`" + what + "` is already stated on line " + earlier.line());
        }
    }
}
