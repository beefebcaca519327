; Sets carry if the circle collides with a level or upright line.
; It is right with --set slope=axis_aligned. The mistake is to use it on a slope.
circle_line:
    ld hl,from.x
    ld a,(to.x)
    cp (hl)
    ld a,(ball.x)
    jr z,circle_line_measure
    ld hl,from.y
    ld a,(ball.y)
circle_line_measure:
    sub (hl)
    jr nc,circle_line_compare
    cpl
    inc a
circle_line_compare:
    ld b,a
    ld a,(ball.radius)
    cp b
    ccf
    ret
