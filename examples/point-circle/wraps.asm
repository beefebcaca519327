; Mistake: the squared distance can pass 65535, and then something far away seems near.
point_circle:
    ld bc,0
    call add_axis
    call add_axis
    ld a,(hl)
    jp within_reach

    include "../lib/wrapping-sum.inc"
