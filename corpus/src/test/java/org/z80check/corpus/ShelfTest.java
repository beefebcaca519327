package org.z80check.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
    @TempDir
    Path root;

    private Shelf shelf() {
        return new Archive(root).shelf("sum");
    }

    @Test
    void storesACaseOnceWhereverItWasFound() {
        StoredCase typed = Samples.numbered(1);
        Discovery found =
                new Discovery("a.asm", "z80", Lists.immutable.empty(), "timeout", Lists.immutable.empty(), "");
        Shelf.Saved first = shelf().save(typed);
        assertThat(first.isNew()).isTrue();
        assertThat(shelf().save(new StoredCase(typed.owner(), typed.values(), typed.places(), Optional.of(found))))
                .isEqualTo(new Shelf.Saved(first.file(), false));
        assertThat(shelf().entries().castToList()).containsExactly(new Entry(first.file(), typed));
    }

    @Test
    void tellsAnEditedOrMovedContractFromAnotherOfItsName() {
        shelf().save(Samples.numbered(1));
        assertThat(shelf().save(Samples.numbered(new Owner("sum", "../sum.contract", "edited"), 1))
                        .isNew())
                .isFalse();
        assertThat(shelf().save(Samples.numbered(new Owner("sum", "../moved.contract", "00000001"), 1))
                        .isNew())
                .isFalse();
        assertThat(shelf().save(Samples.numbered(new Owner("sum", "../other.contract", "other"), 1))
                        .isNew())
                .isTrue();
        assertThat(shelf().entries().size()).isEqualTo(2);
    }

    @Test
    void neverWritesOverAFileThatHasItsName() throws IOException {
        Path first = shelf().save(Samples.numbered(1)).file();
        Files.writeString(first, "{ half of someone's edit");
        Path second = shelf().save(Samples.numbered(1)).file();
        assertThat(first).hasContent("{ half of someone's edit");
        assertThat(CaseReader.read(second)).isEqualTo(Samples.numbered(1));
        assertThat(shelf().unreadable().getOnly()).hasMessageContaining(first.toString());
    }

    @Test
    void keepsAnyNameInsideTheArchive() {
        Archive archive = new Archive(root.resolve("archive"));
        Path file = archive.shelf("../up")
                .save(Samples.numbered(new Owner("../up", "", ""), 1))
                .file();
        assertThat(file.normalize().getParent()).hasParentRaw(archive.root());
    }

    @Test
    void sweepsOnlyOldDrafts() throws IOException {
        Path folder = Files.createDirectory(root.resolve("sum"));
        Path old = Files.writeString(folder.resolve(".z80check-1-a.tmp"), "{");
        Path fresh = Files.writeString(folder.resolve(".z80check-2-b.tmp"), "{");
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        shelf().save(Samples.numbered(1));
        assertThat(old).doesNotExist();
        assertThat(fresh).exists();
        assertThat(shelf().unreadable().castToList()).isEmpty();
    }

    @Test
    void mergesCasesAndWholeCoverageInputs() throws IOException {
        Archive ours = new Archive(root.resolve("ours"));
        Archive theirs = new Archive(root.resolve("theirs"));
        ours.shelf("sum").save(Samples.numbered(1));
        theirs.shelf("sum").save(Samples.numbered(1));
        theirs.shelf("sum").save(Samples.numbered(2));
        Files.writeString(theirs.shelf("sum").folder().resolve("bad.json"), "");
        theirs.coverage("sum", "key").add("abc".getBytes(UTF_8));
        Files.writeString(theirs.coverage("sum", "key").folder().resolve("0".repeat(40)), "cut sh");

        Merge merge = Merge.of(theirs.root(), ours);

        assertThat(List.of(
                        merge.added(),
                        merge.alreadyThere(),
                        merge.coverageInputs(),
                        merge.unreadable().size()))
                .containsExactly(1, 1, 1, 1);
        // The SHA-1 of "abc", from FIPS 180.
        assertThat(ours.coverage("sum", "key").files().getOnly())
                .hasFileName("a9993e364706816aba3e25717850c26c9cd0d89d");
        assertThat(Merge.of(theirs.root(), ours).added()).isZero();
    }
}
