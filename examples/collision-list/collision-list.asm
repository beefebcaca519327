; Sets carry if player collides with one of the obstacles. C is then the index of the first.
collision_list:
    ld a,(obstacle_count)
    and a
    ret z                        ; an empty list: AND has cleared carry
    ld b,a
    ld c,0
    ld hl,obstacles
collision_list_next:
    push bc
    push hl
    call collision_list_one
    pop hl
    pop bc
    ret c
    inc hl
    inc hl
    inc hl
    inc c
    dec b
    jr nz,collision_list_next
    ret

; Sets carry if player collides with the obstacle at HL.
collision_list_one:
    inc hl
    inc hl
    ld b,(hl)
    dec hl
    ld a,(player.id)
    ld c,a
    ld a,(player.y)
    ld de,hitboxs_height
    call collision_list_axis
    ret nc
    dec hl
    ld a,(player.x)
    ld de,hitboxs_width
; The one that starts first must be long enough to reach the other. B and C are their ids.
collision_list_axis:
    push hl
    sub (hl)
    ld l,b
    jr nc,collision_list_size
    cpl
    inc a
    ld l,c
collision_list_size:
    ld h,0
    add hl,de
    ld e,a
    ld a,(hl)
    pop hl
    cp e
    ccf
    ret
