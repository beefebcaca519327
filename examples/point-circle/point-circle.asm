; Sets carry if the point at DE is in the circle at HL.
point_circle:
    inc hl
    inc hl
    ld a,(hl)
    dec hl
    dec hl
    call start_reach
    call spend_axis
    ret nc
    jp spend_axis

    include "../lib/reach.inc"
