package org.z80check.toolchain.dialect;

import java.util.Locale;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.isa.Cpu;

/** The assemblers whose source z80check reads. */
@SuppressWarnings("ImmutableEnumChecker") // Error Prone does not know Eclipse Collections' immutable types.
public enum Dialect {
    WLA(
            Notation.WLA,
            Vocabulary.WLA,
            Feature.AT_CHILDREN,
            Feature.UNDERSCORE_LOCALS,
            Feature.SIGN_LABELS,
            Feature.INDEX_HALF_ALIASES,
            Feature.BACKSLASH_SEPARATES,
            Feature.BACKSLASH_CONTINUES,
            Feature.SPACE_SEPARATES,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.RAW_JUMP_DISTANCE,
            Feature.SHORTENS_HIGH_PAGE,
            Feature.COLON_IS_BANK,
            Feature.ESCAPES_IN_SINGLE_QUOTES,
            Feature.NUMBERED_ARGUMENTS,
            Feature.ARGUMENTS_BY_VALUE,
            Feature.COUNTS_MACRO_CALLS,
            Feature.NOT_COMPLEMENTS,
            Feature.SIZE_SUFFIXES,
            Feature.DECIMAL_BRACES,
            Feature.IFDEF_IGNORES_LABELS,
            Feature.CALLS_IN_PARENTHESES),
    RGBDS(
            Notation.RGBDS,
            Vocabulary.RGBDS,
            Feature.DOT_LOCALS,
            Feature.COLON_LABELS,
            Feature.DOUBLE_COLON_SEPARATES,
            Feature.BACKSLASH_CONTINUES,
            Feature.LONG_STOP,
            Feature.NEGATES_STACK_OFFSET,
            Feature.TRUNCATES,
            Feature.ESCAPES_IN_SINGLE_QUOTES,
            Feature.NUMBERED_ARGUMENTS,
            Feature.INTERPOLATES,
            Feature.DOTTED_NAME_IS_LOCAL,
            Feature.EMPTY_DATA_RESERVES,
            Feature.FILL_PATTERNS,
            Feature.CONSTANTS_CAN_BE_REDEFINED,
            Feature.HERE_ADVANCES),
    SJASMPLUS(
            Notation.SJASMPLUS,
            Vocabulary.SJASMPLUS,
            Feature.FIRST_COLUMN_IS_LABEL,
            Feature.DOT_LOCALS,
            Feature.AT_ESCAPES_MODULE,
            Feature.NUMBER_LABELS,
            Feature.INDEX_HALF_ALIASES,
            Feature.COLON_SEPARATES,
            Feature.NESTED_COMMENTS,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.FAKE_INSTRUCTIONS,
            Feature.LONG_STOP,
            Feature.TRUNCATES,
            Feature.MACRO_DOT_LOCALS,
            Feature.REPLACES_SUBWORDS,
            Feature.CONSTANTS_ARE_PARENTS,
            Feature.IFDEF_IGNORES_LABELS,
            Feature.IFDEF_IGNORES_CONSTANTS,
            Feature.GROUPS_ARGUMENTS,
            Feature.FAKE_MOVES),
    PASMO(
            Notation.PASMO,
            Vocabulary.PASMO,
            Feature.LABELS_FOLLOW_ORIGIN,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.TRUNCATES),
    SDAS(
            Notation.SDAS,
            Vocabulary.SDAS,
            Feature.DOLLAR_LOCALS,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.HASH_IMMEDIATES,
            Feature.LONG_STOP,
            Feature.TRUNCATES,
            Feature.LATE_HIGH_BYTE,
            Feature.STRINGS_ARE_NOT_NUMBERS,
            Feature.OPEN_CHARACTERS,
            Feature.HERE_ADVANCES,
            Feature.ESCAPES_IN_SINGLE_QUOTES),
    Z88DK(
            Notation.Z88DK,
            Vocabulary.Z88DK,
            Feature.DOT_MARKS_LABEL,
            Feature.LEADING_PARENTHESIS_IS_MEMORY,
            Feature.FAKE_MOVES,
            Feature.ORIGIN_MOVES_SECTION,
            Feature.UNDEFINED_IS_FALSE,
            Feature.CALLS_IN_PARENTHESES,
            Feature.AT_CHILDREN,
            Feature.COLON_SEPARATES,
            Feature.BACKSLASH_SEPARATES,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.LONG_STOP,
            Feature.TRUNCATES,
            Feature.ESCAPES_IN_SINGLE_QUOTES),
    SPASM(
            Notation.SPASM,
            Vocabulary.SPASM,
            Feature.FIRST_COLUMN_IS_LABEL,
            Feature.UNDERSCORE_LABELS,
            Feature.NAMES_IGNORE_CASE,
            Feature.GROUPS_DEFINES,
            Feature.HERE_ADVANCES,
            Feature.STRINGS_ARE_NOT_NUMBERS,
            Feature.CALLS_IN_PARENTHESES,
            Feature.BACKSLASH_SEPARATES,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.ESCAPES_IN_SINGLE_QUOTES,
            Feature.ARGUMENTS_BY_VALUE);

    public static final ImmutableList<Dialect> ALL = Lists.immutable.of(values());

    private final Notation notation;
    private final ImmutableMap<String, Directive> directives;
    private final ImmutableSet<Feature> features;

    Dialect(Notation notation, ImmutableMap<String, Directive> directives, Feature... features) {
        this.notation = notation;
        this.directives = directives;
        this.features = Sets.immutable.of(features);
    }

    /** The dialect that {@code --dialect} names. */
    public static Dialect named(String name, Location location) {
        return ALL.detectOptional(dialect -> dialect.toString().equalsIgnoreCase(name))
                .orElseThrow(() -> location.error(
                        "there is no dialect `" + name + "`",
                        ("--dialect takes " + ALL.makeString(", ") + ". "
                                        + Suggestions.didYouMean(name, ALL.collect(Dialect::toString)))
                                .strip()));
    }

    /** The names that the assembler itself defines, and that sources test to tell where they are built. */
    ImmutableMap<String, String> predefined(Cpu cpu) {
        return switch (this) {
            case RGBDS -> Maps.immutable.of("__RGBDS_MAJOR__", "1", "__RGBDS_MINOR__", "0", "__RGBDS_PATCH__", "0");
            case SJASMPLUS -> Maps.immutable.of("__SJASMPLUS__", "0x011700", "_SJASMPLUS", "1");
            case Z88DK -> CpuProfile.of(cpu).z88dkNames();
            case SPASM -> Maps.immutable.of("SPASM", "1");
            case WLA, PASMO, SDAS -> Maps.immutable.empty();
        };
    }

    public Notation notation() {
        return notation;
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    ImmutableMap<String, Directive> directives() {
        return directives;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
