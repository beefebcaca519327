package org.z80check.eclipse.ui;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.PropertyPage;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.run.Settings;

/** A file's Properties, z80check. */
public final class FlagsPage extends PropertyPage {
    private @Nullable Text flags;

    public FlagsPage() {
        noDefaultAndApplyButton();
    }

    @Override
    protected Control createContents(Composite parent) {
        Composite page = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().applyTo(page);
        new Label(page, SWT.NONE).setText("&Flags, as on the command line:");
        flags = new Text(page, SWT.BORDER);
        flags.setText(Settings.flags(file()));
        GridDataFactory.fillDefaults().grab(true, false).applyTo(flags);
        new Label(page, SWT.NONE).setText("""
                For example: --contract point-box --entry Collide --require "p1.x < 160"
                Paths start from this file's folder.
                A routine with flags is checked by itself, and not through z80check.toml.
                Survey and Diff take only the flags for reading the file and for the search.""");
        return page;
    }

    @Override
    public boolean performOk() {
        try {
            if (flags != null) {
                Settings.setFlags(file(), flags.getText());
            }
            return true;
        } catch (CoreException e) {
            setErrorMessage(e.getMessage());
            return false;
        }
    }

    private IFile file() {
        return Adapters.adapt(getElement(), IFile.class);
    }
}
