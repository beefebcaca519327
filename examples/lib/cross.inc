; On which side of the line from (B, C) to (D, E) is the point (H, L)?
; Returns A = 0 on the line, 1 to its right on screen, or 2 to its left, and in HL the size of the cross product.
; That is twice the area of a triangle on the screen, so it fits 16 bits. Needs multiply.inc.
cross:
    ld a,e
    ld e,l
    ld l,a
    push hl
    push bc
    call cross_term              ; (to.x - from.x) * (point.y - from.y)
    pop bc
    pop de
    push hl
    push af
    call cross_term              ; (point.x - from.x) * (to.y - from.y)
    pop bc
    pop de
    cp b
    jr z,cross_subtract
    add hl,de                    ; the terms have opposite signs
    jr cross_side
cross_subtract:
    ld a,e
    sub l
    ld l,a
    ld a,d
    sbc a,h
    ld h,a
    jr nc,cross_side
    xor a
    sub l
    ld l,a
    sbc a,a
    sub h
    ld h,a
    inc b                        ; the second was larger: flip the sign
cross_side:
    ld a,h
    or l
    ret z
    ld a,b
    and 1
    inc a
    ret

; HL = the size of (D - B) * (E - C), and A = 1 if just one factor is negative.
cross_term:
    ld a,d
    sub b
    ld b,0
    jr nc,cross_second
    cpl
    inc a
    inc b
cross_second:
    ld h,a
    ld a,e
    sub c
    jr nc,cross_multiply
    cpl
    inc a
    inc b
cross_multiply:
    ld e,a
    call multiply
    ld a,b
    and 1
    ret
