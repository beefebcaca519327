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
    /** Bytes, with strings and numbers that go through the character map. */
    MAPPED_BYTES,
    /** Bytes, with strings that do. */
    MAPPED_STRINGS,
    /** Bytes, with bit 7 set in the last of each string. */
    MARKED_STRINGS,
    HEX_BYTES,
    /** A table of sines or cosines. */
    WAVE,
    RANDOM_DATA,
    /** Values that each go through a macro. */
    FILTERED,
    /** The sizes of the columns of {@link #ROW}s. */
    COLUMNS,
    ROW,
    /** It only adds bytes. */
    UNSUPPORTED_DATA,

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
    /** {@code defarray name text, text}, for {@code name[index]}. */
    DEFINE_ARRAY,

    /** {@code define name, ...}, each with the value 1. */
    DEFINE_FLAGS,
    UNDEFINE,
    EXTERNAL,
    EXPORT,
    /** The next of a run of constants, or the start of one. */
    NUMBERED_CONSTANT,
    FUNCTION,
    /** It only gives values to names that it mentions. */
    UNSUPPORTED_NAMES,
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
    /** One of RGBDS's directives for character maps. */
    CHARACTER_MAP,
    /** WLA-DX's block of them. */
    CHARACTER_TABLE,
    /** The byte that alignment pads with. */
    PADDING,
    MEMORY_MAP,
    BANK_MAP,
    BANK_SIZE,
    BANK,
    BANK_BASE,
    SLOT,
    /** Byte $147 of a Game Boy's header, which tells its mapper. */
    CARTRIDGE_TYPE,
    /** Names the machine whose slots and pages there are. */
    DEVICE,
    /** Chooses a page of memory. Pages are not told apart, so bytes that share an address are set aside. */
    PAGE,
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
    WHILE,
    /** Leaves a repeat. */
    BREAK,
    /** Goes on with a repeat's next round. */
    CONTINUE,
    EXIT_MACRO,
    /** A block of another language, which may do anything. */
    SCRIPT,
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
    IF_FILE,
    /** Whether a label is defined anywhere, or a file is there. */
    IF_EXISTS,
    IF_USED,
    IF_UNUSED,
    IF_ARGUMENT,
    IF_NO_ARGUMENT,
    /** A test that is not supported, but whose end must be found where it is skipped. */
    IF_OTHER,
    ELSE_IF,
    /** As {@link #IF_OTHER}, for a later branch. */
    ELSE_OTHER,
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
        return this == MACRO || this == REPEAT || this == FOR || this == WHILE;
    }

    /** What is no longer known once a line of it has been set aside. */
    public Loss loss() {
        return switch (this) {
            case CONSTANT,
                    VARIABLE,
                    COUNTER_BYTES,
                    COUNTER_WORDS,
                    COUNTER_LONGS,
                    SET_COUNTER,
                    DEF,
                    REDEF,
                    TEXT_CONSTANT,
                    DEFINE_VALUE,
                    DEFINE_CONSTANTS,
                    DEFINE_TEXT,
                    DEFINE_ARRAY,
                    DEFINE_FLAGS,
                    UNDEFINE,
                    EXPORT,
                    NUMBERED_CONSTANT,
                    FUNCTION,
                    UNSUPPORTED_NAMES,
                    MACRO,
                    STRUCT,
                    LAYOUT,
                    ENUM,
                    COLUMNS -> Loss.NAMES;
            case BYTES,
                    ZERO_ENDED_BYTES,
                    WORDS,
                    TRIPLES,
                    LONGS,
                    SPACE,
                    WORD_SPACE,
                    FILL,
                    BINARY_FILE,
                    MAPPED_BYTES,
                    MAPPED_STRINGS,
                    MARKED_STRINGS,
                    HEX_BYTES,
                    WAVE,
                    RANDOM_DATA,
                    FILTERED,
                    ROW,
                    UNSUPPORTED_DATA,
                    ALIGN,
                    ALIGN_BITS,
                    LAYOUT_INSTANCE -> Loss.BYTES;
            case ORIGIN,
                    PAGE,
                    AREA,
                    REGION_SECTION,
                    END_REGION_SECTION,
                    DISPLACED,
                    LOADED_SECTION,
                    END_DISPLACED,
                    BANK_ORIGIN,
                    SLOT_ORIGIN,
                    BANK_SECTION,
                    RAM_SECTION,
                    END_SECTION -> Loss.PLACE;
            case CHARACTER_MAP, CHARACTER_TABLE -> Loss.CHARACTERS;
            case INCLUDE, SCRIPT -> Loss.ANYTHING;
            case DEVICE,
                    EXTERNAL,
                    FAIL,
                    CARTRIDGE_TYPE,
                    IGNORED,
                    IGNORED_BLOCK,
                    REPEAT,
                    FOR,
                    WHILE,
                    ELSE_IF,
                    ELSE_OTHER -> Loss.NOTHING;
            default -> opensCondition() ? Loss.NOTHING : Loss.THE_FILE;
        };
    }
}
