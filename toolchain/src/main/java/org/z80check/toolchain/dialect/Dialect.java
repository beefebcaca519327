package org.z80check.toolchain.dialect;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.isa.Cpu;

/** The assemblers whose source z80check reads. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a dialect once it is made.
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
            Feature.CALLS_IN_PARENTHESES,
            Feature.ONE_PASS,
            Feature.LINKED,
            Feature.INCLUDES_FROM_BUILD_FOLDER,
            Feature.COPIES_BYTES,
            Feature.HEX_ESCAPES,
            Feature.COMPARES_STRINGS,
            Feature.BARE_PORTS,
            Feature.SEES_OUTER_ARGUMENTS,
            Feature.HERE_ADVANCES,
            Feature.NAMES_TAKE_COLONS,
            Feature.ARGUMENTS_ARE_DEFINITIONS,
            Feature.LABELS_HAVE_SIZES),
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
            Feature.HERE_ADVANCES,
            Feature.LONG_STRINGS,
            Feature.VERBATIM_LINES,
            Feature.HASH_IN_NAMES,
            Feature.LABELS_NEED_COLON,
            Feature.ONE_PASS,
            Feature.LINKED,
            Feature.INCLUDES_FROM_BUILD_FOLDER,
            Feature.DEFINES_TEXT,
            Feature.EQUALS_MAKES_VARIABLES,
            Feature.COPIES_BYTES,
            Feature.MAPS_EVERY_STRING),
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
            Feature.FAKE_MOVES,
            Feature.DEFINES_TEXT,
            Feature.EQUALS_MAKES_VARIABLES,
            Feature.COPIES_BYTES,
            Feature.PACKS_CHARACTERS,
            Feature.SEES_OUTER_ARGUMENTS,
            Feature.STATEMENT_PREFIXES,
            Feature.ALIGNS_TO_FOUR,
            Feature.NAMES_PAGES,
            Feature.ORIGIN_TAKES_MORE,
            Feature.APOSTROPHES_IN_NUMBERS,
            Feature.REGISTERS_IN_ONE_CASE),
    PASMO(
            Notation.PASMO,
            Vocabulary.PASMO,
            Feature.LABELS_FOLLOW_ORIGIN,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.TRUNCATES,
            Feature.INCLUDES_FROM_BUILD_FOLDER,
            Feature.EQUALS_MAKES_VARIABLES,
            Feature.COPIES_BYTES,
            Feature.HEX_ESCAPES,
            Feature.UNDERSCORE_CHILDREN),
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
            Feature.LINKED,
            Feature.MAKES_UP_LABELS,
            Feature.HERE_ADVANCES,
            Feature.ESCAPES_IN_SINGLE_QUOTES),
    Z88DK(
            Notation.Z88DK,
            Vocabulary.Z88DK,
            Feature.DOT_MARKS_LABEL,
            Feature.LINKED,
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
            Feature.SEES_OUTER_ARGUMENTS,
            Feature.DEFINES_TEXT,
            Feature.INCLUDES_FROM_BUILD_FOLDER,
            Feature.HERE_ADVANCES,
            Feature.STRINGS_ARE_NOT_NUMBERS,
            Feature.CALLS_IN_PARENTHESES,
            Feature.BACKSLASH_SEPARATES,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.ESCAPES_IN_SINGLE_QUOTES,
            Feature.ARGUMENTS_BY_VALUE),
    TNIASM(
            Notation.TNIASM,
            Vocabulary.TNIASM,
            Feature.DOT_LOCALS,
            Feature.CONSTANTS_ARE_PARENTS,
            Feature.NAMES_IGNORE_CASE,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.INCLUDES_FROM_BUILD_FOLDER,
            Feature.NO_ESCAPES,
            Feature.BRACED_COMMENTS,
            Feature.ORIGIN_TAKES_MORE,
            Feature.UNKNOWN_PRECEDENCE),
    GLASS(
            Notation.GLASS,
            Vocabulary.GLASS,
            Feature.FIRST_COLUMN_IS_LABEL,
            Feature.PARENTHESES_ARE_MEMORY,
            Feature.LABELS_FOLLOW_ORIGIN,
            Feature.TRUNCATES,
            Feature.COPIES_BYTES,
            Feature.ESCAPES_IN_SINGLE_QUOTES,
            Feature.STRINGS_ARE_NOT_NUMBERS,
            Feature.ARGUMENTS_BY_VALUE,
            Feature.QUESTION_MARKS_PARAMETERS,
            Feature.MACRO_LABELS_ARE_LOCAL,
            Feature.INCLUDES_FROM_BUILD_FOLDER);

    public static final ImmutableList<Dialect> ALL = Lists.immutable.of(values());

    /** Those that a file may be in without showing it. */
    static final ImmutableList<Dialect> COMMON = ALL.newWithoutAll(List.of(TNIASM, GLASS));

    /** In a string, a byte that differs from one build to the next. */
    public static final char UNKNOWN_BYTE = '\uf800';

    private final Notation notation;
    private final ImmutableMap<String, Directive> directives;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);

    Dialect(Notation notation, ImmutableMap<String, Directive> directives, Feature... features) {
        this.notation = notation;
        this.directives = directives;
        Collections.addAll(this.features, features);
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
            case RGBDS ->
                Maps.immutable
                        .of(
                                "__RGBDS_MAJOR__",
                                "1",
                                "__RGBDS_MINOR__",
                                "0",
                                "__RGBDS_PATCH__",
                                "3",
                                "__RGBDS_VERSION__",
                                "1.0.3")
                        .newWithMap(Map.of(
                                "__ISO_8601_UTC__", stamp(20), "__ISO_8601_LOCAL__", stamp(24), "__TIME__", stamp(8)));
            case SJASMPLUS ->
                Maps.immutable
                        .of("__SJASMPLUS__", "0x011701", "_SJASMPLUS", "1", "_RELEASE", "0")
                        .newWithMap(Map.of("__DATE__", stamp(10), "__TIME__", stamp(8)));
            case Z88DK -> CpuProfile.of(cpu).z88dkNames();
            case SPASM -> Maps.immutable.of("SPASM", "1");
            case WLA ->
                Maps.immutable.of(
                        "ARG_NUMBER", "1", "ARG_STRING", "2", "ARG_LABEL", "3", "ARG_PENDING_CALCULATION", "4");
            case PASMO, SDAS, TNIASM, GLASS -> Maps.immutable.empty();
        };
    }

    /** The names that it defines with values that z80check cannot know. */
    ImmutableList<String> unknowable() {
        String names =
                switch (this) {
                    case RGBDS ->
                        "__DATE__ __UTC_YEAR__ __UTC_MONTH__ __UTC_DAY__ __UTC_HOUR__ __UTC_MINUTE__  __UTC_SECOND__";
                    case SJASMPLUS ->
                        "__VERSION__ _VERSION __ERRORS__ _ERRORS __WARNINGS__ _WARNINGS __PASS__ __INCLUDE_LEVEL__ __BASE_FILE__ __FILE__ __LINE__ __COUNTER__";
                    default -> "";
                };
        return Lists.immutable.of(StringUtils.split(names));
    }

    /** A string that tells when the build was made. */
    private static String stamp(int length) {
        return '"' + String.valueOf(UNKNOWN_BYTE).repeat(length) + '"';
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
