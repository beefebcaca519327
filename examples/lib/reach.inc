; Tests a distance against a radius by taking each axis's square away from the radius's.
; No sum is formed, so none can overflow. These routines keep DE and HL, except where they say.

; BC = A * A.
start_reach:
    push de
    push hl
    call square
    ld b,h
    ld c,l
    pop hl
    pop de
    ret

; The same as spend_square, for the distance between (DE) and (HL). Steps both pointers on.
spend_axis:
    ld a,(de)
    sub (hl)
    inc de
    inc hl
    jr nc,spend_square
    cpl
    inc a
; BC = BC - A * A. Sets carry if there was enough.
spend_square:
    push de
    push hl
    call square
    ld a,c
    sub l
    ld c,a
    ld a,b
    sbc a,h
    ld b,a
    pop hl
    pop de
    ccf
    ret

    include "multiply.inc"
