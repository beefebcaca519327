; Sets carry if the point at DE is in the box at HL.
; It compares a distance with a size, so a box may hang over the edge of the screen.
point_box:
    call point_box_axis
    ret nc
    inc de
    dec hl
point_box_axis:
    ld a,(de)
    sub (hl)
    ccf
    ret nc                       ; before the box
    ld b,a
    inc hl
    inc hl
    ld a,(hl)
    cp b
    ccf
    ret
