package org.z80check.eclipse.view;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.IAdaptable;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.report.Item;
import org.z80check.eclipse.run.Run;

/** A row of the results tree. One without an item stands for the whole run. */
record Row(Run run, Optional<Item> item) implements IAdaptable {
    static Row of(Run run) {
        return new Row(run, Optional.empty());
    }

    List<Row> children() {
        List<? extends Item> items = item.isEmpty() ? run.items() : item.get().children();
        return items.stream().map(child -> new Row(run, Optional.of(child))).toList();
    }

    /** The first thing at or below it that needs mending, or else the first verdict. */
    Row mostPressing() {
        return children().stream()
                .max(Comparator.comparing(Row::severity))
                .map(Row::mostPressing)
                .orElse(this);
    }

    String title() {
        return item.map(Item::title).orElseGet(run::title);
    }

    List<String> details() {
        return item.map(Item::details)
                .orElseGet(() -> children().stream().map(Row::title).toList());
    }

    Item.Severity severity() {
        return item.map(Item::severity)
                .or(() -> children().stream()
                        .map(Row::severity)
                        .max(Comparator.naturalOrder())
                        .filter(worst -> worst != Item.Severity.FINE || !run.stopped()))
                .orElse(Item.Severity.WARNING);
    }

    /** With a row selected, the commands apply to its run's file. */
    @Override
    public <T> @Nullable T getAdapter(Class<T> type) {
        return type == IResource.class ? type.cast(run.target().file()) : null;
    }
}
