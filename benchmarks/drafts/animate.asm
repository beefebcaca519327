; Count a timer down, and go to the next of four frames when it runs out.
animate:
    ld a,(anim_timer)
    sub 1
    ld (anim_timer),a
    cp 0
    jp nz,same_frame
    ld a,6
    ld (anim_timer),a
    ld a,(anim_frame)
    add a,1
    cp 4
    jp nz,keep_frame
    ld a,0
keep_frame:
    ld (anim_frame),a
same_frame:
    ret
