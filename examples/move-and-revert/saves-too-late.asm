; Mistake: it stores the position after the move, so the box stays in the wall.
move_and_revert:
    ld hl,mover.x
    ld a,(dx)
    add a,(hl)
    ld (hl),a
    inc hl
    ld a,(dy)
    add a,(hl)
    ld (hl),a
    ld a,(mover.x)
    ld (saved_position.x),a
    ld a,(mover.y)
    ld (saved_position.y),a
    ld hl,mover
    ld de,wall
    call box_box
    ret nc
    ld a,(saved_position.x)
    ld (mover.x),a
    ld a,(saved_position.y)
    ld (mover.y),a
    ret

    include "../box-box/box-box.asm"
