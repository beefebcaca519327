package org.z80check.eclipse.workbench.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.PreferenceDialog;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.part.ISetSelectionTarget;
import org.eclipse.ui.texteditor.ITextEditor;

/** A user's day with the plug-in. Each step fails if what it waits for never shows. */
final class Scenarios {
    private final User user;
    private final Game game = new Game();

    Scenarios(User user) throws CoreException {
        this.user = user;
    }

    void playAll() throws Exception {
        user.act(() -> user.window().getShell().setBounds(0, 0, 1280, 1000));
        findingsAreShownAndClearOnceMended();
        IFile routine = game.copy("game", "add.asm", "maths/add.asm");
        IFile contract = game.copy("game", "add.contract", "maths/add.contract");
        aContractIsColouredAndItsErrorsAreMarked(routine, contract);
        savingChecksOnceThatIsTurnedOn(routine);
        fuzzingFindsFaultsAndCanBeStopped(routine);
        aProjectFileGivesItsRoutinesTheirContracts();
        everyKindOfShapeIsDrawn();
        aContractAsksForItsRoutine();
    }

    private void findingsAreShownAndClearOnceMended() throws Exception {
        IFile file = game.copy("examples", "collision/first-draft.asm", "collision.asm");
        user.act(() -> ((ISetSelectionTarget) user.page().findView(IPageLayout.ID_PROJECT_EXPLORER))
                .selectReveal(new StructuredSelection(file)));
        user.show(IPageLayout.ID_PROJECT_EXPLORER);
        offered(() -> row("collision.asm").getParent());
        user.choose("check");
        ITextEditor editor = user.open(file);
        offered(() -> editor.getAdapter(Control.class));
        user.act(user::makeRoom);
        marked(file, "34: wrong result on touching-edges");
        user.show(User.PROBLEMS);
        user.sees("a row in Problems", user::rowTexts, rows -> any(rows, "Errors \\(\\d+ items.*"));

        user.show(User.RESULTS);
        listed("collision.asm: failed \\(collision, z80\\)");
        user.act(() -> user.click(row("wrong result on touching-edges")));
        user.sees("the finding's line", user::caret, "collision.asm:34"::equals);
        user.sees("the inputs", () -> column(0, 0), names -> names.containsAll(List.of("p1.x", "p2.y", "widths[0]")));
        user.sees("the trace", () -> column(1, 2), steps -> any(steps, "jp nc,miss"));
        user.screenshot("eclipse");
        user.act(() -> {
            Table trace = user.widgets(Table.class).get(1);
            User.selected(trace, trace.getItem(2));
        });
        user.sees("the third step's line", user::caret, "collision.asm:5"::equals);

        String mended = Files.readString(Path.of(System.getProperty("driver.examples"), "collision/saturating.asm"));
        user.replace(editor, Files.readString(file.getLocation().toFile().toPath()), mended);
        user.choose("check");
        clear(file);
        listed("collision.asm: (proved|passed) .*");
    }

    private void aContractIsColouredAndItsErrorsAreMarked(IFile routine, IFile contract) throws Exception {
        ITextEditor editor = user.open(contract);
        StyledText text = (StyledText) user.ask(() -> editor.getAdapter(Control.class));
        user.sees("a bold keyword", () -> style(text, "expect").fontStyle, style -> style == SWT.BOLD);
        user.sees("a plain name", () -> style(text, "left").fontStyle, style -> style == SWT.NORMAL);
        user.replace(editor, "= left + right  //", "= left + rihgt  //");
        user.choose("prove");
        marked(contract, "9: .*rihgt");
        user.screenshot("eclipse-contract");
        user.replace(editor, "rihgt", "right");
        user.choose("prove");
        clear(contract);
        marked(routine, "\\d: wrong result on carry");
    }

    private void savingChecksOnceThatIsTurnedOn(IFile routine) throws Exception {
        ITextEditor editor = user.open(routine);
        user.replace(editor, "ld h,0", "ld h,0\n    rl h");
        user.act(() -> editor.doSave(null));
        if (Job.getJobManager().find("org.z80check.eclipse").length > 0) {
            throw new AssertionError("saving started a check, although that is off");
        }
        user.act(() -> {
            PreferenceDialog dialog =
                    PreferencesUtil.createPreferenceDialogOn(null, "org.z80check.eclipse.preferences", null, null);
            dialog.setBlockOnOpen(false);
            dialog.open();
            button("&Check on save").setSelection(true);
            User.selected(button("&Check on save"), null);
            user.widgets(Text.class).stream()
                    .filter(field -> field.getText().equals("60"))
                    .forEach(field -> field.setText("3600"));
            User.selected(button("Apply and Close"), null);
        });
        user.replace(editor, "; Adds", "; Now adds");
        user.act(() -> editor.doSave(null));
        clear(routine);
        listed("add.asm: proved \\(add, z80\\)");
        InstanceScope.INSTANCE.getNode("org.z80check.eclipse").putBoolean("checkOnSave", false);
    }

