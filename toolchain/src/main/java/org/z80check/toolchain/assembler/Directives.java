package org.z80check.toolchain.assembler;

import java.util.OptionalInt;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.base.InputException;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.instruction.Instructions;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Carries out each directive, or hands it to the class whose job it is. */
final class Directives {

    private final Assembly assembly;
    private final Sources sources;
    private final Preprocessor preprocessor;
    private final AsmOptions options;
    private final CharacterMaps characters;
    private final DataTables tables;
    private final Structs structs;
    private final NameDirectives names;
    private final NamedSections sections;
    private final AsmLayouts layouts;
    private final BracedBlocks blocks;
    private final AsmSlots slots;
    private final BankSections banks;

    Directives(
            Assembly assembly,
            Sources sources,
            Preprocessor preprocessor,
            Instructions instructions,
            Structs structs,
            MutableMap<String, Section> shared) {
        this.assembly = assembly;
        this.sources = sources;
        this.preprocessor = preprocessor;
        this.options = new AsmOptions(assembly, instructions);
        this.characters = new CharacterMaps(assembly);
        this.tables = new DataTables(assembly, preprocessor);
        this.structs = structs;
        this.names = new NameDirectives(assembly, preprocessor);
        this.sections = new NamedSections(assembly, shared);
        this.layouts = new AsmLayouts(assembly, preprocessor);
        this.blocks = new BracedBlocks(assembly);
        this.slots = new AsmSlots(assembly);
        this.banks = new BankSections(assembly, slots);
    }

    AsmSlots slots() {
        return slots;
    }

    CharacterMaps characters() {
        return characters;
    }

    NameDirectives names() {
        return names;
    }

    /** For a directive that would have said where the next lines go. */
    void losePlace(AsmStatement statement, InputException cause) {
        if (statement.word().startsWith(".") && assembly.grammar().all(Feature.SIGN_LABELS)) {
            banks.lose(statement, cause);
        } else {
            assembly.output().lose(cause);
        }
    }

    void execute(Directive directive, AsmStatement statement) {
        switch (directive.loss()) {
            case BYTES -> addBytes(directive, statement);
            case NAMES -> defineNames(directive, statement);
            default -> changeState(directive, statement);
        }
    }

    private void addBytes(Directive directive, AsmStatement statement) {
        DataDirectives data = assembly.data();
        switch (directive) {
            case BYTES, WORDS, TRIPLES, LONGS, MAPPED_BYTES, MAPPED_STRINGS, MARKED_STRINGS ->
                data.values(statement, directive.itemSize());
            case ZERO_ENDED_BYTES -> {
                data.values(statement, 1);
                data.put(AsmValue.of(0, statement.word()), 1);
            }
            case SPACE, WORD_SPACE, FILL -> space(directive, statement);
            case BINARY_FILE -> data.binary(statement, sources, tables);
            case HEX_BYTES -> tables.hex(statement);
            case WAVE -> tables.wave(statement);
            case RANDOM_DATA -> tables.random(statement);
            case FILTERED -> tables.filtered(statement);
            case ROW -> tables.row(statement);
            case ALIGN -> data.align(statement);
            case ALIGN_BITS -> sections.align(statement.operands(), OptionalInt.empty());
            case LAYOUT_INSTANCE -> layouts.instance(statement);
            default -> throw statement.unsupported(statement.word().quoted());
        }
    }

    private void defineNames(Directive directive, AsmStatement statement) {
        switch (directive) {
            case CONSTANT, VARIABLE, TEXT_CONSTANT, COUNTER_BYTES, COUNTER_WORDS, COUNTER_LONGS -> {
                if (statement.label().isEmpty() && statement.word().startsWith(".")) {
                    names.defineValue(statement);
                } else {
                    names.assign(directive, statement.label(), statement.word(), statement.operands());
                }
            }
            case SET_COUNTER -> names.setCounter(statement.operands());
            case DEF, REDEF -> names.def(statement);
            case DEFINE_VALUE -> names.defineValue(statement);
            case DEFINE_CONSTANTS -> names.defineConstants(statement);
            case DEFINE_TEXT -> names.defineText(statement);
            case DEFINE_ARRAY -> names.defineArray(statement);
            case DEFINE_FLAGS -> names.defineFlags(statement);
            case UNDEFINE -> names.undefine(statement);
            case EXPORT -> names.export(statement);
            case NUMBERED_CONSTANT -> names.numbered(statement);
            case FUNCTION -> names.function(statement.operands());
            case STRUCT -> structs.define(statement, preprocessor);
            case LAYOUT -> layouts.struct(statement);
            case ENUM -> layouts.enumeration(statement);
            case COLUMNS -> tables.columns(statement);
            default -> throw statement.unsupported(statement.word().quoted());
        }
    }

