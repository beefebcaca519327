package org.z80check.spec.language.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Shape;

/** Compares with JTS on a small grid, where corners coincide and shapes collapse all the time. */
class GeometryTest {
    private static final GeometryFactory JTS = new GeometryFactory();
    private static final int GRID = 5;
    private static final int FAR = 100;
    private static final double ROUNDING = 1e-9;

    /** A circle is the points within {@code radius} of {@code core}. */
    private record Sample(Figure figure, Geometry core, int radius) {}

    static Stream<Arguments> pairs() {
        return Stream.of(Shape.values()).flatMap(a -> Stream.of(Shape.values()).map(b -> Arguments.of(a, b)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void agreesWithJts(Shape first, Shape second) {
        Random random = new Random(1);
        Set<Boolean> answers = new HashSet<>();
        int rounds = first == Shape.POLYGON && second == Shape.POLYGON ? 3000 : 400;
        for (int i = 0; i < rounds; i++) {
            Sample a = sample(first, random);
            Sample b = sample(second, random);
            Contact contact = Contacts.between(a.figure(), b.figure());
            double space = a.core().distance(b.core()) - a.radius() - b.radius();
            boolean round = a.radius() + b.radius() > 0;
            boolean meets = round ? space < ROUNDING : a.core().intersects(b.core());
            boolean overlaps = round ? space < -ROUNDING : overlaps(a.core(), b.core());
            assertThat(List.of(contact.meets(), contact.overlaps()))
                    .as("%s and %s", a, b)
                    .containsExactly(Expr.of(meets), Expr.of(overlaps));
            answers.add(meets);
        }
        assertThat(answers).hasSize(2);
    }

    /** Without an area between them, two shapes overlap only by crossing. */
    private static boolean overlaps(Geometry a, Geometry b) {
        if (Math.max(a.getDimension(), b.getDimension()) == 2) {
            return a.relate(b, "T********");
        }
        return a.getDimension() + b.getDimension() == 2 && a.crosses(b);
    }

    private static Sample sample(Shape shape, Random random) {
        int count =
                switch (shape) {
                    case POINT -> 2;
                    case CIRCLE -> 3;
                    case SEGMENT, LINE, BOX -> 4;
                    case POLYGON -> 2 * random.nextInt(3, 7);
                };
        while (true) {
            int[] n = random.ints(count, 0, GRID).toArray();
            if (shape == Shape.BOX) {
                n[2] -= 1;
                n[3] -= 1;
            }
            Geometry core = core(shape, n);
            if (core.isValid()) {
                return new Sample(
                        new Figure(shape, IntStream.of(n).mapToObj(Expr::of).toList()),
                        core,
                        shape == Shape.CIRCLE ? n[2] : 0);
            }
        }
    }

    private static Geometry core(Shape shape, int[] n) {
        return switch (shape) {
            case POINT, CIRCLE -> hull(n[0], n[1]);
            case SEGMENT -> hull(n);
            case LINE -> {
                int dx = FAR * (n[2] - n[0]);
                int dy = FAR * (n[3] - n[1]);
                yield hull(n[0] - dx, n[1] - dy, n[0] + dx, n[1] + dy);
            }
            case BOX -> hull(n[0], n[1], n[0] + n[2], n[1], n[0], n[1] + n[3], n[0] + n[2], n[1] + n[3]);
            case POLYGON -> n.length == 6 ? hull(n) : JTS.createPolygon(ring(n));
        };
    }

    /** A point, a segment or a polygon, as the points allow. */
    private static Geometry hull(int... n) {
        return JTS.createMultiPointFromCoords(ring(n)).convexHull();
    }

    private static Coordinate[] ring(int[] n) {
        return IntStream.rangeClosed(0, n.length / 2)
                .mapToObj(i -> new Coordinate(n[2 * i % n.length], n[(2 * i + 1) % n.length]))
                .toArray(Coordinate[]::new);
    }
}
