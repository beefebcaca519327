package org.z80check.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;

class RenamingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            input x: u8 in a;input y: u8 in b | input q: u8 in b;input p: u8 in a | p=1 q=2
            input x: u8 in a;input y: u8 in b | input p: u8 in c;input y: u8 in b | x=1 y=2
            input x: u8 in a;input y: u8 in b | input p: i8 in a;input y: u8 in b | x=1 y=2
            input x: u8;input y: u8 | input p: u8 at x;input q: u8 | p=1 q=2
            input x: u8;input y: u8 | input p: u8;input q: u8 | x=1 y=2
            struct s { u: u8 };input x: s[2] at [hl] | struct t { v: u8 };input p: t[2] at [hl] | p[0].v=1 p[1].v=2
            """)
    void aCaseFollowsItsInputsWhereTypeAndPlaceLeaveNoDoubt(String before, String after, String carried) {
        Contract old = contract("c", before);
        StoredCase written = CaseReader.parse(
                "case", CaseWriter.text(stored(old, StoredPlaces.of(old))).getBytes(UTF_8));
        assertThat(written.valuesFor(contract("c", after)).words()).isEqualTo(carried);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            input p: u8 in a;input y: u8 in b | p=1 y=2
            input y: u8 in b;input p: u8 in a | x=1 y=2
            input p: u8 in a;input q: u8 in b | x=1 y=2
            """)
    void aCaseWithNoPlacesFollowsOneRenamedInput(String after, String carried) {
        StoredCase released =
                stored(contract("c", "input x: u8 in a;input y: u8 in b"), new StoredPlaces(Lists.immutable.empty()));
        assertThat(released.valuesFor(contract("c", after)).words()).isEqualTo(carried);
    }

    @Test
    void aContractKeepsItsCasesUnderANewName() throws IOException {
        Archive archive = new Archive(folder.resolve("archive"));
        Path old = Files.writeString(folder.resolve("old.contract"), "");
        archive.shelf("old").save(Samples.numbered(new Owner("old", "../old.contract", "1"), 7));
        Owner moved = new Owner("new", "../new.contract", "1");
        assertThat(archive.underFormerNames(new Owner("new", "../old.contract", "2")))
                .hasSize(1);
        assertThat(archive.underFormerNames(moved))
                .as("a copy of a contract that is still there")
                .isEmpty();
        Files.delete(old);
        assertThat(archive.underFormerNames(moved)).hasSize(1);
        assertThat(archive.underFormerNames(new Owner("new", "../new.contract", "2")))
                .isEmpty();
    }

    @Test
    void oneCaseFoundInTwoWaysGetsTwoNames() {
        StoredCase base = Samples.numbered(7);
        List<Path> names = Stream.of("got 253", "got 254")
                .map(summary -> new Discovery(
                        "a.asm", "z80", Lists.immutable.empty(), "wrong-result", Lists.immutable.empty(), summary))
                .map(found -> new Archive(folder.resolve(found.summary()))
                        .shelf("sum")
                        .save(new StoredCase(base.owner(), base.values(), base.places(), Optional.of(found)))
                        .file()
                        .getFileName())
                .toList();
        assertThat(names).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aFileWithPlacesStaysReadable() {
        String text = """
                {
                  "format": 1,
                  "contract": {"name": "half", "source": "../half.contract", "outline": "0123abcd"},
                  "inputs": {"x": 128},
                  "places": {"x": "u8 in a"},
                  "layout": "usual",
                  "garbage": {"setup.iyl": 1}
                }
                """;
        assertThat(CaseReader.parse("case", text.getBytes(UTF_8))
                        .valuesFor(contract("half", "input speed: u8 in a"))
                        .words())
                .isEqualTo("speed=128 setup.iyl=1");
    }

    private static Contract contract(String name, String lines) {
        return ContractLoader.parse(
                "c.contract",
                "contract " + name + "\nlimit size 9\n" + lines.replace(';', '\n'),
                ContractRequest.of(""));
    }

    private static StoredCase stored(Contract contract, StoredPlaces places) {
        NamedCase values = new NamedCase(
                contract.inputs().collectWithIndex((field, i) -> new NamedValue(field.name(), i + 1L)),
                "usual",
                0,
                Lists.immutable.empty());
        return new StoredCase(new Owner(contract.name(), "", ""), values, places, Optional.empty());
    }
}
