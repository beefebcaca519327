package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.Location;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Snippet;

/** Turns names as written into keys, by the labels, modules, sections and macro calls around them. */
final class Scopes {
    /** A procedure or a macro call, with the names that it declares local. */
    private record LocalScope(int number, Kind kind, MutableSet<String> locals) {
        boolean call() {
            return kind != Kind.BLOCK;
        }
    }

    /** An {@code ISOLATED} call keeps its anonymous, child and underscore labels to itself. */
    enum Kind {
        BLOCK,
        CALL,
        ISOLATED
    }

    private final Grammar grammar;
    private final Supplier<Location> place;
    private final MutableList<String> modules = Lists.mutable.empty();
    private final MutableList<LocalScope> frames = Lists.mutable.empty();

    /** The last label, then its last child, and so on. */
    private final MutableList<String> parents = Lists.mutable.of("");

    private int section;
    private int opened;
    private int labels;
    private int stretch;
    private String lastLocal = "";
    private final boolean underscoreChildren;

    /** {@code place} tells the line that is being read. */
    Scopes(Grammar grammar, Supplier<Location> place, boolean underscoreChildren) {
        this.underscoreChildren = underscoreChildren;
        this.place = place;
        this.grammar = grammar;
    }

    /** The keys that a name may refer to, nearest first. The first is the one that it would define. */
    ImmutableList<String> keys(String name) {
        if ((name.isEmpty() || Character.isLetter(name.charAt(0)))
                && modules.isEmpty()
                && frames.noneSatisfy(frame -> frame.locals().notEmpty())) {
            AsmLimits.NAME_LENGTH.check(name.length(), place.get());
            return Lists.immutable.of(name);
        }
        MutableList<String> keys = Lists.mutable.empty();
        boolean dotted = name.startsWith(".");
        for (LocalScope frame : frames.asReversed()) {
            if (frame.locals().contains(name)
                    || (frame.kind() == Kind.ISOLATED && "_@".indexOf(name.charAt(0)) >= 0)
                    || (dotted && frame.call() && grammar.all(Feature.MACRO_DOT_LOCALS))) {
                int number = frame.number();
                keys.add(frame.call() ? SymbolKeys.hidden(name, number) : SymbolKeys.scoped(name, number));
            }
        }
        if (dotted && grammar.all(Feature.DOT_MARKS_LABEL)) {
            keys.add(name.substring(1));
        } else if (dotted && grammar.any(Feature.DOT_LOCALS)) {
            keys.add(parents.get(0) + name);
            addIf(!grammar.all(Feature.DOT_LOCALS), name, keys);
        } else if (name.startsWith("@") && grammar.all(Feature.AT_ESCAPES_MODULE)) {
            keys.add(name.substring(1));
        } else if (name.startsWith("@") && grammar.any(Feature.AT_CHILDREN)) {
            // A level that is skipped keeps its mark in the key.
            int level = Math.min(depth(name), parents.size());
            keys.add(parents.get(level - 1) + name.substring(level - 1));
            addIf(!grammar.all(Feature.AT_CHILDREN), name, keys);
        } else if (isDollarLocal(name)) {
            keys.add(SymbolKeys.hidden(name, labels));
        } else {
            addIf(isUnderscoreChild(name), SymbolKeys.scoped(name, labels), keys);
            addIf(name.startsWith("_") && section > 0, SymbolKeys.scoped(name, section), keys);
            for (int depth = modules.size(); depth > 0; depth--) {
                addIf(
                        depth == modules.size() || grammar.all(Feature.MACRO_LABELS_ARE_LOCAL),
                        modules.take(depth).makeString(".") + "." + name,
                        keys);
            }
            keys.add(name);
        }
        AsmLimits.NAME_LENGTH.check(keys.get(0).length(), place.get());
        return keys.toImmutable();
    }

    /** The key that a constant gets. Only labels belong to a section. */
    String constantKey(String name) {
        boolean global =
                grammar.all(Feature.UNDERSCORE_LOCALS) ? !name.startsWith("@") : name.startsWith("_") && section > 0;
        return global ? name : keys(name).get(0);
    }

    /** WLA-DX finds an anonymous label by its address, and only within one section or isolated call. */
    String family(String label) {
        if (!grammar.any(Feature.SIGN_LABELS) || "+-_".indexOf(label.charAt(0)) < 0) {
            return label;
        }
        LocalScope isolated = frames.asReversed().detect(frame -> frame.kind() == Kind.ISOLATED);
        return label + " " + (section > 0 ? section : stretch) + " " + (isolated == null ? 0 : isolated.number());
    }

