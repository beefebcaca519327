; In SDCC's style, with a section, a frame and expressions, so that those are read too.
    .area _CODE
ONE = 2 - 1
_total::
    push ix
    ld ix,#0
    add ix,sp
    push bc
    ld de,#0
00101$:
    ld a,e
    add a,(hl)
    ld e,a
    inc hl
    ld a,d
    adc a,(hl)
    ld d,a
    inc hl
    djnz 00101$
    ld a,-1 (ix)
    srl a
    sub a,#ONE
    sbc a,a
    and a,#(ONE & 0xff)
    ld sp,ix
    pop ix
    ret
