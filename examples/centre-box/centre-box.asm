; Sets carry if the boxes at HL and DE collide: on each axis, their centres are no further apart than their half sizes reach.
centre_box:
    call centre_box_axis
    ret nc
    dec de
    dec hl
centre_box_axis:
    ld a,(de)
    sub (hl)
    jr nc,centre_box_reach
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
