package org.z80check.optimizer.code;

import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.analysis.build.Decoded;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Symbol;

/** The original's operands as symbols, so that a variant is right in every layout and reads like the user's code. */
public final class Operands {
    private static final Pattern NAME_AND_NUMBER = Pattern.compile("([A-Za-z_.@][\\w.@#]*)\\s*([-+])\\s*(\\d{1,3})");
    private static final Pattern SUM = Pattern.compile("[\\w.@#$]+(?:\\s*[-+*]\\s*[\\w.@#$]+)*");
    /** A smaller number in an image is more likely a count than the address of a label. */
    private static final int LOWEST_LABEL = 0x100;

    private final Territory territory;
    private final boolean hashMarksValues;
    private final boolean constantsVary;
    private final MutableList<Naming> names = Lists.mutable.empty();
    private final MutableList<Use> firstUses = Lists.mutable.empty();
    private final MutableIntObjectMap<String> spellings = IntObjectMaps.mutable.empty();

    private record Use(int instruction, int index, int offset) {}

    /** With no contract to hold a constant to its value, the {@code constantsVary}. */
    public Operands(Territory territory, boolean hashMarksValues, boolean constantsVary) {
        this.territory = territory;
        this.hashMarksValues = hashMarksValues;
        this.constantsVary = constantsVary;
    }

    /** One of an instruction's values. {@code of} may be another routine's territory, whose names then keep their values. */
    public Immediate read(Territory of, int number, int index) {
        Opcode opcode = of.opcode(number);
        if (index >= opcode.values().size()) {
            return Immediate.NONE;
        }
        Operand.Kind kind = opcode.values().get(index);
        int value = value(of.get(number), index);
        String text = text(of, number, index, value);
        if (!OperandText.hasName(text)
                && !OperandText.hasCurrentAddress(text)
                && !text.matches(":?[-+]+_?")
                && !(text.isEmpty() && of.program().isSource())) {
            if (!text.isEmpty()
                    && of.program().isSource()
                    && kind != Operand.Kind.INDEXED
                    && kind != Operand.Kind.HIGH_PAGE
                    && !text.startsWith("(")) {
                spellings.getIfAbsentPut(value, text);
            }
            return Immediate.of(value);
        }
        Matcher sum = NAME_AND_NUMBER.matcher(text);
        int offset = sum.matches() ? Integer.parseInt(sum.group(2) + sum.group(3)) : 0;
        String base = sum.matches() ? sum.group(1) : text;
        boolean additive = SUM.matcher(base).matches();
        boolean isWord = kind.bytes() == 2 || (kind == Operand.Kind.HIGH_PAGE && additive && isAddress(base));
        int usual = value - offset & (isWord ? 0xFFFF : 0xFF);
        Naming naming = new Naming(
                base, isWord, usual, !OperandText.dependsOnPlace(base), additive, mobility(base, isWord, usual));
        if (!names.contains(naming)) {
            names.add(naming);
            firstUses.add(new Use(of.equals(territory) ? number : -1, index, offset));
        }
        return Immediate.named(names.indexOf(naming), offset);
    }

    public ImmutableList<Naming> names() {
        return names.toImmutable();
    }

    /** How the user has written a number. */
    public Optional<String> spelling(int number) {
        return Optional.ofNullable(spellings.get(number));
    }

    /** The names' values in a layout that has the entry at an address. */
    public int[] values(int entry, IntUnaryOperator bytes) {
        return IntStream.range(0, names.size())
                .map(i -> {
                    Use use = firstUses.get(i);
                    return use.instruction() < 0
                            ? names.get(i).usual()
                            : value(territory.relocated(use.instruction(), entry, bytes), use.index()) - use.offset();
                })
                .toArray();
    }

    private static int value(Decoded code, int index) {
        ImmutableList<Operand.Kind> kinds = Opcode.of(code.form()).values();
        int value = kinds.size() > 1 ? code.operandByte(index) : code.operandByte(0) | code.operandByte(1) << Byte.SIZE;
        return switch (kinds.get(index)) {
            case HIGH_PAGE -> 0xFF00 | value;
            case INDEXED -> (byte) value;
            default -> value;
        };
    }

    private String text(Territory of, int number, int index, int value) {
        Form form = of.get(number).form();
        int before = form.operands()
                .count(operand -> operand.kind() == Operand.Kind.NUMBER
                        && operand.equals(form.operands().getFirst()));
        String text = of.operandTexts(number).get(before + index);
        if (!of.program().isSource()
                && value < LOWEST_LABEL
                && of.line(number).location().isEmpty()) {
            return "";
        }
        return hashMarksValues
                ? StringUtils.removeStart(text, '#').strip()
                : text.replaceFirst("^[#&](\\p{XDigit}+)$", "\\$$1");
    }

    private boolean isAddress(String text) {
        return OperandText.names(text)
                .anySatisfy(
                        name -> symbol(name).map(found -> found.value() > 0xFF).orElse(true));
    }

    private Naming.Mobility mobility(String text, boolean isWord, int usual) {
        boolean isLabel = OperandText.names(text)
                .anySatisfy(
                        name -> symbol(name).map(Symbol::label).orElse(name.startsWith(".") || name.startsWith("@")));
        if (isWord && (isLabel || (constantsVary && usual >= 0x4000))) {
            return Naming.Mobility.ADDRESS;
        }
        return constantsVary ? Naming.Mobility.NUMBER : Naming.Mobility.NONE;
    }

    private Optional<Symbol> symbol(String name) {
        return territory
                .usual()
                .linked()
                .image()
                .symbols()
                .find(name)
                .filter(unused -> !territory.program().undefinedNames().contains(name));
    }
}
