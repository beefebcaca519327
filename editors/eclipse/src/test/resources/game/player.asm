; Preserves: BC
add_bytes:
    ld a,b
    add a,c
    ld b,a
    ld l,a
    ld h,0
    ret

speed:
    ld a,3
    ret

sign:
    or a
    ret z
    push bc
    pop bc
    ld a,1
    ret

wait:
    in a,($10)
    or a
    jr z,wait
    ret

dispatch:
    jp (hl)
