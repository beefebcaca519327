package org.z80check.eclipse.workbench.driver;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.part.ISetSelectionTarget;
import org.eclipse.ui.texteditor.ITextEditor;

/** What a user can do and see. It knows the plug-in only by its ids and its widgets. */
final class User {
    static final String RESULTS = "org.z80check.eclipse.results";
    static final String PROBLEMS = "org.eclipse.ui.views.ProblemView";
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final IWorkbench workbench = PlatformUI.getWorkbench();

    <T> T ask(Callable<T> question) {
        try {
            return workbench.getDisplay().syncCall(question::call);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    void act(Runnable action) {
        ask(Executors.callable(action));
    }

    /** Waits until what it sees is as wanted. */
    <T> T sees(String what, Callable<T> look, Predicate<T> wanted) throws InterruptedException {
        Instant end = Instant.now().plus(PATIENCE);
        T seen = ask(look);
        for (; !wanted.test(seen); seen = ask(look)) {
            if (Instant.now().isAfter(end)) {
                throw new AssertionError("expected " + what + ", but saw " + seen);
            }
            Thread.sleep(100);
        }
        return seen;
    }

    IWorkbenchWindow window() {
        return workbench.getWorkbenchWindows()[0];
    }

    IWorkbenchPage page() {
        return window().getActivePage();
    }

    ITextEditor open(IFile file) {
        return ask(() -> Adapters.adapt(IDE.openEditor(page(), file), ITextEditor.class));
    }

    void show(String view) {
        ask(() -> page().showView(view));
    }

    void replace(ITextEditor editor, String old, String text) {
        ask(() -> {
            IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
            document.replace(document.get().indexOf(old), old.length(), text);
            return document;
        });
    }

    void choose(String command) {
        ask(() -> window().getService(IHandlerService.class).executeCommand("org.z80check.eclipse." + command, null));
    }

    /** For a command that opens a dialog, and so does not return until that is answered. */
    void begin(String command) {
        workbench.getDisplay().asyncExec(() -> choose(command));
    }

    void select(IFile... files) {
        show(IPageLayout.ID_PROJECT_EXPLORER);
        act(() -> ((ISetSelectionTarget) page().findView(IPageLayout.ID_PROJECT_EXPLORER))
                .selectReveal(new StructuredSelection(files)));
    }

    /** The showing widgets of a type, from left to right. */
    <T extends Control> List<T> widgets(Class<T> type) {
        return Stream.of(workbench.getDisplay().getShells())
                .flatMap(User::descendants)
                .filter(Control::isVisible)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    List<TreeItem> rows() {
        return widgets(Tree.class).stream()
                .flatMap(tree -> rows(tree.getItems()))
                .toList();
    }

    List<String> rowTexts() {
        return rows().stream().map(TreeItem::getText).toList();
    }

    void click(TreeItem row) {
        row.getParent().setSelection(row);
        selected(row.getParent(), row);
    }

    static void selected(Widget widget, Widget item) {
        Event event = new Event();
        event.item = item;
        widget.notifyListeners(SWT.Selection, event);
    }

    /** What a right click on the control offers. */
    List<String> contextMenu(Control control) {
        control.getMenu().notifyListeners(SWT.Show, new Event());
        List<String> items =
                Stream.of(control.getMenu().getItems()).map(MenuItem::getText).toList();
        control.getMenu().notifyListeners(SWT.Hide, new Event());
        return items;
    }

    void makeRoom() {
        page().hideView(page().findView(IPageLayout.ID_OUTLINE));
        page().hideView(page().findView(IPageLayout.ID_PROJECT_EXPLORER));
    }

    /** As {@code file:line}. */
    String caret() {
        ITextEditor editor = Adapters.adapt(page().getActiveEditor(), ITextEditor.class);
        ITextSelection selection =
                (ITextSelection) editor.getSelectionProvider().getSelection();
        return editor.getEditorInput().getName() + ":" + (selection.getStartLine() + 1);
    }

    void screenshot(String name) {
        try {
            // GTK paints a little after it is asked to.
            Thread.sleep(1500);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        act(() -> {
            Display display = workbench.getDisplay();
            Rectangle window = window().getShell().getClientArea();
            int menuBar = window().getShell().toDisplay(0, 0).y;
            Image image = new Image(display, window.width, window.height + menuBar);
            GC screen = new GC(display);
            screen.copyArea(image, 0, 0);
            screen.dispose();
            ImageLoader loader = new ImageLoader();
            loader.data = new ImageData[] {image.getImageData()};
            loader.save(System.getProperty("driver.screenshots") + "/" + name + ".png", SWT.IMAGE_PNG);
            image.dispose();
        });
    }

    void quit() {
        act(() -> page().closeAllEditors(false));
        workbench.getDisplay().asyncExec(workbench::close);
    }

    private static Stream<TreeItem> rows(TreeItem[] items) {
        return Stream.of(items).flatMap(item -> Stream.concat(Stream.of(item), rows(item.getItems())));
    }

    private static Stream<Control> descendants(Control control) {
        Control[] children = control instanceof Composite parent ? parent.getChildren() : new Control[0];
        return Stream.concat(Stream.of(control), Stream.of(children).flatMap(User::descendants));
    }
}
