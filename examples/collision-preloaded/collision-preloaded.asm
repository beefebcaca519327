; The first box's far corner is ready, so the two cheap tests come first. Store an edge past 255 as 255.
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
    jr c,reaches2x               ; an edge past 255 is past everything
    ld hl,collision_.p.1.x
    cp (hl)
    jp c,miss
reaches2x:
    ld a,(collision_.hitbox2)
    ld hl,hitboxs_height
    add a,l
    ld l,a
    adc a,h
    sub l
    ld h,a
    ld a,(collision_.p.2.y)
    add a,(hl)
    jr c,reaches2y               ; an edge past 255 is past everything
    ld hl,collision_.p.1.y
    cp (hl)
    jp c,miss
reaches2y:
    ld a,1
    ret
miss:
    xor a
    ret
