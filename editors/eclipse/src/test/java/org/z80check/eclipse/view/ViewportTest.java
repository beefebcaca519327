package org.z80check.eclipse.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.z80check.eclipse.report.Figure;

class ViewportTest {
    @Test
    void everyShapeFitsAndKeepsItsProportions() {
        Viewport view = Viewport.fit(
                List.of(
                        new Figure("box", "a", List.of(250L, 0L, 40L, 8L)),
                        new Figure("circle", "b", List.of(240L, -5L, 20L))),
                300,
                200);
        assertThat(List.of(view.x(220), view.x(290)))
                .allSatisfy(x -> assertThat(x).isBetween(1, 299));
        assertThat(List.of(view.y(-25), view.y(15)))
                .allSatisfy(y -> assertThat(y).isBetween(1, 199));
        assertThat(view.x(290) - view.x(220)).isGreaterThan(200);
        assertThat((view.x(260) - view.x(220)) - (view.y(15) - view.y(-25))).isBetween(-1, 1);
    }

    @Test
    void aLonePointIsInTheMiddle() {
        Viewport view = Viewport.fit(List.of(new Figure("point", "p", List.of(7L, 9L))), 300, 200);
        assertThat(List.of(view.x(7), view.y(9))).containsExactly(150, 100);
    }
}
