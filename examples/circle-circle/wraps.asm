; Mistake: the squared distance can pass 65535, and then something far away seems near.
circle_circle:
    ld bc,0
    call add_axis
    call add_axis
    ld a,(de)
    add a,(hl)
    jp within_reach

    include "../lib/wrapping-sum.inc"
