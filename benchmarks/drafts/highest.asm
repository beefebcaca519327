; A = the highest of the four bytes at HL.
highest:
    ld c,0
    ld b,4
next_score:
    ld a,(hl)
    cp c
    jp c,not_higher
    ld c,a
not_higher:
    inc hl
    dec b
    ld a,b
    cp 0
    jp nz,next_score
    ld a,c
    ret
