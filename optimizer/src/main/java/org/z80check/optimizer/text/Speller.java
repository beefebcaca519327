package org.z80check.optimizer.text;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Naming;
import org.z80check.optimizer.code.Operands;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.syntax.Snippet;

/** Writes a new instruction as the user would. */
public record Speller(Habits habits, Operands operands) {
    private static final Set<String> BITWISE = Set.of("and", "or", "xor");
    private static final Set<String> IMPLY_A = Set.of("sub", "and", "or", "xor", "cp");
    private static final String REGISTER = "(?<![\\w.$#])(%s)(?![\\w.])";

    /** {@code target} is the text of a jump's. */
    String spell(Instruction instruction, String target) {
        Form form = instruction.opcode().form();
        Iterator<Immediate> values =
                List.of(instruction.first(), instruction.second()).iterator();
        MutableList<String> parts = form.operands().toList().collect(operand -> switch (operand.kind()) {
            case NAME -> name(operand.text());
            case NUMBER -> operand.text();
            default ->
                instruction.opcode().hasTarget()
                        ? target
                        : value(operand, values.next(), BITWISE.contains(form.mnemonic()));
        });
        if (IMPLY_A.contains(form.mnemonic())
                && habits.prefers("(?i)^(sub|and|x?or|cp)\\s+a\\s*,", "(?i)^(sub|and|x?or|cp)\\s[^,]*$", false)) {
            parts.add(0, name("a"));
        } else if (form.operands().size() == 2
                && List.of("add", "adc", "sbc").contains(form.mnemonic())
                && form.is(form.mnemonic(), "a")
                && habits.prefers("(?i)^(ad[dc]|sbc)\\s[^,]*$", "(?i)^(ad[dc]|sbc)\\s+a\\s*,", false)) {
            parts.remove(0);
        }
        String mnemonic =
                habits.prefers("^[A-Z]", "^[a-z]", false) ? form.mnemonic().toUpperCase(Locale.ROOT) : form.mnemonic();
        return mnemonic
                + (parts.isEmpty()
                        ? ""
                        : habits.gapAfter(mnemonic)
                                + parts.makeString(habits.prefers(",\\s", ",\\S", false) ? ", " : ","));
    }

    /** One of the original's. A disassembly has parentheses, whatever the dialect. */
    String copy(ListingLine line) {
        return line.location().isEmpty() && habits.isOnly(Dialect.RGBDS)
                ? StringUtils.replaceChars(line.text(), "()", "[]")
                : line.text();
    }

    private String name(String text) {
        String stepped = habits.prefers("(?i)\\bhl[id]\\b", "(?i)hl[-+]", false)
                ? text.replace("hl+", "hli").replace("hl-", "hld")
                : text;
        boolean upper = habits.prefers(
                REGISTER.formatted("[ABCDEHL]|HL|DE|BC"), REGISTER.formatted("[abcdehl]|hl|de|bc"), false);
        String cased = upper ? stepped.toUpperCase(Locale.ROOT) : stepped;
        return cased.startsWith("(") ? memory(cased.substring(1, cased.length() - 1)) : cased;
    }

    private String memory(String address) {
        return habits.isOnly(Dialect.RGBDS) || habits.prefers("[\\s,]\\[", "[\\s,]\\(", false)
                ? "[" + address + "]"
                : "(" + address + ")";
    }

    private String value(Operand operand, Immediate value, boolean isMask) {
        String mark = habits.all(Feature.HASH_IMMEDIATES) ? "#" : "";
        return switch (operand.kind()) {
            case ADDRESS -> memory(text(value, 0xFFFF, true));
            case HIGH_PAGE -> memory(highPage(value));
            case INDEXED ->
                indexed(
                        name(operand.text().substring(1, 3)),
                        value.isNamed() ? text(value, 0xFF, false) : Integer.toString((byte) value.offset()));
            default -> mark + asValue(text(value, operand.kind().bytes() == 2 ? 0xFFFF : 0xFF, isMask));
        };
    }

    /** Most assemblers take an operand that is all in parentheses for memory. */
    private String asValue(String text) {
        boolean isEnclosed = new Snippet(text, Location.of("")).inside('(').isPresent();
        return isEnclosed && habits.all(Feature.PARENTHESES_ARE_MEMORY) && !habits.all(Feature.HASH_IMMEDIATES)
                ? "0+" + text
                : text;
    }

    private String highPage(Immediate value) {
        if (habits.isOnly(Dialect.WLA)
                && (!value.isNamed() || operands.names().get(value.name()).isWord())) {
            return text(value.half(Immediate.Part.LOW), 0xFF, true);
        }
        return text(value.isNamed() ? value : Immediate.of(0xFF00 | value.offset()), 0xFFFF, true);
    }

    private String indexed(String register, String offset) {
        return habits.all(Feature.HASH_IMMEDIATES)
                ? offset + " (" + register + ")"
                : memory(register + (offset.startsWith("-") ? "" : "+") + offset);
    }

    private String text(Immediate value, int mask, boolean isHex) {
        if (!value.isNamed()) {
            int number = value.offset() & mask;
            boolean inHex = number > 0xFF
                    || (number > 9 && isHex)
                    || (number >= 0x80 && number < 0xFF)
                    || habits.all(Feature.HASH_IMMEDIATES);
            return operands.spelling(number)
                    .filter(own -> !own.startsWith("-") && !own.startsWith("$"))
                    .filter(own -> !isHex || !own.matches("\\d+"))
                    .orElseGet(() -> inHex ? habits.hex(number, number > 0xFF ? 4 : 2) : Integer.toString(number));
        }
        Naming naming = operands.names().get(value.name());
        String sum = naming.text() + (value.offset() == 0 ? "" : String.format("%+d", value.offset()));
        if (value.part() == Immediate.Part.WHOLE) {
            return sum;
        }
        boolean isHigh = value.part() == Immediate.Part.HIGH;
        if (habits.isOnly(Dialect.RGBDS)) {
            return (isHigh ? "HIGH(" : "LOW(") + sum + ")";
        }
        if (habits.isOnly(Dialect.WLA) || habits.all(Feature.HASH_IMMEDIATES)) {
            return (isHigh ? ">" : "<") + (sum.matches("[\\w.@]+") ? sum : "(" + sum + ")");
        }
        return sum + (isHigh ? " >> 8" : habits.isOnly(Dialect.TNIASM) ? " and 255" : " & 255");
    }
}
