package org.z80check.proof.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.z80check.emulator.ir.Expr;

class CellsTest {
    @Property(tries = 50, seed = "41")
    void copiesHoldWhatMapsDo(@ForAll long seed) {
        Random random = new Random(seed);
        List<Cells> all = new ArrayList<>(List.of(new Cells()));
        List<Map<Integer, Expr>> maps = new ArrayList<>(List.of(new HashMap<>()));
        for (int step = 0; step < 300; step++) {
            int chosen = random.nextInt(all.size());
            if (random.nextInt(20) == 0) {
                all.add(all.get(chosen).copy());
                maps.add(new HashMap<>(maps.get(chosen)));
            } else {
                int cell = random.nextInt(70) << 5 * random.nextInt(5);
                Expr value = Expr.of(random.nextInt(3));
                all.get(chosen).put(cell, value);
                maps.get(chosen).put(cell, value);
            }
        }
        Map<Integer, Expr> first = maps.get(0);
        for (int i = 0; i < all.size(); i++) {
            Cells cells = all.get(i);
            Map<Integer, Expr> map = maps.get(i);
            map.forEach((cell, value) -> assertThat(cells.get(cell)).isSameAs(value));
            assertThat(cells.differences(all.get(0)).toArray())
                    .containsExactly(Stream.concat(map.keySet().stream(), first.keySet().stream())
                            .filter(cell -> !Objects.equals(map.get(cell), first.get(cell)))
                            .mapToInt(cell -> cell)
                            .distinct()
                            .sorted()
                            .toArray());
        }
    }
}
