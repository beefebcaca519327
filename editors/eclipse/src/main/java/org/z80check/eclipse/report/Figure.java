package org.z80check.eclipse.report;

import java.util.List;
import java.util.stream.IntStream;

/** A shape that the contract draws. */
public record Figure(String shape, String label, List<Long> numbers) {
    public record Corner(double x, double y) {}

    /** For a circle, the corners of the square around it. */
    public List<Corner> corners() {
        double x = numbers.get(0);
        double y = numbers.get(1);
        return switch (shape) {
            case "box" -> rectangle(x, y, x + numbers.get(2), y + numbers.get(3));
            case "circle" -> rectangle(x - numbers.get(2), y - numbers.get(2), x + numbers.get(2), y + numbers.get(2));
            default ->
                IntStream.range(0, numbers.size() / 2)
                        .mapToObj(i -> new Corner(numbers.get(2 * i), numbers.get(2 * i + 1)))
                        .toList();
        };
    }

    private static List<Corner> rectangle(double left, double top, double right, double bottom) {
        return List.of(
                new Corner(left, top), new Corner(right, top), new Corner(right, bottom), new Corner(left, bottom));
    }
}
