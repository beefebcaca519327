; Adds two bytes, and gives the sum in HL.
add_bytes:
    ld a,b
    add a,c
    ld l,a
    ld h,0
    ret
