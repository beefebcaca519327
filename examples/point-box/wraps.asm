; Mistake: it works out the far edge in 8 bits, where it can wrap.
point_box:
    call point_box_axis
    ret nc
    inc de
    dec hl
point_box_axis:
    ld a,(de)
    cp (hl)
    ccf
    ret nc
    ld b,a
    ld a,(hl)
    inc hl
    inc hl
    add a,(hl)
    cp b
    ccf
    ret
