package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.spec.language.syntax.Document;
import org.z80check.spec.language.syntax.Parser;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;

/** The statements of a contract's ancestors, then its own, then those of the command line. */
final class Outline {
    private final List<Statement> statements = new ArrayList<>();

    Outline(List<Document> lineage, ContractRequest request) {
        for (Document document : lineage) {
            refuseRepeats(document);
            statements.addAll(document.statements());
        }
        addFlags("set", request.settings());
        addFlags("place", request.places());
        addFlags("require", request.requirements());
        addFlags("entry", request.entry().map(List::of).orElse(List.of()));
    }

    List<Statement> statements() {
        return statements;
    }

    <T extends Statement> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Statement statement : statements) {
            if (kind.isInstance(statement)) {
                found.add(kind.cast(statement));
            }
        }
        return found;
    }

    <T extends Statement> Optional<T> last(Class<T> kind) {
        List<T> found = all(kind);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(found.size() - 1));
    }

    Optional<Term> amount(String of) {
        Optional<Term> value = Optional.empty();
        for (Statement.Amount amount : all(Statement.Amount.class)) {
            value = amount.of().equals(of) ? Optional.of(amount.value()) : value;
        }
        return value;
    }

    boolean switchedOn(String name) {
        return all(Statement.Switch.class).stream().anyMatch(each -> each.name().equals(name));
    }

    private void addFlags(String flag, Iterable<String> values) {
        for (String value : values) {
            statements.add(Parser.flag(flag, value));
        }
    }

    /** A contract may override what it extends, but saying one thing twice in a file is a slip. */
    private static void refuseRepeats(Document document) {
        Map<String, Location> seen = new HashMap<>();
        for (Statement statement : document.statements()) {
            if (statement instanceof Statement.Processor cpu) {
                once(seen, "cpu", cpu.location());
            } else if (statement instanceof Statement.Entry entry) {
                once(seen, "entry", entry.at().location());
            } else if (statement instanceof Statement.Setup setup) {
                once(seen, "setup", setup.at().location());
            } else if (statement instanceof Statement.Amount amount) {
                once(seen, amount.of(), amount.value().location());
            } else if (statement instanceof Statement.Struct struct) {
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
