; HL = the size of the signed word in HL.
abs_word:
    ld a,h
    and 128
    cp 0
    jp z,not_negative
    ld a,h
    xor 255
    ld h,a
    ld a,l
    xor 255
    ld l,a
    ld de,1
    add hl,de
not_negative:
    ret
