; Mistake: it was copied from the 2D test, and never looks at z.
box_box_3d:
    call box_box_3d_axis
    ret nc
    inc de
    inc hl
box_box_3d_axis:
    push hl
    ld a,(de)
    sub (hl)
    jr nc,box_box_3d_size
    cpl
    inc a
    ld h,d
    ld l,e
box_box_3d_size:
    inc hl
    inc hl
    inc hl
    ld b,a
    ld a,(hl)
    pop hl
    cp b
    ccf
    ret
