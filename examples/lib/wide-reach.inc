; Compares a squared distance with a sum of squares, in the four bytes at square_sum.
; Each routine sets carry once the sum has reached the distance. Needs multiply.inc.

; Starts with the distance in HL.
start_distance:
    ld a,h
    or l
    scf
    ret z
    call square_word
    ld a,h
    or l
    dec hl                       ; one less, so that reaching it exactly borrows
    jr nz,store_distance
    dec de
store_distance:
    ld a,l
    ld (square_sum),a
    ld a,h
    ld (square_sum+1),a
    ld a,e
    ld (square_sum+2),a
    ld a,d
    ld (square_sum+3),a
    ret                          ; OR has cleared carry

; Adds the square of A * ball.radius to the sum.
add_reach:
    ld h,a
    ld a,(ball.radius)
    ld e,a
    call multiply
    call square_word
    ld b,h
    ld c,l
    ld hl,square_sum
    ld a,(hl)
    sub c
    ld (hl),a
    inc hl
    ld a,(hl)
    sbc a,b
    ld (hl),a
    inc hl
    ld a,(hl)
    sbc a,e
    ld (hl),a
    inc hl
    ld a,(hl)
    sbc a,d
    ld (hl),a
    ret

; DE:HL = HL * HL.
square_word:
    ld b,h
    ld c,l
    ld d,h
    ld e,l
    ld hl,0
    ld a,16
square_word_bit:
    add hl,hl
    rl e
    rl d
    jr nc,square_word_next
    add hl,bc
    jr nc,square_word_next
    inc de
square_word_next:
    dec a
    jr nz,square_word_bit
    ret
