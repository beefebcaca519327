; Mistake: it takes the sign of the distance from bit 7, not from the carry.
centre_box:
    call centre_box_axis
    ret nc
    dec de
    dec hl
centre_box_axis:
    ld a,(de)
    sub (hl)
    bit 7,a
    jr z,centre_box_reach
    cpl
    inc a
centre_box_reach:
    ld b,a
    inc de
    inc de
    inc hl
    inc hl
    ld a,(de)
    add a,(hl)
    ret c                        ; they reach across the whole screen
    cp b
    ccf
    ret
