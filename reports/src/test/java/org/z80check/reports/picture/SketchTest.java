package org.z80check.reports.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.z80check.kernel.problem.Shape;
import org.z80check.kernel.result.Finding;

class SketchTest {
    static Finding.Figure figure(Shape shape, long... numbers) {
        return new Finding.Figure(shape, LongLists.immutable.of(numbers), "");
    }

    private static List<String> picture(Finding.Figure... figures) {
        return Sketch.of(Lists.immutable.of(figures))
                .collect(line -> line.split(" ", -1)[0])
                .castToList();
    }

    @Test
    void aCircleHoldsThePixelsWithinItsRadius() {
        assertThat(picture(figure(Shape.CIRCLE, 2, 2, 2), figure(Shape.POINT, 4, 2)))
                .startsWith("..1..", ".111.", "1111#", ".111.", "..1..");
    }

    @Test
    void aLineGoesOnWhereASegmentEnds() {
        assertThat(picture(figure(Shape.LINE, 0, 0, 1, 1), figure(Shape.SEGMENT, 2, 1, 2, 3)))
                .startsWith("1..", ".12", "..#", "..2");
    }

    @Test
    void largeShapesAreShownPixelByPixelWhereTheyTouch() {
        assertThat(picture(figure(Shape.CIRCLE, 0, 0, 100), figure(Shape.POINT, 100, 0)))
                .containsSubsequence("1111111111..", "1111111111#.", "1111111111..");
    }

    @Test
    void aPolygonIsFilled() {
        assertThat(picture(figure(Shape.POLYGON, 0, 0, 3, 0, 0, 3))).startsWith("1111", "111.", "11..", "1...");
    }

    @Test
    void farBoxesKeepEveryPixelNearAnEdge() {
        assertThat(picture(figure(Shape.BOX, 0, 0, 1, 0), figure(Shape.BOX, 60_000, 0, 2, 0)))
                .startsWith("11...~...222");
    }

    @Property(tries = 200, seed = "1")
    void anyPairFitsATerminal(@ForAll Shape one, @ForAll Shape other, @ForAll @Size(8) List<Integer> numbers) {
        long[] values = numbers.stream().mapToLong(Integer::longValue).toArray();
        assertThat(picture(figure(one, Arrays.copyOf(values, 4)), figure(other, Arrays.copyOfRange(values, 4, 8))))
                .hasSizeBetween(2, 22)
                .allSatisfy(row -> assertThat(row.length()).isLessThan(52));
    }

    @Test
    void theContactOfTwoCirclesIsMidwayBetweenThem() {
        Meeting contact = Meeting.between(figure(Shape.CIRCLE, 0, 0, 100), figure(Shape.CIRCLE, 300, 400, 398));
        assertThat(contact.gap()).isCloseTo(2, within(0.1));
        assertThat(Math.hypot(contact.x() - 60.6, contact.y() - 80.8)).isLessThan(2);
    }
}
