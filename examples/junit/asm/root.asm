; A = the whole square root of A, by taking away 1, 3, 5 and so on.
root:
    ld bc,1
next:
    sub c
    jr c,done
    inc b
    inc c
    inc c
    jr next
done:
    ld a,b
    ret
