; A = the bit of a screen byte that has the pixel at x = C.
pixel_mask:
    ld a,c
    and 7
    ld b,a
    ld a,128
shift:
    inc b
    dec b
    jp z,shifted
    srl a
    dec b
    jp shift
shifted:
    ret
