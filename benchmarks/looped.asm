; The collision test as a loop over the two axes, with a stack. The lower box must reach the higher one.
collision:
    push bc
    push de
    ld b,2
    ld hl,hitboxs_width
    ld de,collision_.p.1.x
    ld a,(collision_.p.2.x)
axis:
    push bc
    ex de,hl
    sub (hl)
    ld hl,collision_.hitbox1
    jr nc,ordered
    cpl
    inc a
    ld hl,collision_.hitbox2
ordered:
    ld c,a
    ld l,(hl)
    ld h,0
    add hl,de
    ld a,(hl)
    cp c
    pop bc
    ld a,0
    jr c,done
    ld hl,hitboxs_height
    ld de,collision_.p.1.y
    ld a,(collision_.p.2.y)
    djnz axis
    ld a,1
done:
    pop de
    pop bc
    ret
