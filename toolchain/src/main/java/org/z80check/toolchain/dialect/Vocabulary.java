package org.z80check.toolchain.dialect;

import java.util.List;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;

/** The directives of each dialect. A row is a {@link Directive}, then its spellings in lower case. */
final class Vocabulary {
    static final ImmutableMap<String, Directive> WLA = read(List.of("."), """
            BYTES db byt byte
            WORDS dw word addr
            TRIPLES dl long faraddr
            LONGS dd
            SPACE ds dsb
            WORD_SPACE dsw
            BINARY_FILE incbin
            VARIABLE =
            DEFINE_VALUE define def equ redefine redef
            UNDEFINE undefine undef
            ALIGN align
            MEMORY_MAP memorymap
            BANK_MAP rombankmap
            BANK_SIZE rombanksize banksize
            BANK bank
            SLOT slot
            BANK_ORIGIN org
            SLOT_ORIGIN orga
            BANK_SECTION section
            RAM_SECTION ramsection
            END_SECTION ends
            LAYOUT_INSTANCE dstruct
            LAYOUT struct
            ENUM enum
            INCLUDE include inc
            INCLUDE_FOLDER incdir
            MACRO macro
            REPEAT rept repeat
            END_BODY endm endr
            SHIFT shift
            IF if
            IF_DEFINED ifdef
            IF_UNDEFINED ifndef
            IF_EQUAL ifeq
            IF_UNEQUAL ifneq
            IF_GREATER ifgr
            IF_LESS ifle
            IF_AT_LEAST ifgreq
            IF_AT_MOST ifleeq
            IF_FILE ifexists
            IF_ARGUMENT ifdefm
            IF_NO_ARGUMENT ifndefm
            ELSE_IF elif
            ELSE else
            END_IF endif
            FAIL fail
            PADDING emptyfill
            WHILE while
            BREAK break
            CONTINUE continue
            EXPORT export
            BANK_BASE base
            NUMBERED_CONSTANT enumid
            FUNCTION function
            IGNORED rombanks seed seedrandom asm 8bit 16bit br computechecksum computecomplementcheck print printt printv assert breakpoint symbol sym outname block endb
            CARTRIDGE_TYPE cartridgetype
            IGNORED name licenseecodenew licenseecodeold ramsize romsize countrycode destinationcode
            IGNORED sdsctag smstag computesmschecksum
            IGNORED version nintendologo romdmg romgbc romgbconly romsgb computegbchecksum computegbcomplementcheck
            IGNORED_BLOCK gbheader smsheader endasm
            CHARACTER_TABLE asciitable asctable
            MAPPED_BYTES asc
            MAPPED_STRINGS ascstr
            WAVE dbsin dbcos dwsin dwcos
            RANDOM_DATA dbrnd dwrnd
            FILTERED dbm dwm dlm ddm
            COLUMNS table
            ROW row data
            HEX_BYTES hex
            UNSUPPORTED_DATA dsl dsd bits endbits stringmap arraydb arraydw arraydl arraydd background
            UNSUPPORTED_NAMES stringmaptable fopen fread fclose fseek ftell fsize input array arraydef arraydefine
            UNSUPPORTED_NAMES arrayin arrayout delmacro delfunction unbackground
            UNSUPPORTED exitm changefile invoke
            """);

    static final ImmutableMap<String, Directive> RGBDS = read(List.of(""), """
            BYTES db
            WORDS dw
            LONGS dl
            SPACE ds
            BINARY_FILE incbin
            CONSTANT equ
            VARIABLE = set += -= *= /= %= &= |= ^= <<= >>=
            TEXT_CONSTANT equs
            COUNTER_BYTES rb
            COUNTER_WORDS rw
            COUNTER_LONGS rl
            SET_COUNTER rsset rsreset
            DEF def
            REDEF redef
            UNDEFINE purge
            ALIGN_BITS align
            REGION_SECTION section
            END_REGION_SECTION endsection
            UNION union
            NEXT_IN_UNION nextu
            END_UNION endu
            INCLUDE include include?
            MACRO macro macro?
            REPEAT rept rept?
            FOR for for?
            END_BODY endm endr
            SHIFT shift
            IF if
            ELSE_IF elif
            ELSE else
            END_IF endc
            FAIL fail
            EXPORT export global
            IGNORED print println printt printv printi printf warn assert static_assert
            CHARACTER_MAP charmap newcharmap setcharmap pushc popc
            LOADED_SECTION load
            END_DISPLACED endl
            SAVE_SECTION pushs
            RESTORE_SECTION pops
            OPTIONS opt pusho popo
            BREAK break
            """);

