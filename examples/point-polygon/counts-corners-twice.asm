; Mistake: a ray through a corner crosses both of the edges that meet there.
point_polygon:
    ld hl,outline+2*CORNERS-2
    ld d,(hl)
    inc hl
    ld e,(hl)
    ld hl,outline
    ld a,2*CORNERS               ; twice the edges left, plus 1 while the count is odd
point_polygon_next:
    ld b,d
    ld c,e
    ld d,(hl)
    inc hl
    ld e,(hl)
    inc hl
    push hl
    push de
    push af
    call point_polygon_edge
    pop bc
    pop de
    pop hl
    cp 2
    ccf
    ret c
    xor b
    sub 2
    cp 2
    jr nc,point_polygon_next
    rra
    ret

; For the edge from (B, C) to (D, E), A = 1 if the ray crosses it, 255 if spot is on it, or else 0.
point_polygon_edge:
    push bc
    push de
    ld a,(spot.x)
    ld h,a
    ld a,(spot.y)
    ld l,a
    call cross
    pop de
    pop bc
    and a
    jr z,point_polygon_in_line
    ld l,a
    ld b,c
    ld d,e
    ld a,(spot.y)
    call point_polygon_between
    sbc a,a
    ret z
    ld a,e
    cp c
    sbc a,a
    xor l
    and 1
    ret
point_polygon_in_line:
    ld a,(spot.x)
    call point_polygon_between
    ld b,c
    ld d,e
    ld a,(spot.y)
    call c,point_polygon_between
    sbc a,a
    ret

; Sets carry if A is between B and D, or equals either.
point_polygon_between:
    cp b
    jr z,point_polygon_equal
    jr c,point_polygon_less
    cp d
    ret nz
point_polygon_equal:
    scf
    ret
point_polygon_less:
    cp d
    ccf
    ret

    include "../lib/cross.inc"
    include "../lib/multiply.inc"