    /** The bytes outside sections no longer follow those before. */
    void breakStretch() {
        stretch = ++opened;
    }

    /** Makes a label that has just been defined the parent of those that follow. */
    void enterLabel(String name) {
        lastLocal = name.contains(".") ? keys(name).get(0) : "";
        boolean isolated = name.startsWith("@") && frames.anySatisfy(frame -> frame.kind() == Kind.ISOLATED);
        if (isolated
                || isUnderscoreChild(name)
                || isDollarLocal(name)
                || (name.startsWith(".") && grammar.any(Feature.DOT_LOCALS))) {
            return;
        }
        String key = SymbolKeys.shown(keys(name).get(0));
        int depth = grammar.any(Feature.AT_CHILDREN) ? depth(name) : 0;
        // RGBDS takes `Parent.child:` as the long way to write a local label.
        if (grammar.all(Feature.DOTTED_NAME_IS_LOCAL) && name.contains(".")) {
            return;
        }
        while (parents.size() > depth) {
            parents.remove(parents.size() - 1);
        }
        while (parents.size() < depth) {
            parents.add(parents.getLast() + "@");
        }
        parents.add(key);
        labels++;
    }

    /** What RGBDS's names for the current labels stand for. */
    Optional<String> scopeText(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "__SCOPE__" -> parent().isEmpty() ? "" : lastLocal.isEmpty() ? "." : "..";
                    case "." -> StringUtils.defaultIfEmpty(parent(), null);
                    case ".." -> StringUtils.defaultIfEmpty(lastLocal, null);
                    default -> null;
                });
    }

    /** Starts afresh with no parent for local labels, and gives what puts the present ones back. */
    Runnable suspendLabels() {
        String parent = parent();
        String local = lastLocal;
        enterLabel("");
        return () -> {
            enterLabel(parent);
            lastLocal = local;
        };
    }

    String parent() {
        return parents.get(0);
    }

    void enterModule(Snippet name) {
        modules.add(name.text());
        AsmLimits.NESTING.check(modules.size(), name.location());
        enterLabel("_");
    }

    void leaveModule(Snippet statement) {
        if (modules.isEmpty()) {
            throw statement.error(statement.quoted() + " ends no module");
        }
        modules.remove(modules.size() - 1);
        enterLabel("_");
    }

    /** The labels of one with a {@code namespace} get that before their names. */
    void enterSection(Optional<String> namespace) {
        section = ++opened;
        namespace.ifPresent(modules::add);
    }

    void leaveSection() {
        section = 0;
        modules.clear();
    }

    /** Glass's labels in one are all local, and known outside as {@code name.label}. pasmo's must be declared so. */
    void enterProcedure(Snippet name, Snippet statement) {
        if (grammar.all(Feature.MACRO_LABELS_ARE_LOCAL)) {
            enterModule(name.isEmpty() ? statement.withText("proc" + ++opened) : name);
        } else {
            enterFrame(Kind.BLOCK, statement);
        }
    }

    void leaveProcedure(Snippet statement) {
        if (grammar.all(Feature.MACRO_LABELS_ARE_LOCAL)) {
            leaveModule(statement);
        } else {
            leaveFrame(false, statement);
        }
    }

    void enterFrame(Kind kind, Snippet statement) {
        frames.add(new LocalScope(++opened, kind, Sets.mutable.empty()));
        AsmLimits.NESTING.check(frames.size(), statement.location());
    }

    void leaveFrame(boolean call, Snippet statement) {
        if (frames.isEmpty() || frames.getLast().call() != call) {
            throw statement
                    .error("a procedure must start and end in the same macro or file, and this one does not")
                    .fatal();
        }
        frames.remove(frames.size() - 1);
    }

    void declareLocal(Snippet name) {
        if (frames.isEmpty()) {
            throw name.error(name.quoted() + " is declared local outside any procedure or macro");
        }
        frames.getLast().locals().add(name.text());
    }

    private boolean isUnderscoreChild(String name) {
        return underscoreChildren && name.startsWith("_");
    }

    private static boolean isDollarLocal(String name) {
        return name.endsWith("$") && Character.isDigit(name.charAt(0));
    }

    private static int depth(String name) {
        return name.length() - StringUtils.stripStart(name, "@").length();
    }

    private static void addIf(boolean wanted, String key, MutableList<String> keys) {
        if (wanted) {
            keys.add(key);
        }
    }
}
