; Needs --one-page and --packed: the positions share a page, and so do the tables.
; On each axis, only the box that starts first needs its size, and it must reach the other.
collision:
    push bc
    ld b,hitboxs_width >> 8
    ld hl,collision_.p.2.x
    ld a,(collision_.p.1.x)
    sub (hl)
    jr c,first_is_left
    ld l,a
    ld a,(collision_.hitbox2)
    add a,hitboxs_width & 255
    ld c,a
    ld a,(bc)
    cp l
    jr nc,down
miss:
    xor a
    pop bc
    ret
first_is_left:
    ld l,a
    ld a,(collision_.hitbox1)
    add a,hitboxs_width & 255
    ld c,a
    ld a,(bc)
    add a,l                      ; L is 256 - distance, so a size that reaches carries
    jr nc,miss
down:
    ld l,collision_.p.2.y & 255
    ld a,(collision_.p.1.y)
    sub (hl)
    jr nc,second_is_above
    ld l,a
    ld a,(collision_.hitbox1)
    add a,hitboxs_height & 255
    ld c,a
    ld a,(bc)
    add a,l
    sbc a,a
    and 1
    pop bc
    ret
second_is_above:
    ld l,a
    ld a,(collision_.hitbox2)
    add a,hitboxs_height & 255
    ld c,a
    ld a,(bc)
    cp l
    sbc a,a
    inc a
    pop bc
    ret
