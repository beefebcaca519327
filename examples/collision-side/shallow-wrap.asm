; Mistake: a depth over 255 wraps, and then seems the shallowest.
collision:
    ld e,255                     ; the least depth so far; a later side wins a tie
; The bottom side.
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
    jr nc,bottom_fits
    sub (hl)
    jr bottom_depth
bottom_fits:
    sub (hl)
    jp c,miss
bottom_depth:
    ld c,a
    ld a,e
    cp c
    jr c,bottom_done
    ld e,c
    ld b,4
bottom_done:
; The top side.
    ld a,(collision_.hitbox1)
    ld hl,hitboxs_height
    add a,l
    ld l,a
    adc a,h
    sub l
    ld h,a
    ld a,(collision_.p.1.y)
    add a,(hl)
    ld hl,collision_.p.2.y
    jr nc,top_fits
    sub (hl)
    jr top_depth
top_fits:
    sub (hl)
    jp c,miss
top_depth:
    ld c,a
    ld a,e
    cp c
    jr c,top_done
    ld e,c
    ld b,3
top_done:
; The right side.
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
    jr nc,right_fits
    sub (hl)
    jr right_depth
right_fits:
    sub (hl)
    jp c,miss
right_depth:
    ld c,a
    ld a,e
    cp c
    jr c,right_done
    ld e,c
    ld b,2
right_done:
; The left side.
    ld a,(collision_.hitbox1)
    ld hl,hitboxs_width
    add a,l
    ld l,a
    adc a,h
    sub l
    ld h,a
    ld a,(collision_.p.1.x)
    add a,(hl)
    ld hl,collision_.p.2.x
    jr nc,left_fits
    sub (hl)
    jr left_depth
left_fits:
    sub (hl)
    jp c,miss
left_depth:
    ld c,a
    ld a,e
    cp c
    jr c,left_done
    ld e,c
    ld b,1
left_done:
    ld a,1
    ret
miss:
    xor a
    ret
