; Mistake: the second box's far edges wrap at 256.
collision:
    ld hl,collision_.p.2.x
    ld a,(collision_.p_RD.1.x)
    cp (hl)
    jp c,miss
    ld hl,collision_.p.2.y
    ld a,(collision_.p_RD.1.y)
    cp (hl)
    jp c,miss
    ld a,(collision_.hitbox2)
    ld hl,hitboxs_width
    add a,l
    ld l,a
    adc a,h
    sub l
    ld h,a
    ld a,(collision_.p.2.x)
    add a,(hl)
    ld hl,collision_.p.1.x
    cp (hl)
    jp c,miss
    ld a,(collision_.hitbox2)
    ld hl,hitboxs_height
    add a,l
    ld l,a
    adc a,h
    sub l
    ld h,a
    ld a,(collision_.p.2.y)
    add a,(hl)
    ld hl,collision_.p.1.y
    cp (hl)
    jp c,miss
    ld a,1
    ret
miss:
    xor a
    ret
