; A = the value of the two decimal digits in A.
from_bcd:
    ld c,a
    srl a
    srl a
    srl a
    srl a
    ld b,a
    ld a,c
    and 15
tens:
    ld c,a
    ld a,b
    cp 0
    ld a,c
    ret z
    add a,10
    dec b
    jp tens
