package org.z80check.spec.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Option;

class CatalogueTest {
    static List<String> names() {
        return Catalogue.names().castToList();
    }

    @ParameterizedTest
    @MethodSource("names")
    void loadsWithEveryValueOfEveryOption(String name) {
        Contract contract = ContractLoader.load(ContractRequest.of(name));
        assertThat(contract.name()).isEqualTo(name);
        assertThat(contract.model().drawings()).isNotEmpty();
        for (Option option : contract.options()) {
            for (String choice : option.choices()) {
                ContractRequest request = ContractRequest.of(name).withSetting(option.name() + "=" + choice);
                assertThat(ContractLoader.load(request).model().expectations()).isNotEmpty();
            }
        }
    }

    /** Each model here is a formula, and the geometry, which is tested against JTS, says the same another way. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            box-box; meets(outline(one), outline(two))
            centre-box; meets(outline(one), outline(two))
            point-circle; meets(point(spot), circle(ball, ball.radius))
            circle-circle; meets(circle(one, one.radius), circle(two, two.radius))
            polygon-polygon; meets(polygon(one), polygon(two))
            swept-box; meets(segment(mover, mover.x + dx, mover.y + dy), \
            box(wall.x - mover.width, wall.y - mover.height, mover.width + wall.width, mover.height + wall.height))
            """)
    void agreesWithTheGeometry(String name, String geometry) {
        String corners = name.startsWith("polygon") ? "set corners = 3\n" : "";
        String text = "contract t extends " + name + "\n" + corners + "boundary same = " + geometry;
        Contract contract = ContractLoader.parse("t", text, ContractRequest.of("t"));
        Random random = new Random(1);
        Set<Long> answers = new HashSet<>();
        for (int i = 0; i < 1000; i++) {
            Probe probe = Probe.of(contract);
            for (Field field : contract.inputs()) {
                probe = probe.with(field.name(), field.entry().min() < 0 ? random.nextInt(-9, 10) : random.nextInt(12));
            }
            if (probe.admits()) {
                answers.add(probe.wanted(0));
                assertThat(probe.wanted(0))
                        .as("%s", probe.values())
                        .isEqualTo(probe.value(
                                contract.model().boundaries().getLast().holds()));
            }
        }
        assertThat(answers).containsExactlyInAnyOrder(0L, 1L);
    }

    @Test
    void aSweptBoxStopsAtTheWall() {
        Probe probe = Probe.of(ContractLoader.load(ContractRequest.of("swept-box")))
                .with("mover.width", 2)
                .with("dx", 30)
                .with("dy", 6)
                .with("wall.x", 12)
                .with("wall.height", 50);
        assertThat(List.of(probe.wanted(0), probe.wanted(1), probe.wanted(2), probe.wanted(3)))
                .containsExactly(1L, 43L, 10L, 2L);
    }
}
