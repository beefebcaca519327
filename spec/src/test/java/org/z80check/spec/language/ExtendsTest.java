package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.z80check.base.Location;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;

class ExtendsTest {
    @TempDir
    Path folder;

    private Contract load(String text) throws IOException {
        return ContractLoader.load(ContractRequest.of(
                Files.writeString(folder.resolve("game.contract"), text).toString()));
    }

    private static ContractRequest flags(String set, String place, String require) {
        return new ContractRequest(
                "collision",
                Lists.immutable.of(set),
                Lists.immutable.of(require),
                Lists.immutable.of(place),
                Optional.of("8000h"),
                true,
                false,
                false);
    }

    @Test
    void aChildRetypesMovesAndFixes() throws IOException {
        Probe probe = Probe.of(load("""
                contract game extends box-box
                struct box { y: u8, x: u16, width: u8, height: u8 }
                place hit: u8 in a
                place two at [ix]
                fix one.width = 16
                """));
        assertThat(probe.field("one.x").offset()).isEqualTo(1);
        assertThat(probe.contract().inputs().collect(Field::name)).doesNotContain("one.width");
        assertThat(probe.with("one.x", 300).with("two.x", 316).wanted(0)).isEqualTo(1);
        assertThat(probe.with("one.x", 300).with("two.x", 317).wanted(0)).isEqualTo(0);
    }

    @Test
    void aParentLiesBesideItsChild() throws IOException {
        Files.writeString(folder.resolve("base.contract"), "contract base \"Old\" extends collision\nset hitboxes = 3");
        Contract contract = load("contract game extends base.contract\nvary widths");
        assertThat(contract.description()).isEqualTo("Old");
        assertThat(contract.declarations().select(Declaration::varied).collect(Declaration::size))
                .containsExactly(3);
    }

    @Test
    void refusesACycle() throws IOException {
        Files.writeString(folder.resolve("base.contract"), "contract base extends \"./game.contract\"");
        assertThatThrownBy(() -> load("contract game extends base"))
                .hasMessageContainingAll("base.contract:1:23", "extends itself");
    }

    @Test
    void flagsComeLast() {
        Contract contract = ContractLoader.load(flags("edges=exclusive", "hit=flag.c", "p1.x < 160"));
        assertThat(Probe.of(contract).wanted(0)).isEqualTo(0);
        assertThat(contract.declarations().getLast().clause().text()).isEqualTo("in flag.c");
        assertThat(contract.model().requirements().getOnly().location()).hasToString("--require");
        assertThat(contract.convention().entry()).contains(new Place.Address(0x8000, Location.of("")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            edge=exclusive; hit=a; 1; --set: unknown option `edge`
            edges=exclusiv; hit=a; 1; Did you mean `exclusive`?
            hitboxes=many; hit=a; 1; It takes a number.
            hitboxes=2; width=Sizes; 1; --place: unknown variable `width`
            hitboxes=2; hit; 1; NAME=PLACE
            hitboxes=2; hit=a; p1.x = 3; --require: expected nothing more
            """)
    void errorsInFlagsNameTheFlag(String set, String place, String require, String message) {
        assertThatThrownBy(() -> ContractLoader.load(flags(set, place, require)))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "ISO-8859-1", "Shift_JIS"})
    void filesAsPeopleSaveThemLoadTheSame(String charset) throws IOException {
        String clean = Catalogue.text("collision");
        String saved = (charset.equals("UTF-8") ? "\uFEFF" : "")
                + clean.replace("\n\n", "\n\t// é あ\n").replace("\n", "\r\n").stripTrailing();
        Path file = Files.write(folder.resolve("my game.contract"), saved.getBytes(charset));
        Contract loaded = ContractLoader.load(ContractRequest.of(file.toString()));
        Contract original = ContractLoader.load(ContractRequest.of("collision"));
        assertThat(loaded.model().expectations().getOnly().holds())
                .isSameAs(original.model().expectations().getOnly().holds());
        assertThat(loaded.options()).isEqualTo(original.options());
    }
}
