package org.z80check.spec.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.SourceFile;
import org.z80check.spec.language.syntax.Document;
import org.z80check.spec.language.syntax.Parser;
import org.z80check.spec.language.syntax.Token;

/** Finds a contract and those that it extends. Each result starts with the oldest ancestor. */
final class Lineage {
    private static final int LARGEST = 256 * 1024;
    private static final int LONGEST = 8;
    private static final String WHAT = "a contract";

    private final Deque<Document> documents = new ArrayDeque<>();
    private final Set<Path> files = new HashSet<>();

    private final Companions editor;
    private final MutableList<SourceFile> texts = Lists.mutable.empty();
    private final MutableList<String> tried = Lists.mutable.empty();

    private Lineage(Companions editor) {
        this.editor = editor;
    }

    /** The {@code editor} has the text of files that are not saved. */
    static List<Document> named(String contract, Companions editor) {
        Lineage lineage = new Lineage(editor);
        lineage.find(contract);
        return List.copyOf(lineage.documents);
    }

    /** It stops at the first fault. */
    static ContractFiles files(String contract, Companions editor) {
        Lineage lineage = new Lineage(editor);
        try {
            lineage.find(contract);
        } catch (InputException e) {
            // Loading the contract reports it.
        }
        return new ContractFiles(lineage.texts.toImmutable(), lineage.tried.toImmutable());
    }

    static List<Document> written(String fileName, String text) {
        Lineage lineage = new Lineage(Companions.NONE);
        lineage.add(fileName, UserFiles.decode(text.getBytes(UTF_8), fileName, WHAT));
        return List.copyOf(lineage.documents);
    }

    private void add(String fileName, String text) {
        if (text.length() > LARGEST) {
            throw Location.of(fileName).error("too large: the limit for " + WHAT + " is " + LARGEST / 1024 + " KiB");
        }
        texts.add(new SourceFile(fileName, Lists.immutable.fromStream(text.lines())));
        Document document = Parser.document(fileName, text);
        documents.push(document);
        if (document.parent().isPresent()) {
            Token parent = document.parent().get();
            if (documents.size() == LONGEST) {
                throw parent.error("more than " + LONGEST + " contracts extend one another");
            }
            find(parent.text().replace('\\', '/'), fileName, parent.location());
        }
    }

    private void find(String contract) {
        find(contract, "", Location.of(contract.isEmpty() ? "--contract" : contract));
    }

    private void find(String name, String besideFile, Location location) {
        if (Catalogue.names().contains(name)) {
            add(Catalogue.fileName(name), Catalogue.text(name));
            return;
        }
        Path file = file(name, besideFile, location);
        if (!files.add(file.toAbsolutePath().normalize())) {
            throw location.error("`" + name + "` extends itself, through this line");
        }

        add(file.toString(), editor.edited(file).orElseGet(() -> UserFiles.text(file, LARGEST, WHAT)));
    }

    private Path file(String name, String besideFile, Location location) {
        try {
            Path exact = Path.of(besideFile).resolveSibling(name);
            Path suffixed = Path.of(exact + ".contract");
            tried.with(exact.toString()).with(suffixed.toString());
            if (!Files.isRegularFile(exact) && Files.isRegularFile(suffixed)) {
                return suffixed;
            }
            // A pipe or device is fine on the command line, but a contract must not make the tool wait on one.
            if (editor.edited(exact).isPresent()
                    || (!name.isEmpty() && (besideFile.isEmpty() ? Files.exists(exact) : Files.isRegularFile(exact)))) {
                return exact;
            }
        } catch (InvalidPathException e) {
            throw location.error("`" + name + "` cannot be a file's name");
        }
        String guess = Suggestions.didYouMean(name.replace(".contract", ""), Catalogue.names());
        throw location.error(
                "no such file or built-in contract: `" + name + "`",
                guess.isEmpty() ? "`z80check contracts` lists the built-in ones." : guess);
    }
}