    private void changeState(Directive directive, AsmStatement statement) {
        Scopes scopes = assembly.scopes();
        DataDirectives data = assembly.data();
        switch (directive) {
            case EXTERNAL -> names.declareExternal(statement);
            case LOCAL -> names.declareLocal(statement);
            case MODULE -> scopes.enterModule(statement.operands());
            case END_MODULE -> scopes.leaveModule(statement.word());
            case PROCEDURE -> scopes.enterProcedure(statement.label(), statement.word());
            case END_PROCEDURE -> scopes.leaveProcedure(statement.word());
            case ORIGIN -> data.origin(statement);
            case DISPLACED -> data.displace(statement);
            case LOADED_SECTION -> sections.load(statement);
            case END_DISPLACED -> sections.endLoad();
            case CHARACTER_MAP -> characters.execute(statement);
            case CHARACTER_TABLE -> characters.table(statement, preprocessor);
            case PADDING ->
                assembly.output().padWith(assembly.number(assembly.operand(statement), -128, 255, "a byte"));
            case SAVE_SECTION -> sections.save(statement);
            case RESTORE_SECTION -> sections.restore(statement);
            case AREA -> sections.area(statement);
            case REGION_SECTION -> sections.section(statement);
            case END_REGION_SECTION -> assembly.output().leave(assembly.output().usualHome());
            case UNION, NEXT_IN_UNION, END_UNION -> sections.union(statement);
            case MEMORY_MAP -> slots.readMap(statement, preprocessor);
            case BANK_MAP -> slots.readBanks(statement, preprocessor);
            case BANK_SIZE -> slots.setBankSize(assembly.operand(statement));
            case CARTRIDGE_TYPE -> slots.setCartridgeType(assembly.operand(statement));
            case BANK -> banks.bank(statement);
            case BANK_BASE -> banks.base(statement);
            case SLOT -> banks.slot(statement);
            case BANK_ORIGIN, SLOT_ORIGIN -> banks.origin(statement);
            case BANK_SECTION -> banks.section(statement);
            case RAM_SECTION -> banks.ramSection(statement, layouts);
            case END_SECTION -> banks.endSection(statement);
            case VARIABLE_BLOCK -> blocks.variables(statement, preprocessor);
            case CONSTANT_GROUP -> blocks.constants(statement, preprocessor);
            case INCLUDE_FOLDER ->
                sources.searchAlso(statement.operands().text().replace("\"", ""), statement.location());
            case OPTIONS -> options.execute(statement);
            case FAIL ->
                throw statement
                        .location()
                        .error("the source stops the build here: "
                                + statement.operands().quoted());
            case END_BODY -> throw statement.misuse("ends no macro or repeat");
            case DEVICE -> assembly.pages().device(statement);
            case PAGE -> assembly.pages().execute(statement);
            case IGNORED -> {}
            default -> throw statement.unsupported(statement.word().quoted());
        }
    }

    private void space(Directive directive, AsmStatement statement) {
        Snippet operands = statement.operands();
        if (operands.word().is("align") && operands.afterWord().startsWith("[")) {
            ImmutableList<Snippet> items = assembly.operands(statement, 1, 2);
            int fill = items.size() > 1
                    ? assembly.number(items.get(1), -128, 255, "a byte")
                    : assembly.output().padding();
            sections.align(NamedSections.bracketed(items.getFirst()), OptionalInt.of(fill));
        } else if (operands.word().is("virtual") && assembly.grammar().all(Feature.QUESTION_MARKS_PARAMETERS)) {
            assembly.data().reserve(assembly.size(operands.afterWord()));
        } else {
            assembly.data().space(statement, directive.itemSize(), directive == Directive.FILL);
        }
    }
}
