; HL = HL / C, and A = the remainder, by shifting and subtracting.
divide:
    xor a
    ld b,16
shift:
    add hl,hl
    rla
    jr c,fits       ; a ninth bit means that it is more than any divisor
    cp c
    jr c,next
fits:
    sub c
    inc l
next:
    dec b
    jr nz,shift
    ret
