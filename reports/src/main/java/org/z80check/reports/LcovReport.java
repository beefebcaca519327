package org.z80check.reports;

import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.base.Printable;
import org.z80check.kernel.result.Coverage;
import org.z80check.spec.result.Result;

/** Coverage of the assembly source as an LCOV tracefile. A count is 1 if any case got there, and 0 if none did. */
public final class LcovReport {

    /** The ways out of one instruction that any routine's cases took. */
    private record Ways(boolean conditional, boolean taken, boolean notTaken) {
        Ways or(Ways other) {
            return new Ways(conditional || other.conditional, taken || other.taken, notTaken || other.notTaken);
        }

        boolean reached() {
            return taken || notTaken;
        }
    }

    private LcovReport() {}

    /** It leaves out code without a source line, and results in which no case ran. */
    public static String render(ListIterable<Result> results) {
        Map<String, Map<Integer, MutableList<Ways>>> files = new TreeMap<>();
        for (Result result : results.select(Result::coverageMeasured)) {
            MutableBag<Location> met = Bags.mutable.empty();
            for (Coverage.Instruction each : result.coverage().instructions()) {
                each.line().location().filter(at -> at.line() > 0).ifPresent(at -> {
                    // A macro can put several instructions on a line, which are known by their order.
                    int order = met.addOccurrences(new Location(at.file(), at.line(), 0), 1) - 1;
                    MutableList<Ways> known = files.computeIfAbsent(at.file(), unused -> new TreeMap<>())
                            .computeIfAbsent(at.line(), unused -> Lists.mutable.empty());
                    Ways ways = new Ways(each.conditional(), each.taken(), each.notTaken());
                    if (order < known.size()) {
                        known.set(order, known.get(order).or(ways));
                    } else {
                        known.add(ways);
                    }
                });
            }
        }
        StringBuilder text = new StringBuilder();
        files.forEach((file, source) -> text.append(section(file, source).makeString("", "\n", "\n")));
        return text.toString();
    }

    private static ListIterable<String> section(String file, Map<Integer, MutableList<Ways>> source) {
        MutableList<String> records = Lists.mutable.of("TN:", "SF:" + Printable.of(file));
        source.forEach((line, all) -> all.select(Ways::conditional).forEachWithIndex((ways, block) -> {
            records.add("BRDA:" + line + "," + block + ",0," + count(ways, ways.taken()));
            records.add("BRDA:" + line + "," + block + ",1," + count(ways, ways.notTaken()));
        }));
        MutableList<MutableList<Ways>> lines = Lists.mutable.withAll(source.values());
        MutableList<Ways> branches = lines.flatCollect(all -> all.select(Ways::conditional));
        records.add("BRF:" + 2 * branches.size());
        records.add("BRH:" + (branches.count(Ways::taken) + branches.count(Ways::notTaken)));
        source.forEach((line, all) -> records.add("DA:" + line + "," + (all.anySatisfy(Ways::reached) ? 1 : 0)));
        records.add("LF:" + lines.size());
        records.add("LH:" + lines.count(all -> all.anySatisfy(Ways::reached)));
        return records.with("end_of_record");
    }

    private static String count(Ways ways, boolean went) {
        return went ? "1" : ways.reached() ? "0" : "-";
    }
}
