; Wrong on purpose, so that shrinking and the report of a finding run too.
collision:
    ld a,(collision_.hitbox2)
    ld hl,hitboxs_width
    add a,l
    ld l,a
    ld a,(collision_.p.2.x)
    add a,(hl)
    ld (collision_.p_RD.2.x),a
    ld hl,collision_.p.1.x
    cp (hl)
    jr c,miss
    push bc
    pop bc
    ld a,1
    ret
miss:
    xor a
    ret
