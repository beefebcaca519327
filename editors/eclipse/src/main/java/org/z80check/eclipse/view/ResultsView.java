package org.z80check.eclipse.view;

import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.progress.IWorkbenchSiteProgressService;
import org.eclipse.ui.statushandlers.StatusManager;
import org.eclipse.ui.texteditor.ITextEditor;
import org.z80check.eclipse.report.Located;
import org.z80check.eclipse.run.History;
import org.z80check.eclipse.run.Run;
import org.z80check.eclipse.run.RunJob;
import org.z80check.eclipse.run.Settings;
import org.z80check.eclipse.run.Topic;

/** The latest runs on the left, and the chosen verdict or finding on the right. */
@SuppressWarnings("NullAway.Init") // Eclipse calls createPartControl before anything else.
public final class ResultsView extends ViewPart {
    public static final String ID = Settings.PLUGIN + ".results";

    private SashForm halves;
    private TreeViewer tree;
    private Details details;
    private boolean updating;
    private boolean wide;

    @Override
    public void createPartControl(Composite parent) {
        halves = new SashForm(parent, SWT.HORIZONTAL);
        tree = new TreeViewer(halves, SWT.SINGLE | SWT.H_SCROLL | SWT.V_SCROLL | SWT.FULL_SELECTION);
        Rows rows = new Rows();
        tree.setContentProvider(rows);
        tree.setLabelProvider(rows);
        tree.setInput(History.INSTANCE);
        details = new Details(halves, this::open);
        halves.setWeights(3, 7);
        getSite().setSelectionProvider(tree);
        tree.addSelectionChangedListener(event -> chosen());
        tree.addOpenListener(event -> chosen());

        Display display = parent.getDisplay();
        Runnable stopListening = History.INSTANCE.listen(run -> display.asyncExec(() -> show(run)));
        parent.addDisposeListener(event -> stopListening.run());
        getSite().getService(IWorkbenchSiteProgressService.class).showBusyForFamily(RunJob.FAMILY);
        History.INSTANCE.runs().stream().reduce((older, newer) -> newer).ifPresent(this::show);
    }

    @Override
    public void setFocus() {
        tree.getControl().setFocus();
    }

    /** It leaves the editors alone: the user may be typing. */
    private void show(Run run) {
        if (tree.getControl().isDisposed()) {
            return;
        }
        updating = true;
        tree.refresh();
        tree.expandAll();
        tree.setSelection(new StructuredSelection(Row.of(run).mostPressing()), true);
        updating = false;
    }

    private void chosen() {
        if (tree.getStructuredSelection().getFirstElement() instanceof Row row) {
            makeRoom(row.run().mode().topic() != Topic.CONTRACT);
            details.show(row);
            if (!updating) {
                row.item().filter(item -> item.line() > 0).ifPresent(item -> open(row.run(), item));
            }
        }
    }

    /** A survey or a diff has long rows, and a check has a picture and a trace. The user's own split lasts until that changes. */
    private void makeRoom(boolean longRows) {
        if (wide != longRows) {
            wide = longRows;
            halves.setWeights(wide ? 13 : 3, 7);
        }
    }

    private void open(Run run, Located place) {
        Optional<IFile> file = run.target().find(place.file());
        if (file.isEmpty() || place.line() == 0) {
            return;
        }
        try {
            IWorkbenchPage page = getSite().getPage();
            IEditorDescriptor usual = IDE.getEditorDescriptor(file.get(), true, false);
            String editorId = usual.isInternal() ? usual.getId() : EditorsUI.DEFAULT_TEXT_EDITOR_ID;
            IEditorPart part = IDE.openEditor(page, file.get(), editorId, false);
            page.bringToTop(part);
            ITextEditor editor = Adapters.adapt(part, ITextEditor.class);
            if (editor != null) {
                IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
                IRegion line = document.getLineInformation(Math.min(place.line(), document.getNumberOfLines()) - 1);
                editor.selectAndReveal(line.getOffset(), line.getLength());
            }
        } catch (PartInitException | BadLocationException e) {
            StatusManager.getManager().handle(Status.error("Could not show " + place.file(), e), StatusManager.SHOW);
        }
    }
}
