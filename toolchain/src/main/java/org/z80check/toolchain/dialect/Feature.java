package org.z80check.toolchain.dialect;

/** A rule that some assemblers have and others lack. */
public enum Feature {
    /** A word in the first column is a label, even {@code ret}. */
    FIRST_COLUMN_IS_LABEL,
    /** {@code .x} belongs to the label before it. */
    DOT_LOCALS,
    /** {@code .x} defines {@code x}. */
    DOT_MARKS_LABEL,
    /** {@code @x} and {@code @@x} belong to the label one level up. */
    AT_CHILDREN,
    /** {@code @x} is {@code x}, outside any module. */
    AT_ESCAPES_MODULE,
    /** {@code _x} belongs to its section, and {@code _f} and {@code _b} find {@code __}. */
    UNDERSCORE_LOCALS,
    /** Anonymous labels {@code +} and {@code -}. */
    SIGN_LABELS,
    /** Anonymous labels {@code :}, found by {@code :+} and {@code :-}. */
    COLON_LABELS,
    /** Anonymous labels {@code _}, found by {@code +_} and {@code -_}. */
    UNDERSCORE_LABELS,
    /** Anonymous labels {@code 1}, found by {@code 1f} and {@code 1b}. */
    NUMBER_LABELS,
    /** {@code 1$} belongs to the label before it. */
    DOLLAR_LOCALS,
    /** {@code Parent.x} defines a local label too. */
    DOTTED_NAME_IS_LOCAL,
    /** A constant, like a label, is the parent of the local labels after it. */
    CONSTANTS_ARE_PARENTS,
    /** {@code db} with no value reserves a byte. */
    EMPTY_DATA_RESERVES,
    /** {@code ds} takes several values, which repeat. */
    FILL_PATTERNS,
    /** A constant can be removed, or given a new value. */
    CONSTANTS_CAN_BE_REDEFINED,
    /** The current address is that of the item in a list of data, not of the list. */
    HERE_ADVANCES,
    /** A label on the line of an origin gets the new address. */
    LABELS_FOLLOW_ORIGIN,
    /** An origin is that of the whole section, wherever in it it stands. */
    ORIGIN_MOVES_SECTION,
    /** A name that is not defined counts as 0 in a condition. */
    UNDEFINED_IS_FALSE,
    IFDEF_IGNORES_LABELS,
    IFDEF_IGNORES_CONSTANTS,
    /** A macro may be called as {@code name(a, b)}. */
    CALLS_IN_PARENTHESES,
    /** {@code <a, b>} is one argument of a macro. */
    GROUPS_ARGUMENTS,
    /** {@code ~}, and {@code !} outside conditions, flip as many bits as the operand has. */
    NOT_COMPLEMENTS,
    /** {@code name.b} and {@code name.w} are {@code name}. */
    SIZE_SUFFIXES,
    /** {@code ld a,(x)+1} reads memory, in some versions. */
    LEADING_PARENTHESIS_IS_MEMORY,
    /** {@code ld de,hl} and {@code ldi a,(hl)} are two instructions each. */
    FAKE_MOVES,
    /** Only a character in single quotes is a number. */
    STRINGS_ARE_NOT_NUMBERS,
    /** {@code 'A} needs no closing quote. */
    OPEN_CHARACTERS,
    /** A name that is defined as an expression stands for its value, as if in parentheses. */
    GROUPS_DEFINES,
    /** Outside strings, a name in braces is replaced by its value in decimal. */
    DECIMAL_BRACES,
    NAMES_IGNORE_CASE,
    /** {@code hx}, {@code xh} and the like are halves of index registers. */
    INDEX_HALF_ALIASES,

    COLON_SEPARATES,
    DOUBLE_COLON_SEPARATES,
    BACKSLASH_SEPARATES,
    BACKSLASH_CONTINUES,
    NESTED_COMMENTS,
    /** {@code //} starts no comment, and a line that is continued goes on with the very next character. */
    VERBATIM_LINES,
    /** The items of a list need no commas. */
    SPACE_SEPARATES,

