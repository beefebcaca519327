package org.z80check.reports;

import org.eclipse.collections.api.list.ListIterable;
import org.z80check.base.InputException;
import org.z80check.reports.html.HtmlPage;
import org.z80check.spec.result.Result;

/** Results as one page that needs no other file and no network. */
public final class HtmlReport {
    private HtmlReport() {}

    public static String render(ListIterable<Result> results, ListIterable<InputException> errors) {
        return HtmlPage.render(results, errors, false);
    }

    /** The page for variants of one routine, which adds a chart of their cycles. */
    public static String comparison(ListIterable<Result> results, ListIterable<InputException> errors) {
        return HtmlPage.render(results, errors, true);
    }
}
