package org.z80check.eclipse.ui;

import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.BooleanFieldEditor;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.jface.preference.IntegerFieldEditor;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.preferences.ScopedPreferenceStore;
import org.z80check.eclipse.run.Settings;

/** Preferences, z80check. */
public final class PreferencesPage extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {
    private static final int SECONDS_IN_A_WEEK = 7 * 24 * 3600;

    public PreferencesPage() {
        super(GRID);
    }

    @Override
    public void init(IWorkbench workbench) {
        setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, Settings.PLUGIN));
        getPreferenceStore().setDefault(Settings.FUZZ_SECONDS, Settings.USUAL_FUZZ_SECONDS);
    }

    @Override
    protected void createFieldEditors() {
        addField(new BooleanFieldEditor(
                Settings.CHECK_ON_SAVE,
                "&Check on save (runs the build command in z80check.toml)",
                getFieldEditorParent()));
        IntegerFieldEditor seconds =
                new IntegerFieldEditor(Settings.FUZZ_SECONDS, "&Seconds to fuzz each routine:", getFieldEditorParent());
        seconds.setValidRange(1, SECONDS_IN_A_WEEK);
        addField(seconds);
    }
}