    /** {@code (n)} is memory. Without it, only {@code [n]} is. */
    PARENTHESES_ARE_MEMORY,
    /** Immediates take {@code #}, and an index offset comes first: {@code 3(ix)}. */
    HASH_IMMEDIATES,
    /** {@code sub a,b} is two instructions, and {@code ld de,hl} and its like exist. */
    FAKE_INSTRUCTIONS,
    /** A number after {@code jr} is the distance to jump, not the target. */
    RAW_JUMP_DISTANCE,
    /** {@code stop} is followed by a zero byte. */
    LONG_STOP,
    /** {@code ld a,($ff00+n)} is {@code ldh}. */
    SHORTENS_HIGH_PAGE,
    /** In {@code sp-1+3}, the minus applies to all that follows. */
    NEGATES_STACK_OFFSET,
    /** A value that is too large loses its upper bits. */
    TRUNCATES,
    /** The linker takes the high byte last, so {@code >label+1} is {@code >(label+1)}. */
    LATE_HIGH_BYTE,
    /** {@code :label} is the label's bank. */
    COLON_IS_BANK,
    /** A backslash is an escape between single quotes too. */
    ESCAPES_IN_SINGLE_QUOTES,

    /** A macro's arguments are {@code \1}, {@code \2} and so on. */
    NUMBERED_ARGUMENTS,
    /** An argument that is an expression is passed as its value, not as text. */
    ARGUMENTS_BY_VALUE,
    /** {@code \@} counts the calls of its macro. Without it, it is a fresh suffix for names. */
    COUNTS_MACRO_CALLS,
    /** {@code .x} in a macro belongs to that call. */
    MACRO_DOT_LOCALS,
    /** Names are also replaced where they are part of a longer one, between underscores. */
    REPLACES_SUBWORDS,
    /** A name in braces is replaced by its value. */
    INTERPOLATES,
    /** A string may be raw, or span lines. */
    LONG_STRINGS,
    /** Braces enclose comments. */
    BRACED_COMMENTS,
    /** Its order of operators has not been measured, so all but those of arithmetic need parentheses. */
    UNKNOWN_PRECEDENCE,
    HASH_IN_NAMES,
    /** {@code in a,N} needs no parentheses. */
    BARE_PORTS,
    /** An origin may have a second value, which changes no byte. */
    ORIGIN_TAKES_MORE,
    /** An apostrophe may part the digits of a number. */
    APOSTROPHES_IN_NUMBERS,
    /** A name in an expression may end in a colon. */
    NAMES_TAKE_COLONS,
    /** A label that is not local ends in a colon, so a word without one is a macro. */
    LABELS_NEED_COLON,
    /** A size or a condition cannot rest on a later line. */
    ONE_PASS,
    /** Each source is assembled by itself, and a linker joins them. */
    LINKED,
    /** An include is looked for from the folder that the build runs in, and not beside the file that names it. */
    INCLUDES_FROM_BUILD_FOLDER,
    /** A definition on the command line stands for text, and not for a number. */
    DEFINES_TEXT,
    /** {@code =} is not the usual way to name a constant, so what it names is likely to change. */
    EQUALS_MAKES_VARIABLES,
    /** A string gets the bytes that it has in the file, also outside ASCII. */
    COPIES_BYTES,
    /** A backslash in a string is itself. */
    NO_ESCAPES,
    HEX_ESCAPES,
    /** Strings go through the character map, and have operators and functions. */
    MAPS_EVERY_STRING,
    /** {@code ==} and {@code !=} take strings, and {@code .length} gives their size. */
    COMPARES_STRINGS,
    /** A string of up to four characters is a number, with the first in its highest byte. */
    PACKS_CHARACTERS,
    /** A macro sees the named arguments of those that called it. */
    SEES_OUTER_ARGUMENTS,
    /** {@code .3 nop} is three of it, and {@code x+1: ld a,0} names the operand. */
    STATEMENT_PREFIXES,
    /** {@code align} needs no value. */
    ALIGNS_TO_FOUR,
    /** {@code $$} is the current page, and {@code $$label} that of a label. */
    NAMES_PAGES,
    /** A macro's named arguments are definitions while it runs. */
    ARGUMENTS_ARE_DEFINITIONS,
    /** A register's name in mixed case, such as {@code Ly}, is free for a label. */
    REGISTERS_IN_ONE_CASE,
    /** {@code _sizeof_label} is the distance to the next label. */
    LABELS_HAVE_SIZES,
    /** {@code ?name} is a parameter of a macro. */
    QUESTION_MARKS_PARAMETERS,
    /** A parameter {@code ?name} that is left out gets a fresh label. */
    MAKES_UP_LABELS,
    /** Every label in a macro, a repeat or a procedure belongs to that. */
    MACRO_LABELS_ARE_LOCAL,
    /** {@code _x} belongs to the label before it, if the assembler is told so. */
    UNDERSCORE_CHILDREN
}
