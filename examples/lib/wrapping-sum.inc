; The faulty half of the distance-overflow examples: a sum of squares in 16 bits.

; Adds the square of the distance between (DE) and (HL) to BC, and steps both pointers on.
add_axis:
    ld a,(de)
    sub (hl)
    inc de
    inc hl
    jr nc,add_square
    cpl
    inc a
add_square:
    push de
    push hl
    call square
    add hl,bc                    ; the carry is lost
    ld b,h
    ld c,l
    pop hl
    pop de
    ret

; Sets carry if BC <= A * A.
within_reach:
    call square
    ld a,l
    sub c
    ld a,h
    sbc a,b
    ccf
    ret

    include "multiply.inc"
