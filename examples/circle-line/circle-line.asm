; Sets carry if the circle collides with the endless line through from and to.
; The cross product is the distance times the length of from-to, so the radius is scaled by that length too.
circle_line:
    ld a,(from.x)
    ld b,a
    ld a,(from.y)
    ld c,a
    ld a,(to.x)
    ld d,a
    ld a,(to.y)
    ld e,a
    ld a,(ball.x)
    ld h,a
    ld a,(ball.y)
    ld l,a
    call cross
    call start_distance
    ret c
    ld a,(from.x)
    ld b,a
    ld a,(to.x)
    call circle_line_axis
    ret c
    ld a,(from.y)
    ld b,a
    ld a,(to.y)
circle_line_axis:
    sub b
    jp nc,add_reach
    cpl
    inc a
    jp add_reach

    include "../lib/cross.inc"
    include "../lib/wide-reach.inc"
    include "../lib/multiply.inc"
