package org.z80check.reports.html;

import java.nio.file.Path;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.result.Finding;
import org.z80check.reports.picture.VerdictMap;
import org.z80check.reports.words.InputWords;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Result;

/** One finding, with its pictures and its trace. Text that does not apply is "". */
record FindingView(
        String id,
        int number,
        String kind,
        ImmutableList<String> boundaries,
        String summary,
        ImmutableList<String> inputs,
        String layout,
        String garbage,
        String place,
        String instruction,
        String remark,
        ImmutableList<String> advice,
        String stored,
        ImmutableList<Picture> pictures,
        ImmutableList<TraceView> trace) {
    static String id(String routineId, int index) {
        return routineId + "-finding-" + (index + 1);
    }

    static FindingView of(Result result, String routineId, int index) {
        Finding finding = result.findings().get(index);
        MutableList<Picture> pictures =
                new Scene(result.problem(), finding).pictures().toList();
        VerdictMap.of(result, finding).ifPresent(map -> pictures.add(MapPicture.of(map, finding)));
        return new FindingView(
                id(routineId, index),
                index + 1,
                Words.kind(finding),
                finding.boundaries(),
                finding.summary(),
                InputWords.phrases(result, finding),
                Words.layout(result, finding),
                Words.garbage(finding),
                finding.culprit().line().cite(),
                finding.culprit().line().text(),
                finding.culprit().remark(),
                Words.advice(result, finding),
                finding.stored().map(Path::toString).orElse(""),
                pictures.toImmutable(),
                Lists.immutable.fromStream(TraceView.of(result, finding).stream()));
    }
}
