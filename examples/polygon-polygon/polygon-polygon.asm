; Sets carry if two convex polygons collide: no edge of either has all of the other outside it.
; Their corners go clockwise.
polygon_polygon:
    ld hl,polygon1
    ld de,polygon2
    call polygon_no_gap
    ret nc
    ld hl,polygon2
    ld de,polygon1
; Sets carry if the polygon at DE reaches every edge of the one at HL.
polygon_no_gap:
    push hl
    ld bc,2*CORNERS-2
    add hl,bc
    ld b,(hl)
    inc hl
    ld c,(hl)
    pop hl
    ld a,CORNERS
polygon_next_edge:
    push af
    push de
    push hl
    push de
    ld d,(hl)
    inc hl
    ld e,(hl)
    pop hl
    call polygon_reaches
    pop hl
    ld b,(hl)
    inc hl
    ld c,(hl)
    inc hl
    pop de
    jr nc,polygon_gap
    pop af
    dec a
    jr nz,polygon_next_edge
    scf
    ret
polygon_gap:
    pop af
    and a
    ret

; Sets carry if a corner of the polygon at HL is on or inside the edge from (B, C) to (D, E).
polygon_reaches:
    ld a,CORNERS
polygon_next_corner:
    push af
    push bc
    push de
    push hl
    ld a,(hl)
    inc hl
    ld l,(hl)
    ld h,a
    call cross
    pop hl
    pop de
    pop bc
    cp 2
    jr c,polygon_reached
    inc hl
    inc hl
    pop af
    dec a
    jr nz,polygon_next_corner
    and a
    ret
polygon_reached:
    pop af
    scf
    ret

    include "../lib/cross.inc"
    include "../lib/multiply.inc"
