; Tests only where the mover ends up. That is right while it is too slow to jump the wall.
swept_box:
    ld hl,mover.x
    ld c,(hl)
    ld a,(dx)
    add a,c
    ld (hl),a
    ld de,wall
    call box_box
    ld a,c
    ld (mover.x),a
    ret

    include "../box-box/box-box.asm"
