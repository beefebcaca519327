; Sets carry if the circle at DE collides with the box at HL: the box's nearest point is within the radius.
circle_box:
    inc de
    inc de
    ld a,(de)
    dec de
    dec de
    call start_reach
    call circle_box_distance
    call spend_square
    ret nc
    call circle_box_distance
    jp spend_square

; A = how far the centre is outside the box on one axis. Steps both pointers on.
circle_box_distance:
    ld a,(de)
    sub (hl)
    inc de
    inc hl
    jr c,circle_box_before
    inc hl
    sub (hl)
    dec hl
    ret nc
    xor a
    ret
circle_box_before:
    cpl
    inc a
    ret

    include "../lib/reach.inc"