    static final ImmutableMap<String, Directive> SJASMPLUS = read(List.of("", "."), """
            BYTES db defb dm defm byte
            ZERO_ENDED_BYTES dz
            WORDS dw defw word
            TRIPLES d24
            LONGS dd defd dword
            SPACE ds defs block
            BINARY_FILE incbin binary insert
            CONSTANT equ
            VARIABLE = defl
            DEFINE_TEXT define
            UNDEFINE undefine
            MODULE module
            END_MODULE endmodule endmod
            ORIGIN org
            ALIGN align
            STRUCT struct
            END_SECTION ends
            INCLUDE include
            MACRO macro
            REPEAT dup rept
            END_BODY endm edup endr
            IF if
            IF_NOT ifn
            IF_DEFINED ifdef
            IF_UNDEFINED ifndef
            IF_USED ifused
            IF_UNUSED ifnused
            ELSE_IF elseif
            ELSE else
            END_IF endif
            END end
            OPTIONS opt
            DEVICE device
            IGNORED display assert export output outend labelslist cspectmap sldopt bplist setbp setbreakpoint
            IGNORED savebin savesna savetap savetrd savehob savenex savedev savecdt emptytap emptytrd tapout tapend
            DISPLACED disp phase textarea
            END_DISPLACED ent dephase unphase endt
            MARKED_STRINGS dc
            HEX_BYTES dh defh hex
            WHILE while
            END_BODY endw
            PAGE page slot mmu
            SCRIPT lua includelua
            IGNORED defdevice hexout hexend savecpcsna save3dos saveamsdos savecpr shellexec size relocate_start relocate_end
            UNSUPPORTED_DATA dg defg abyte abytec abytez inchob inctrd relocate_table
            DEFINE_ARRAY defarray
            UNSUPPORTED encoding fpos
            """);

    static final ImmutableMap<String, Directive> PASMO = read(List.of(""), """
            BYTES db defb defm
            WORDS dw defw
            SPACE ds defs
            BINARY_FILE incbin
            CONSTANT equ
            VARIABLE defl
            PROCEDURE proc
            END_PROCEDURE endp
            LOCAL local
            ORIGIN org
            INCLUDE include
            MACRO macro
            REPEAT rept
            END_BODY endm
            IF if
            ELSE else
            END_IF endif
            END end
            FAIL .error
            EXIT_MACRO exitm
            IGNORED public .warning
            UNSUPPORTED irp .shift
            """);

    static final ImmutableMap<String, Directive> SDAS = read(List.of("."), """
            BYTES db byte fcb ascii str fcc
            ZERO_ENDED_BYTES asciz strz
            WORDS dw word fdb
            SPACE ds blkb rmb rs
            WORD_SPACE blkw
            BINARY_FILE incbin
            CONSTANT equ gblequ lclequ
            VARIABLE = == =:
            EXTERNAL globl
            ORIGIN org
            ALIGN bndry
            AREA area
            INCLUDE include
            MACRO macro
            REPEAT rept
            END_BODY endm
            IF if ifne
            IF_NOT ifeq
            IF_DEFINED ifdef
            IF_UNDEFINED ifndef
            IF_OTHER ifgt iflt ifge ifle ifb ifnb ifidn ifdif
            ELSE else
            END_IF endif
            IGNORED module optsdcc title sbttl list nlist page z80 allow_undocumented local
            EXIT_MACRO mexit
            UNSUPPORTED iff ift iftf define undefine radix irp irpc narg nchr ntyp nval iif even odd ascis strs hd64 z180 ez80 zxn
            """);

