package org.z80check.toolchain.dialect;

/** What a directive does, whatever a dialect calls it. */
public enum Directive {
    BYTES,
    /** Bytes, then a zero. */
    ZERO_ENDED_BYTES,
    WORDS,
    TRIPLES,
    LONGS,
    /** A count of bytes, and perhaps their value. */
    SPACE,
    WORD_SPACE,
    /** As {@link #SPACE}, but zeros where no value is given. */
    FILL,
    BINARY_FILE,

    /** {@code name equ value} */
    CONSTANT,
    /** {@code name = value}, which may be repeated. */
    VARIABLE,
    /** {@code name equs "text"} */
    TEXT_CONSTANT,
    /** {@code name rb count} */
    COUNTER_BYTES,
    COUNTER_WORDS,
    COUNTER_LONGS,
    SET_COUNTER,
    /** {@code def}, before one of the forms above. */
    DEF,
    REDEF,
    /** {@code .define name value} */
    DEFINE_VALUE,
    /** {@code defc name = value, ...} */
    DEFINE_CONSTANTS,
    /** {@code define name text}, or a macro of one line. */
    DEFINE_TEXT,

    /** {@code define name, ...}, each with the value 1. */
    DEFINE_FLAGS,
    UNDEFINE,
    EXTERNAL,
    MODULE,
    END_MODULE,
    PROCEDURE,
    END_PROCEDURE,
    LOCAL,

    ORIGIN,
    ALIGN,
    /** Demands an alignment, as a power of two, and adds no padding. */
    ALIGN_BITS,
    /** A section known by its name alone, which may be opened again. */
    AREA,
    /** A section in one of the Game Boy's regions of memory. */
    REGION_SECTION,
    END_REGION_SECTION,
    /** Leaves the current section, and remembers it for {@link #RESTORE_SECTION}. */
    SAVE_SECTION,
    RESTORE_SECTION,
    UNION,
    NEXT_IN_UNION,
    END_UNION,
    /** The code that follows is stored here, but assembled for another address. */
    DISPLACED,
    /** As {@link #DISPLACED}, for a section in RAM. */
    LOADED_SECTION,
    END_DISPLACED,
    CHARACTER_MAP,
    /** The byte that alignment pads with. */
    PADDING,
    MEMORY_MAP,
    BANK_MAP,
    BANK_SIZE,
    BANK,
    SLOT,
    /** An origin counted from the start of the bank. */
    BANK_ORIGIN,
    /** An origin given as an address in the bank's slot. */
    SLOT_ORIGIN,
    BANK_SECTION,
    RAM_SECTION,
    END_SECTION,

    /** A struct whose fields have default values. */
    STRUCT,
    /** A struct that only lays out names. */
    LAYOUT,
    /** Data in the shape of a {@link #LAYOUT}. */
    LAYOUT_INSTANCE,
    ENUM,
    /** {@code defvars origin { name ds.b count ... }} */
    VARIABLE_BLOCK,
    /** {@code defgroup { name, name = value ... }} */
    CONSTANT_GROUP,

    INCLUDE,
    INCLUDE_FOLDER,
    MACRO,
    REPEAT,
    FOR,
    /** Ends a macro or a repeat. */
    END_BODY,
    SHIFT,
    /** This and those down to {@link #IF_OTHER} open a conditional. */
    IF,
    IF_NOT,
    IF_DEFINED,
    IF_UNDEFINED,
    IF_EQUAL,
    IF_UNEQUAL,
    IF_GREATER,
    IF_LESS,
    IF_AT_LEAST,
    IF_AT_MOST,
    /** A test that is not supported, but whose end must be found where it is skipped. */
    IF_OTHER,
    ELSE_IF,
    ELSE,
    END_IF,
    END,
    FAIL,
    OPTIONS,
    /** It changes no byte of a routine or its data. */
    IGNORED,
    /** As {@link #IGNORED}, with lines of its own up to an end mark. */
    IGNORED_BLOCK,
    UNSUPPORTED;

    /** Whether the word before it is the name that it defines, rather than a label. */
    public boolean followsName() {
        return switch (this) {
            case CONSTANT, VARIABLE, TEXT_CONSTANT, COUNTER_BYTES, COUNTER_WORDS, COUNTER_LONGS, MACRO -> true;
            default -> false;
        };
    }

    /** The bytes of each value, for a directive that adds data or reserves room. */
    public int itemSize() {
        return switch (this) {
            case WORDS, WORD_SPACE -> 2;
            case TRIPLES -> 3;
            case LONGS -> 4;
            default -> 1;
        };
    }

    public boolean opensCondition() {
        return compareTo(IF) >= 0 && compareTo(IF_OTHER) <= 0;
    }

    public boolean opensBody() {
        return this == MACRO || this == REPEAT || this == FOR;
    }
}
