package org.z80check.eclipse.editor;

import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.jface.text.rules.DefaultDamagerRepairer;
import org.eclipse.jface.text.rules.RuleBasedScanner;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;

/** Colours a contract in the generic editor, in tones that show on both light and dark. */
public final class ContractColours extends PresentationReconciler {
    public ContractColours() {
        // No word spans lines, so the usual damager, which takes whole lines, will do.
        DefaultDamagerRepairer lines = new DefaultDamagerRepairer(new RuleBasedScanner()) {
            @Override
            public void createPresentation(TextPresentation presentation, ITypedRegion region) {
                String text = fDocument.get().substring(region.getOffset(), region.getOffset() + region.getLength());
                presentation.setDefaultStyleRange(new StyleRange(region.getOffset(), region.getLength(), null, null));
                Word.in(text).forEach(word -> presentation.addStyleRange(style(word, region.getOffset())));
            }
        };
        setDamager(lines, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(lines, IDocument.DEFAULT_CONTENT_TYPE);
    }

    private static StyleRange style(Word word, int offset) {
        Color colour =
                switch (word.kind()) {
                    case COMMENT -> new Color(128, 128, 128);
                    case STRING -> new Color(50, 145, 65);
                    case NUMBER -> new Color(200, 105, 20);
                    case KEYWORD -> new Color(180, 75, 190);
                    case BUILT_IN -> new Color(25, 130, 200);
                };
        int weight = word.kind() == Word.Kind.KEYWORD ? SWT.BOLD : SWT.NORMAL;
        return new StyleRange(offset + word.start(), word.end() - word.start(), colour, null, weight);
    }
}
