package org.z80check.eclipse.view;

import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.swt.graphics.Image;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.run.History;

/** The contents and labels of the results tree. */
final class Rows extends ColumnLabelProvider implements ITreeContentProvider {
    @Override
    public Object[] getElements(Object history) {
        return ((History) history).runs().stream().map(Row::of).toArray();
    }

    @Override
    public Object[] getChildren(Object row) {
        return ((Row) row).children().toArray();
    }

    @Override
    public @Nullable Object getParent(Object row) {
        return null;
    }

    @Override
    public boolean hasChildren(Object row) {
        return !((Row) row).children().isEmpty();
    }

    @Override
    public String getText(Object row) {
        return ((Row) row).title();
    }

    @Override
    public Image getImage(Object row) {
        String name =
                switch (((Row) row).severity()) {
                    case FINE -> ISharedImages.IMG_OBJS_INFO_TSK;
                    case WARNING -> ISharedImages.IMG_OBJS_WARN_TSK;
                    case ERROR -> ISharedImages.IMG_OBJS_ERROR_TSK;
                };
        return PlatformUI.getWorkbench().getSharedImages().getImage(name);
    }
}
