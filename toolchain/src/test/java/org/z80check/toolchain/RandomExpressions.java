package org.z80check.toolchain;

import java.util.List;
import java.util.Random;
import org.z80check.base.Location;
import org.z80check.toolchain.dialect.AsmOperators;
import org.z80check.toolchain.dialect.Dialect;

/** Expressions made of the operators that one dialect has. */
record RandomExpressions(Random random, List<String> prefixes, List<String> infixes) {
    RandomExpressions(RealAssembler assembler, long seed) {
        this(
                new Random(seed),
                operators(assembler).prefixes().keysView().toSortedList(),
                operators(assembler).infixes().keysView().toSortedList());
    }

    private static AsmOperators operators(RealAssembler assembler) {
        return Dialect.named(assembler.dialect(), Location.of("test"))
                .notation()
                .operators();
    }

    /** A source that has the expression's low word between two other bytes. Its names come before and after it. */
    String source(RealAssembler assembler) {
        String expression = next(3).replace("@", assembler.dialect().equals("sdas") ? "7" : "after");
        String mask = assembler.dialect().equals("pasmo") ? ") and 65535" : ") & 65535";
        return assembler.directive("db") + "1\n" + assembler.directive("dw") + "(" + expression + mask + "\nafter:"
                + assembler.directive("db") + "1\n";
    }

    private String next(int depth) {
        int choice = depth == 0 ? 0 : random.nextInt(10);
        return switch (choice) {
            case 0, 1 ->
                random.nextInt(12) == 0 ? "@" : Integer.toString(random.nextInt(random.nextInt(4) == 0 ? 3000 : 9));
            case 2 -> "(" + next(depth - 1) + ")";
            case 3 -> prefixed(prefixes.get(random.nextInt(prefixes.size())), next(depth - 1));
            default -> next(depth - 1) + " " + infixes.get(random.nextInt(infixes.size())) + " " + next(depth - 1);
        };
    }

    private String prefixed(String prefix, String operand) {
        return Character.isLetter(prefix.charAt(0)) ? prefix + "(" + operand + ")" : prefix + operand;
    }
}
