total:
    ld de,0
again:
    ld a,e
    add a,(hl)
    ld e,a
    inc hl
    ld a,d
    adc a,(hl)
    ld d,a
    inc hl
    djnz again
    ret
