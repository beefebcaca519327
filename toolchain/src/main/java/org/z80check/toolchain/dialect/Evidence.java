package org.z80check.toolchain.dialect;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.isa.Cpu;

/** What a source's own text shows about its assembler and its CPU. */
public final class Evidence {
    private static final int FIRST_LINES = 1000;
    private static final int MOST_LINES = 10_000;
    private static final int LONGEST_LINE = 120;
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern STRING = Pattern.compile("\"[^\"]*(?:\"|$)|(?<!\\w)'[^']*(?:'|$)");
    private static final Pattern SM83_ONLY = Pattern.compile(Clue.START
            + "(?:(?:ldh|ldhl|swap) \\S|ld[id] [a(\\[].*,|add sp ?,)|[(\\[] ?hl(?:[id]| ?[+-]) ?[)\\]]|, ?sp ?[+-]"
            + "|^ ?\\.(?:gbheader|cartridgetype|computegbchecksum|nintendologo)\\b|^ (?:stop|stop 0)$|ff00 ?\\+ ?c\\b");
    private static final Pattern Z80_ONLY = Pattern.compile(Clue.START
            + "(?:(?:djnz|im|sll|sli) \\S|(?:ex|in|out) \\S+ ?,|(?:sbc|adc) hl|(?:jp|call) (?:m|p[eo]?) ?,|ret (?:m|p[eo]?)$"
            + "|ld (?:(?:hl|de|bc|sp) ?, ?\\[|\\[[^,]*, ?(?:hl|de|bc)$|a ?, ?[ir]$|[ir] ?, ?a$))"
            + "|^ (?:exx|neg|r[lr]d|retn|(?:ld|cp|in)[id]r?|out[id]|ot[id]r)$|[ ,(\\[]i[xy][hl]?\\b");
    private static final Pattern FOR_THE_NEXT = Pattern.compile("^ (?:device zxspectrumnext|opt .*--zxnext)");
    private static final Pattern LONE_ADDRESS = Pattern.compile("\\bld a ?, ?\\([\\w.$]+\\)$");

    private final MutableSet<String> lines = Sets.mutable.empty();
    private final ImmutableList<Dialect> firm;

    /** The lines are code without comments. */
    public Evidence(Iterable<String> code) {
        Iterator<String> rest = code.iterator();
        ImmutableList<Dialect> first = firmAfter(rest, FIRST_LINES);
        // RGBDS has one CPU, so more lines have nothing to add.
        firm = !rest.hasNext() || first.equals(List.of(Dialect.RGBDS)) ? first : firmAfter(rest, MOST_LINES);
    }

    private ImmutableList<Dialect> firmAfter(Iterator<String> rest, int count) {
        while (rest.hasNext() && lines.size() < count) {
            String line = rest.next();
            line = STRING.matcher(line.substring(0, Math.min(line.length(), LONGEST_LINE)))
                    .replaceAll("\"\"");
            lines.add(SPACES.matcher(line).replaceAll(" ").stripTrailing().toLowerCase(Locale.ROOT));
        }
        ImmutableList<Dialect> rare = narrow(Dialect.ALL, Clue.RARE);
        return rare.size() == 1 ? rare : narrow(Dialect.COMMON, Clue.FIRM);
    }

    /** The CPU that the source is most likely for. */
    public Cpu cpu(Optional<Dialect> declared) {
        ImmutableList<Dialect> dialects = declared.map(Lists.immutable::of).orElse(firm);
        if (dialects.size() == 1 && dialects.contains(Dialect.RGBDS)) {
            return Cpu.SM83;
        }
        if (dialects.noneSatisfy(CpuProfile.of(Cpu.SM83).usualDialects()::contains)) {
            return count(FOR_THE_NEXT) > 0 ? Cpu.Z80N : Cpu.Z80;
        }
        int z80 = count(Z80_ONLY);
        boolean looksLikeRgbds = z80 == 0
                && narrow(dialects, Clue.WEAK).contains(Dialect.RGBDS)
                && lines.anySatisfy(line -> line.contains("["));
        return looksLikeRgbds || count(SM83_ONLY) > z80 ? Cpu.SM83 : Cpu.Z80;
    }

    /** The dialects that the source may be in. A file that fits none is read by all that its firm clues leave. */
    public Grammar grammar(Cpu cpu) {
        if (firm.size() == 1) {
            return new Grammar(firm, true);
        }
        ImmutableList<Dialect> forCpu = CpuProfile.of(cpu).dialects();
        ImmutableList<Dialect> possible = orElse(forCpu.select(firm::contains), forCpu);
        // Nobody puts a lone name in parentheses to load it as a constant, in a file with no square brackets.
        if (count(LONE_ADDRESS) > 0 && lines.noneSatisfy(line -> line.contains("["))) {
            possible = orElse(possible.newWithout(Dialect.RGBDS), possible);
        }
        ImmutableList<Dialect> fitting = narrow(possible, Clue.WEAK);
        fitting = orElse(fitting.select(CpuProfile.of(cpu).usualDialects()::contains), fitting);
        return new Grammar(orElse(fitting, possible), false);
    }

    private ImmutableList<Dialect> narrow(ImmutableList<Dialect> dialects, ImmutableList<Clue> clues) {
        ImmutableList<Dialect> left = dialects;
        for (Clue clue : clues) {
            Matcher matcher = clue.pattern().matcher("");
            if (!left.allSatisfy(clue.accepted()::contains)
                    && lines.anySatisfy(line -> matcher.reset(line).find())) {
                left = left.select(clue.accepted()::contains);
            }
        }
        return left;
    }

    private int count(Pattern pattern) {
        return lines.count(line -> pattern.matcher(line).find());
    }

    private static ImmutableList<Dialect> orElse(ImmutableList<Dialect> preferred, ImmutableList<Dialect> fallback) {
        return preferred.isEmpty() ? fallback : preferred;
    }
}
