; Mistake: it squares a negative distance as if it were unsigned.
sphere_plane:
    ld hl,0
    ld a,(anchor.x)
    ld b,a
    ld a,(normal.x)
    ld c,a
    ld a,(ball.x)
    call sphere_plane_term
    ld a,(anchor.y)
    ld b,a
    ld a,(normal.y)
    ld c,a
    ld a,(ball.y)
    call sphere_plane_term
    ld a,(anchor.z)
    ld b,a
    ld a,(normal.z)
    ld c,a
    ld a,(ball.z)
    call sphere_plane_term
    call start_distance
    ret c
    ld a,(normal.x)
    call sphere_plane_axis
    ret c
    ld a,(normal.y)
    call sphere_plane_axis
    ret c
    ld a,(normal.z)
sphere_plane_axis:
    bit 7,a
    jp z,add_reach
    cpl
    inc a
    jp add_reach

; HL = HL + (A - B) * C, where C is signed.
sphere_plane_term:
    push hl
    sub b
    ld b,a
    jr nc,sphere_plane_multiply
    xor a                        ; negate both factors
    sub b
    ld b,a
    xor a
    sub c
    ld c,a
sphere_plane_multiply:
    ld h,b
    ld e,c
    call multiply
    bit 7,c
    jr z,sphere_plane_add
    ld a,h                       ; C was read as C + 256
    sub b
    ld h,a
sphere_plane_add:
    pop de
    add hl,de
    ret

    include "../lib/wide-reach.inc"
    include "../lib/multiply.inc"
