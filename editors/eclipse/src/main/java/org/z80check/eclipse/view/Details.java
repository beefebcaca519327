package org.z80check.eclipse.view;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.z80check.eclipse.report.Finding;
import org.z80check.eclipse.report.Located;
import org.z80check.eclipse.report.Step;
import org.z80check.eclipse.run.Run;

/** A row in words and, for a finding, its picture, inputs and trace. */
final class Details {
    private static final int LINES_ABOVE_A_CASE = 4;
    private static final int STEPS_BEFORE_THE_FAULT = 3;

    private final Composite panel;
    private final StyledText words;
    private final SashForm evidence;
    private final Picture picture;
    private final Table inputs;
    private final Table trace;
    private Optional<Row> shown = Optional.empty();

    Details(Composite parent, BiConsumer<Run, Located> open) {
        panel = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(panel);
        words = new StyledText(panel, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
        words.setMargins(6, 4, 6, 4);
        words.setAlwaysShowScrollBars(false);
        words.setText("Open a routine, a contract or z80check.toml, and choose Check, Survey or Diff.");
        evidence = new SashForm(panel, SWT.HORIZONTAL);
        picture = new Picture(evidence);
        inputs = table("Input", "Value");
        trace = table("Step", "Line", "Instruction", "Changes", "Effects", "T-states");
        evidence.setWeights(27, 17, 56);
        trace.addListener(
                SWT.Selection, event -> shown.ifPresent(row -> open.accept(row.run(), (Step) event.item.getData())));
        arrange(false);
    }

    void show(Row row) {
        shown = Optional.of(row);
        words.setText(row.title() + "\n" + String.join("\n", row.details()));
        words.setStyleRange(new StyleRange(0, row.title().length(), null, null, SWT.BOLD));
        inputs.removeAll();
        trace.removeAll();
        Optional<Finding> finding = row.item().filter(Finding.class::isInstance).map(Finding.class::cast);
        picture.show(finding.map(Finding::figures).orElse(List.of()));
        arrange(finding.isPresent());
        finding.ifPresent(this::fill);
    }

    private void fill(Finding finding) {
        finding.garbage().forEach((name, value) -> add(inputs, name + " (garbage)", value.toString()));
        finding.inputs().forEach((name, value) -> add(inputs, name, value.toString()));
        for (Step step : finding.trace()) {
            TableItem item = add(
                    trace,
                    (step.offending() ? "> " : "") + step.step(),
                    step.place(),
                    step.text(),
                    step.changes(),
                    Objects.requireNonNullElse(step.effects(), ""),
                    String.valueOf(step.cycles()));
            item.setData(step);
            if (step.offending()) {
                item.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
                trace.select(trace.indexOf(item));
            }
        }
        Stream.of(inputs, trace).flatMap(table -> Stream.of(table.getColumns())).forEach(TableColumn::pack);
        trace.setTopIndex(Math.max(0, trace.getSelectionIndex() - STEPS_BEFORE_THE_FAULT));
    }

    private void arrange(boolean withCase) {
        GridDataFactory.fillDefaults()
                .grab(true, !withCase)
                .hint(1, LINES_ABOVE_A_CASE * words.getLineHeight())
                .applyTo(words);
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(1, 1)
                .exclude(!withCase)
                .applyTo(evidence);
        evidence.setVisible(withCase);
        panel.layout(true, true);
    }

    private Table table(String... headings) {
        Table table = new Table(evidence, SWT.SINGLE | SWT.FULL_SELECTION | SWT.BORDER);
        table.setHeaderVisible(true);
        for (String heading : headings) {
            new TableColumn(table, SWT.LEFT).setText(heading);
        }
        return table;
    }

    private static TableItem add(Table table, String... cells) {
        TableItem item = new TableItem(table, SWT.NONE);
        item.setText(cells);
        return item;
    }
}
