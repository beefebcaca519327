; DE:HL = DE * BC. The product moves into DE as the multiplier moves out.
multiply_16:
    ld hl,0
    ld a,16
shift:
    add hl,hl
    rl e
    rl d
    jr nc,next
    add hl,bc
    jr nc,next
    inc de
next:
    dec a
    jr nz,shift
    ret