    private void fuzzingFindsFaultsAndCanBeStopped(IFile routine) throws Exception {
        user.replace(user.open(routine), "ld a,b", "ld a,b\n    inc d");
        user.choose("fuzz");
        List<ProcessHandle> processes = user.sees(
                "the command and a worker",
                () -> ProcessHandle.current().descendants().toList(),
                all -> all.size() > 1);
        user.choose("stop");
        listed("fuzz my game/maths/add.asm \\(stopped\\)");
        marked(routine, "4: clobbered register");
        user.sees(
                "no process left",
                () -> processes.stream().filter(ProcessHandle::isAlive).toList(),
                List::isEmpty);
    }

    private void aProjectFileGivesItsRoutinesTheirContracts() throws Exception {
        IFile routine = game.copy("game", "add.asm", "level/src/sum.asm");
        game.copy("game", "add.contract", "level/rules.contract");
        IFile project = game.write("level/z80check.toml", """
                [[routine]]
                name = "sum"
                file = "src/sum.asm"
                contract = "rules.contract"
                cpu = "6502"
                """);
        ITextEditor editor = user.open(project);
        user.choose("check");
        marked(project, "5: .*6502");
        user.replace(editor, "6502", "sm83");
        user.open(routine);
        user.choose("check");
        clear(project);
        marked(routine, "\\d: wrong result on carry");
        listed("sum: failed \\(add, sm83\\)");
        user.open(game.copy("game", "add.asm", "level/src/forgotten.asm"));
        user.choose("check");
        listed("forgotten.asm is not listed in z80check.toml");
    }

    private void everyKindOfShapeIsDrawn() throws Exception {
        game.write("shapes/all.contract", """
                contract shapes
                entry start
                output one: u8 in a
                expect one = 1
                draw point(225, 5)
                draw segment(220, 35, 240, 40)
                draw line(230, 0, 231, 4)
                draw circle(250, 20, 12)
                draw polygon(260, 0, 280, 10, 262, 14)
                """);
        user.open(game.write("shapes/all.asm", "start:\n    ld a,2\n    ret\n"));
        user.choose("check");
        user.sees(
                "the shapes, in the picture's tip",
                () -> user.widgets(Canvas.class).stream()
                        .map(Control::getToolTipText)
                        .toList()
                        .toString(),
                tips -> tips.matches("(?s).*point.*segment.*line.*circle \\[250, 20, 12].*polygon.*"));
        user.screenshot("shapes");
    }

    private void aContractAsksForItsRoutine() throws Exception {
        IFile routine = game.copy("game", "add.asm", "a loose one.asm");
        user.open(game.copy("game", "add.contract", "maths/other rules.contract"));
        user.window().getShell().getDisplay().asyncExec(() -> user.choose("check"));
        user.sees(
                "the routines to choose from",
                () -> user.widgets(Table.class).stream()
                        .flatMap(table -> Stream.of(table.getSelection()))
                        .map(TableItem::getText)
                        .toList(),
                names -> names.contains("a loose one.asm"));
        user.act(() -> User.selected(button("OK"), null));
        marked(routine, "\\d: wrong result on carry");

        user.act(() -> {
            PreferenceDialog dialog =
                    PreferencesUtil.createPropertyDialogOn(null, routine, "org.z80check.eclipse.flags", null, null);
            dialog.setBlockOnOpen(false);
            dialog.open();
            user.widgets(Text.class).stream()
                    .filter(field -> field.getText().equals("--contract \"maths/other rules.contract\""))
                    .forEach(field -> field.append(" --no-such-flag"));
            User.selected(button("Apply and Close"), null);
        });
        user.open(routine);
        user.choose("check");
        marked(routine, "0: z80check gave no verdict.*--no-such-flag");
    }

    private void offered(Callable<Control> control) throws InterruptedException {
        user.sees("z80check in the menu", () -> user.contextMenu(control.call()), items -> items.contains("z80check"));
    }

    private void marked(IFile file, String start) throws InterruptedException {
        user.sees("a marker like " + start, () -> Game.markers(file), markers -> any(markers, start + ".*"));
    }

    private void clear(IFile file) throws InterruptedException {
        user.sees("no markers on " + file, () -> Game.markers(file), List::isEmpty);
    }

    private void listed(String pattern) throws InterruptedException {
        user.sees("a row like " + pattern, user::rowTexts, rows -> any(rows, pattern));
    }

    private TreeItem row(String start) {
        return user.rows().stream()
                .filter(row -> row.getText().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private Button button(String start) {
        return user.widgets(Button.class).stream()
                .filter(button -> button.getText().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private List<String> column(int table, int column) {
        return Stream.of(user.widgets(Table.class).get(table).getItems())
                .map(item -> item.getText(column))
                .toList();
    }

    private static StyleRange style(StyledText text, String word) {
        return Objects.requireNonNullElse(
                text.getStyleRangeAtOffset(text.getText().indexOf(word)), new StyleRange());
    }

    private static boolean any(List<String> texts, String pattern) {
        return texts.stream().anyMatch(text -> text.matches(pattern));
    }
}
