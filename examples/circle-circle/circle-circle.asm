; Sets carry if the circles at HL and DE collide. Each radius is at most 127.
circle_circle:
    push de
    push hl
    inc de
    inc de
    inc hl
    inc hl
    ld a,(de)
    add a,(hl)
    pop hl
    pop de
    call start_reach
    call spend_axis
    ret nc
    jp spend_axis

    include "../lib/reach.inc"
