package org.z80check.spec.contract;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.Screen;

/**
 * What a contract says of the hardware around the CPU.
 *
 * @param bank the bank of ROM on entry, over the inputs
 * @param keepsBank where it says that the routine puts that back
 */
public record Machinery(
        Optional<Interrupts.OnEntry> interrupts,
        Optional<Place.Absolute> handler,
        ImmutableList<Stated<Port>> atomic,
        ImmutableList<Stated<Pause>> spacings,
        Optional<Stated<Screen.Start>> video,
        Optional<Stated<Expr>> bank,
        Optional<Location> keepsBank,
        ImmutableList<LabelValue> labels) {

    /** Something that a statement gives, and where. */
    public record Stated<T>(T value, Location location) implements Located {}

    /** The fewest T-states between two accesses to a port. */
    public record Pause(Port port, int cycles) {}

    /** {@code bank(label)} or {@code address(label)}, which each layout gives a value. */
    public record LabelValue(Place.Label label, boolean ofBank, Variable variable) {}

    /** The ports that its statements name. */
    public ImmutableList<Stated<Port>> ports() {
        return atomic.newWithAll(
                spacings.collect(each -> new Stated<>(each.value().port(), each.location())));
    }

    /** Whether it states a rule that a routine could break. */
    public boolean checksAnything() {
        return interrupts.filter(state -> state != Interrupts.OnEntry.OFF).isPresent()
                || spacings.notEmpty()
                || keepsBank.isPresent()
                || video.filter(state -> state.value() != Screen.Start.OFF).isPresent();
    }

    /** The handler, if an interrupt can come. */
    public Optional<Place.Absolute> runningHandler() {
        return handler.filter(unused -> interrupts.isPresent());
    }

    public Machinery withInterrupts(Interrupts.OnEntry state) {
        return new Machinery(Optional.of(state), handler, atomic, spacings, video, bank, keepsBank, labels);
    }
}
