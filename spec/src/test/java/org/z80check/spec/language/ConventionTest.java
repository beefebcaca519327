package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Register;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Place;

class ConventionTest {
    private static final Location ANYWHERE = Location.of("");
    private static final Place HL = new Place.Registers(Lists.immutable.of(Register.L, Register.H));

    private static Contract contract(String body) {
        return Probe.of("limit size 9\n" + body).contract();
    }

    static Stream<Arguments> places() {
        Place.Label pointer = new Place.Label("ptr", 0, ANYWHERE);
        return Stream.of(
                Arguments.of(
                        "u32 in DE:HL",
                        new Place.Registers(Lists.immutable.of(Register.L, Register.H, Register.E, Register.D))),
                Arguments.of("u8 in b'", new Place.Registers(Lists.immutable.of(Register.SHADOW_B))),
                Arguments.of("bool in flag.nz", new Place.Flag(Register.ZERO, true)),
                Arguments.of("u8 in port $FE", new Place.Port(254, 0)),
                Arguments.of("u8", new Place.Label("x", 0, ANYWHERE)),
                Arguments.of("u8 at game_.p.1@hit-1+4", new Place.Label("game_.p.1@hit", 3, ANYWHERE)),
                Arguments.of("u8 at \"hl\"", new Place.Label("hl", 0, ANYWHERE)),
                Arguments.of("u8 at $C000 + 2", new Place.Address(0xC002, ANYWHERE)),
                Arguments.of("u8 at RAM+1\nconst RAM = $C000", new Place.Address(0xC001, ANYWHERE)),
                Arguments.of("u8 at [hl-3]", new Place.Pointer(HL, -3)),
                Arguments.of("u8 at (hl)", new Place.Pointer(HL, 0)),
                Arguments.of("u8 at [sp+2]", new Place.Stack(2)),
                Arguments.of("u8 at [[sp+4]+1]", new Place.Pointer(new Place.Stack(4), 1)),
                Arguments.of("u8 at [ptr]", new Place.Pointer(pointer, 0)),
                Arguments.of("u8 at [[ptr]+2]", new Place.Pointer(pointer, 2)));
    }

    @ParameterizedTest
    @MethodSource("places")
    void readsPlaces(String declaration, Place place) {
        assertThat(contract("input x: " + declaration)
                        .declarations()
                        .get(0)
                        .clause()
                        .place())
                .isEqualTo(place);
    }

    @Test
    void laysOutArraysOfRecords() {
        Probe probe =
                Probe.of(contract("struct foe { y: u8(1..9)\n hp: u16[2] }\ninput foes: foe[3] aligned 16 // all"));
        Declaration foes = probe.contract().declarations().get(0);
        assertThat(List.of(foes.size(), foes.stride(), foes.alignment())).containsExactly(15, 5, 16);
        assertThat(foes.comment()).isEqualTo("all");
        assertThat(probe.field("foes[2].hp[1]").offset()).isEqualTo(13);
        assertThat(probe.field("foes[2].hp[1]").path()).containsExactly("2", "hp", "1");
        assertThat(probe.field("foes[0].y").typical()).isEqualTo(1);
        assertThat(probe.contract().environment().constants().castToMap())
                .containsAllEntriesOf(Map.of("foe.hp", 1L, "foe_hp", 1L, "_sizeof_foe", 5L, "foe", 5L));
    }

    @Test
    void aFieldOfEveryElementMovesToAnArrayOfItsOwn() {
        Probe probe = Probe.of(contract("struct foe { x: u8, y: u16 }\ninput foes: foe[3]\nplace foes.y at FoeY"));
        assertThat(probe.field("foes[2].y").ownClause().orElseThrow().place())
                .isEqualTo(new Place.Label("FoeY", 4, ANYWHERE));
        assertThat(probe.field("foes[2].x").ownClause()).isEmpty();
    }

    @Test
    void aTableKeepsItsAlignmentUnderAnotherLabel() {
        assertThat(contract("table t: u8[4] aligned 256\nplace t at Sizes")
                        .declarations()
                        .getOnly()
                        .alignment())
                .isEqualTo(256);
    }

    @Test
    void clobbersWhatTheCpuHas() {
        assertThat(contract("cpu sm83\nclobbers af, iff\npreserves flag.z")
                        .convention()
                        .clobbers())
                .containsExactlyInAnyOrder(
                        Register.A, Register.CARRY, Register.HALF_CARRY, Register.SUBTRACT, Register.IFF1);
        assertThat(contract("clobbers af', im, i, ix, iff")
                        .convention()
                        .clobbers()
                        .collect(Register::label))
                .containsExactlyInAnyOrder("a'", "f'", "im", "i", "ixh", "ixl", "iff", "iff2");
    }

    @Test
    void readsTheEnvironment() {
        Contract contract = contract("""
                input one: u8 at [hl]
                input two: u8 at [de]
                allow overlap one, two
                allow ports 1, $BE..$BF
                allow self-modifying
                layout packed
                limit cycles 2000000
                """);
        Environment environment = contract.environment();
        assertThat(environment.ports().toSortedArray()).containsExactly(1, 0xBE, 0xBF);
        assertThat(environment.overlaps().getOnly().second()).isEqualTo("two");
        assertThat(List.of(
                        environment.selfModifying(),
                        environment.packed(),
                        environment.onePage(),
                        environment.bankSwitching()))
                .containsExactly(true, true, false, false);
        assertThat(contract.limits().cycleBudget()).isEqualTo(2_000_000);
    }

    @Test
    void aStubsResultsWrap() {
        Probe probe = Probe.of(contract("stub $0005 clobbers bc sets hl = de - 1, flag.nz = a pops 2"));
        Environment.Stub stub = probe.contract().environment().stubs().getOnly();
        assertThat(stub.results()
                        .collect(each ->
                                each.target().name() + "=" + probe.with("d", 0).value(each.value())))
                .containsExactlyInAnyOrder("h=255", "l=255", "flag.z=1");
        assertThat(stub.pops()).isEqualTo(2);
    }
}
