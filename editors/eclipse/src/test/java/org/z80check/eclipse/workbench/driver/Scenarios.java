package org.z80check.eclipse.workbench.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.ProjectScope;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.PreferenceDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.dialogs.PreferencesUtil;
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
        IFile player = game.copy("game", "player.asm", "hero/player.asm");
        aSurveyListsRoutinesAndMarksHazards(player);
        aDiffOfTwoFilesMarksTheNewOne(player);
        aDiffSinceARevisionReplacesOnlyItsOwnMarkers(player);
        aProjectIsSurveyedAndStoppingKeepsItsMarkers(player);
    }

    private void findingsAreShownAndClearOnceMended() throws Exception {
        IFile file = game.copy("examples", "collision/first-draft.asm", "collision.asm");
        user.select(file);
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
        user.begin("check");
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

    private void aSurveyListsRoutinesAndMarksHazards(IFile player) throws Exception {
        new ProjectScope(player.getProject())
                .getNode("org.z80check.eclipse")
                .put(
                        "flags:hero/player.asm",
                        "--contract ../maths/add.contract --entry add_bytes --no-proof --cases 300");
        user.open(player);
        user.choose("check");
        listed("player.asm: failed .*");
        List<String> faults = errors(player);
        user.choose("survey");
        listed("player.asm: 5 routines, 1 incomplete, 1 hazard \\(z80\\)");
        // 4 + 4 + 4 + 4 + 7 + 10.
        listed("add_bytes: 33 T-states; 7 bytes; stack 0; reads b, c; changes a, b, h, l, flags");
        // 4 + 11 if it returns early, or else 4 + 5 + 11 + 10 + 7 + 10.
        listed("sign: 15 to 47 T-states; 7 bytes; stack 2; reads a; changes a, flags");
        // 11 + 4 + 7 + 10 if the port is ready at once.
        listed("wait: 32 or more T-states \\(unbounded\\); 6 bytes; stack 0; reads port \\$10; changes a, flags");
        listed("dispatch \\(incomplete\\): 4 or more T-states .*; 1 byte; stack unknown; reads h, l; .*");
        user.sees(
                "a hazard with its input",
                () -> warnings(player),
                all -> all.size() == 1 && any(all, "1: add_bytes: stale header: .* b\\b.*Input: .*c = [1-9].*"));
        user.sees("the check's markers", () -> errors(player), all -> !all.isEmpty() && all.equals(faults));
        listed("player.asm: failed .*");
        user.act(() -> user.click(row("sign: ")));
        user.sees("the routine's line", user::caret, "player.asm:15"::equals);
        user.act(() -> row("dispatch").getParent().showItem(row("dispatch")));
        user.screenshot("eclipse-survey");
    }

    private void aDiffOfTwoFilesMarksTheNewOne(IFile player) throws Exception {
        Game.commit(player);
        ITextEditor editor = user.open(player);
        user.replace(editor, "ld a,3", "ld a,4");
        user.replace(editor, "    push bc\n    pop bc\n", "");
        user.act(() -> editor.doSave(null));
        // The copy is the later file, so it is offered as the new one.
        IFile old = game.copy("game", "player.asm", "hero/saved/before.asm");
        old.setLocalTimeStamp(player.getLocalTimeStamp() + 2000);
        user.select(old, player);
        user.begin("diff");
        answer("Old: my game/hero/player.asm\nNew: my game/hero/saved/before.asm", "Swap");
        answer("Old: my game/hero/saved/before.asm\nNew: my game/hero/player.asm", "Compare");
        listed("diff my game/hero/saved/before.asm \\(old\\) to my game/hero/player.asm \\(new\\)");
        listed("failed: 1 differs, 1 equivalent, 3 unchanged");
        listed("speed: differs");
        listed("sign: equivalent");
        user.sees(
                "the difference",
                () -> errors(player),
                all -> any(all, "11: speed differs: a is 3 in the old build and 4 in the new.*Input: .+"));
        clear(old);
        user.act(user::makeRoom);
        user.act(() -> user.click(row("a is 3")));
        user.sees("the difference's line", user::caret, "player.asm:11"::equals);
        user.act(() -> row("sign: equivalent").getParent().showItem(row("sign: equivalent")));
        user.screenshot("eclipse-diff");
    }

    private void aDiffSinceARevisionReplacesOnlyItsOwnMarkers(IFile player) throws Exception {
        user.replace(user.open(player), "ld a,4", "ld a,3");
        user.begin("diff");
        answer("New: my game/hero/player.asm\nOld: .*git revision:", "OK");
        listed("diff HEAD \\(old\\) to my game/hero/player.asm \\(new\\)");
        listed("proved: 1 equivalent, 4 unchanged");
        user.sees("no difference", () -> errors(player), all -> !any(all, ".*differs.*"));
        marked(player, "\\d: wrong result");
        marked(player, "1: add_bytes: stale header");

        user.open(game.write("hero/untracked.asm", "start:\n    ret\n"));
        user.begin("diff");
        answer("New: my game/hero/untracked.asm\n.*", "OK");
        marked(player.getProject().getFile("hero/untracked.asm"), "0: .*HEAD");

        user.replace(user.open(player), "ld h,0", "ld h,0\n    rl h");
        user.choose("check");
        user.sees("the mended result", () -> errors(player), all -> !any(all, ".*wrong result.*"));
        marked(player, "1: add_bytes: stale header");
    }

    private void aProjectIsSurveyedAndStoppingKeepsItsMarkers(IFile player) throws Exception {
        ITextEditor editor = user.open(game.write("hero/z80check.toml", "file = 'player.asm'\n"));
        user.choose("survey");
        // The added rl h takes 8 more.
        listed("add_bytes: 41 T-states; 9 bytes; .*");
        user.sees("the hazard once", () -> warnings(player), all -> all.size() == 1);

        user.replace(editor, "file", "build = 'sleep 600'\nfile");
        user.choose("survey");
        user.sees(
                "the command and its build",
                () -> ProcessHandle.current().descendants().count(),
                count -> count > 1);
        user.choose("stop");
        listed("survey my game/hero/z80check.toml \\(stopped\\)");
        user.sees("no rows of the earlier survey", user::rowTexts, rows -> !any(rows, "add_bytes: 41 .*"));
        marked(player, "1: add_bytes: stale header");
    }

    private void answer(String question, String button) throws InterruptedException {
        user.sees(
                "a dialog like " + question,
                () -> user.widgets(Label.class).stream().map(Label::getText).toList(),
                labels -> any(labels, question));
        user.act(() -> User.selected(button(button), null));
    }

    private static List<String> errors(IFile file) throws CoreException {
        return Game.markers(file, severity -> severity == IMarker.SEVERITY_ERROR);
    }

    private static List<String> warnings(IFile file) throws CoreException {
        return Game.markers(file, severity -> severity == IMarker.SEVERITY_WARNING);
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
