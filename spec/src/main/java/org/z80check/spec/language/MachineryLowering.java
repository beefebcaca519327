package org.z80check.spec.language;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.Screen;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;

/** Lowers the statements about interrupts, ports, banks and the screen. */
record MachineryLowering(Outline outline, Evaluator evaluator, PlaceReader places) {
    private static final long LONGEST_SPACING = 1_000_000;

    /** Call it last, once every label that an expression names is known. */
    Machinery lower(ModelLowering model, Drafts drafts) {
        ImmutableList<Machinery.Stated<Machinery.Pause>> spacings = outline.all(Statement.PortSpacing.class)
                .toImmutable()
                .collect(each -> new Machinery.Stated<>(
                        new Machinery.Pause(port(each.port()), (int)
                                evaluator.constant(each.cycles(), "`cycles`", 1, LONGEST_SPACING)),
                        each.port().location()));
        return new Machinery(
                state("interrupts").map(each -> Interrupts.OnEntry.valueOf(each.value())),
                outline.last(Statement.InterruptHandler.class).map(handler -> places.absolute(handler.at())),
                outline.all(Statement.Atomic.class)
                        .toImmutable()
                        .collect(each -> new Machinery.Stated<>(
                                port(each.port()), each.port().location()))
                        .distinctBy(Machinery.Stated::value),
                spacings.toReversed().distinctBy(each -> each.value().port()),
                state("video").map(each -> new Machinery.Stated<>(Screen.Start.valueOf(each.value()), each.location())),
                model.bank(),
                drafts.keepsBank(),
                evaluator.scope().labels());
    }

    private Port port(Term number) {
        return new Port(places.port(number));
    }

    private Optional<Machinery.Stated<String>> state(String of) {
        return outline.all(Statement.State.class)
                .select(each -> each.of().equals(of))
                .getLastOptional()
                .map(each -> new Machinery.Stated<>(each.value().toUpperCase(Locale.ROOT), each.location()));
    }
}
