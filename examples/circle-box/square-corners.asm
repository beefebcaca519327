; Mistake: it tests each axis alone, which makes the circle a square.
circle_box:
    inc de
    inc de
    ld a,(de)
    dec de
    dec de
    ld c,a
    call circle_box_axis
    ret nc
circle_box_axis:
    call circle_box_distance
    ld b,a
    ld a,c
    cp b
    ccf
    ret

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
