; HL = A * A. Changes AF and DE.
square:
    ld h,a
    ld e,a
; HL = H * E. Changes AF and D.
multiply:
    ld d,0
    ld l,d
    ld a,8
multiply_bit:
    add hl,hl
    jr nc,multiply_next
    add hl,de
multiply_next:
    dec a
    jr nz,multiply_bit
    ret
