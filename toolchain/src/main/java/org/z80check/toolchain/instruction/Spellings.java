package org.z80check.toolchain.instruction;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.z80check.emulator.isa.Cpu;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.Snippet;

/** Turns the other ways to write an instruction into the one that its form has. */
final class Spellings {
    private static final Set<String> NAMES_A = Set.of("add", "adc", "sbc");
    private static final Set<String> IMPLIES_A = Set.of("sub", "and", "xor", "or", "cp");
    private static final Pattern TOP_PAGE = Pattern.compile("(?i)[(\\[]\\$ff00\\+");

    private Spellings() {}

    /** Whether it is {@code sub a,x} or the like, which one assembler reads as two instructions. */
    static boolean namesImpliedAccumulator(Written written) {
        return IMPLIES_A.contains(written.mnemonic())
                && written.arguments().size() == 2
                && written.argument(0).is("a");
    }

    static Written usual(Written written, Cpu cpu, Grammar grammar) {
        if (namesImpliedAccumulator(written)) {
            return written.as(written.mnemonic(), written.argument(1));
        }
        if (NAMES_A.contains(written.mnemonic()) && written.arguments().size() == 1) {
            return written.as(written.mnemonic(), written.implied("a"), written.argument(0));
        }
        return switch (written.key()) {
            case "jp hl", "jp ix", "jp iy" -> written.map(pointer -> pointer.as("(" + pointer.shape() + ")"));
            case "cpl a", "neg a" -> written.as(written.mnemonic());
            default ->
                switch (cpu) {
                    case Z80 -> z80(written, grammar);
                    case Z80N -> next(written, grammar);
                    case SM83 -> sm83(written, grammar);
                };
        };
    }

    private static Written next(Written written, Grammar grammar) {
        return switch (written.key()) {
            case "mul", "mul de" -> written.as("mul", written.implied("d"), written.implied("e"));
            case "swapnib a", "mirror a" -> written.as(written.mnemonic());
            default -> z80(written, grammar);
        };
    }

    private static Written z80(Written written, Grammar grammar) {
        if (written.mnemonic().equals("sli") || written.mnemonic().equals("sl1")) {
            return written.renamed("sll");
        }
        return switch (written.key()) {
            case "jp (ix+d)", "jp (iy+d)" ->
                written.map(pointer ->
                        pointer.value().is("0") ? pointer.as(pointer.shape().replace("+d", "")) : pointer);
            case "ex af,af", "ex af", "exa" -> written.as("ex", written.implied("af"), written.implied("af'"));
            case "ex hl,de", "ex hl,(sp)", "ex ix,(sp)", "ex iy,(sp)" ->
                written.as("ex", written.argument(1), written.argument(0));
            case "in a,n", "out n,a" ->
                grammar.any(Feature.BARE_PORTS)
                        ? written.map(port -> port.is("a") ? port : port.as(Argument.MEMORY))
                        : written;
            case "in (c)" -> written.as("in", written.implied("f"), written.argument(0));
            default -> written;
        };
    }

    private static Written sm83(Written written, Grammar grammar) {
        return switch (written.key()) {
            case "ldi a,(hl)", "ldi (hl),a" -> stepped(written, "(hl+)");
            case "ldd a,(hl)", "ldd (hl),a" -> stepped(written, "(hl-)");
            case "ld a,(c)", "ld (c),a", "ldio a,(c)", "ldio (c),a", "ldio a,(n)", "ldio (n),a" ->
                written.renamed("ldh");
            case "ldhl sp,n", "lda hl,sp+d" ->
                written.as("ld", written.implied("hl"), written.argument(1).as(Argument.STACK_OFFSET));
            case "lda sp,sp+d" ->
                written.as("add", written.argument(0), written.argument(1).as(Argument.IMMEDIATE));
            case "ld a,(n)", "ld (n),a" -> shortened(written, grammar);
            default -> written;
        };
    }

    private static Written stepped(Written written, String pointer) {
        return written.renamed("ld").map(argument -> argument.is("(hl)") ? argument.as(pointer) : argument);
    }

    private static Written shortened(Written written, Grammar grammar) {
        Argument address = written.argument(written.argument(0).is("a") ? 1 : 0);
        Matcher topPage = TOP_PAGE.matcher(address.source().text());
        Snippet source = written.source();
        if (!topPage.lookingAt()
                || !grammar.decide(
                        Feature.SHORTENS_HIGH_PAGE, source.location(), source.text(), "two bytes", "three")) {
            return written;
        }
        Argument low = new Argument(Argument.MEMORY, address.value().from(topPage.end() - 1), address.source());
        return written.renamed("ldh").map(argument -> argument.is("a") ? argument : low);
    }
}