    static final ImmutableMap<String, Directive> Z88DK = read(List.of(""), """
            BYTES db defb dm defm byte
            WORDS dw defw word
            TRIPLES defp ptr
            LONGS dq defq dword
            SPACE ds defs
            BINARY_FILE binary incbin
            CONSTANT equ =
            VARIABLE defl
            DEFINE_CONSTANTS defc
            DEFINE_FLAGS define
            DEFINE_TEXT #define
            UNDEFINE undefine #undef
            EXTERNAL extern global xref lib
            LOCAL local
            ORIGIN org
            ALIGN align
            AREA section
            VARIABLE_BLOCK defvars
            CONSTANT_GROUP defgroup
            INCLUDE include #include
            MACRO macro
            REPEAT rept
            END_BODY endm endr
            IF if
            IF_DEFINED ifdef
            IF_UNDEFINED ifndef
            ELSE_IF elif
            ELSE else
            END_IF endif
            EXPORT public xdef xlib
            IGNORED module line c_line lston lstoff assert
            DISPLACED phase
            END_DISPLACED dephase
            ELSE_OTHER elifdef elifndef
            EXIT_MACRO exitm
            UNSUPPORTED_DATA float defdb ddb
            UNSUPPORTED reptc repti setfloat
            """);

    static final ImmutableMap<String, Directive> SPASM =
            read(List.of(".", "#"), """
            BYTES db byte
            WORDS dw word
            TRIPLES dl long
            SPACE block
            FILL fill
            CONSTANT equ
            VARIABLE =
            DEFINE_TEXT define
            UNDEFINE undef undefine
            ORIGIN org
            INCLUDE include
            MACRO macro
            END_BODY endmacro
            IF if
            IF_DEFINED ifdef
            IF_UNDEFINED ifndef
            ELSE_IF elif
            ELSE else
            END_IF endif
            FAIL error
            IGNORED list nolist end echo show
            IGNORED_BLOCK comment
            UNSUPPORTED addinstr option seek assume import defcont
            """).newWithKeyValue("equ", Directive.CONSTANT);

    static final ImmutableMap<String, Directive> TNIASM = read(List.of(""), """
            BYTES db
            MARKED_STRINGS dc
            WORDS dw
            SPACE ds rb
            WORD_SPACE rw
            BINARY_FILE incbin
            CONSTANT equ
            ORIGIN org
            DISPLACED phase
            END_DISPLACED dephase
            INCLUDE include
            IF if
            IF_DEFINED ifdef
            IF_EXISTS ifexist
            ELSE else
            END_IF endif
            IGNORED fname forg
            UNSUPPORTED cpu
            """);

    static final ImmutableMap<String, Directive> GLASS = read(List.of(""), """
            BYTES db
            WORDS dw
            LONGS dd
            SPACE ds
            BINARY_FILE incbin
            CONSTANT equ
            ORIGIN org
            PROCEDURE proc
            END_PROCEDURE endp
            INCLUDE include
            MACRO macro
            REPEAT rept
            END_BODY endm endr
            IF if
            ELSE else
            END_IF endif
            END end
            FAIL error
            IGNORED warning
            UNSUPPORTED irp section ends
            """);

    private Vocabulary() {}

    /** Every spelling that starts with a letter or digit is entered once with each of the marks before it. */
    private static ImmutableMap<String, Directive> read(List<String> marks, String rows) {
        MutableMap<String, Directive> directives = Maps.mutable.empty();
        rows.lines().map(row -> List.of(row.split(" ", -1))).forEach(row -> {
            Directive directive = Directive.valueOf(row.get(0));
            for (String word : row.subList(1, row.size())) {
                for (String mark : Character.isLetterOrDigit(word.charAt(0)) ? marks : List.of("")) {
                    directives.put(mark + word, directive);
                }
            }
        });
        return directives.toImmutable();
    }
}
