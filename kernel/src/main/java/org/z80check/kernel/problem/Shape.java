package org.z80check.kernel.problem;

/** What can be drawn, and the numbers that describe it. */
public enum Shape {
    /** x, y. */
    POINT,
    /** x1, y1, x2, y2. */
    SEGMENT,
    /** x1, y1, x2, y2 of two points on an endless line. */
    LINE,
    /** x, y, radius. */
    CIRCLE,
    /** Left, top, width, height. The far edges are at left + width and top + height. */
    BOX,
    /** x and y of each corner. */
    POLYGON
}
