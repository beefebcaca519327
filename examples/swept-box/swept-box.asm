; Sets carry if mover meets wall during its step (dx, dy). A is then the time in 128ths of the step, and (C, B) the position.
near_x equ swept_box_work
far_x equ swept_box_work+1
speed_x equ swept_box_work+2
near_y equ swept_box_work+3
far_y equ swept_box_work+4
speed_y equ swept_box_work+5

swept_box:
    ld hl,mover.x
    ld de,wall.x
    ld a,(dx)
    call swept_axis
    ret nc
    ld hl,near_x
    ld (hl),b
    inc hl
    ld (hl),c
    inc hl
    ld (hl),d
    ld hl,mover.y
    ld de,wall.y
    ld a,(dy)
    call swept_axis
    ret nc
    ld hl,near_y
    ld (hl),b
    inc hl
    ld (hl),c
    inc hl
    ld (hl),d
    ld hl,near_x
    call swept_in_time
    ret nc
    ld a,(far_x)
    ld c,a
    ld a,(speed_x)
    ld d,a
    ld hl,near_y
    call swept_in_time
    ret nc
    ld hl,near_x
    call swept_moment
    ld c,e
    ld hl,near_y
    call swept_moment
    ld a,e
    cp c
    jr nc,swept_place            ; they meet when the later axis comes into line
    ld a,c
swept_place:
    push af
    ld e,a
    ld a,(mover.x)
    ld b,a
    ld a,(dx)
    call swept_advance
    ld c,a
    ld a,(mover.y)
    ld b,a
    ld a,(dy)
    call swept_advance
    ld b,a
    pop af
    scf
    ret

; For one axis, with the step in A: B = the distance to reach the wall, C = that to leave it, up to 255, and D = the speed.
; Sets carry if this axis comes into line within the step.
swept_axis:
    bit 7,a
    jr z,swept_forward
    cpl                          ; moving back is the wall moving forward
    inc a
    push hl
    ld h,d
    ld l,e
    pop de
swept_forward:
    push af
    ld a,(de)
    sub (hl)
    ld b,a
    inc hl
    inc hl
    inc de
    inc de
    ld a,(de)
    pop de
    jr c,swept_past
    add a,b
    ld c,a
    jr nc,swept_ahead
    ld c,255
swept_ahead:
    ld a,b
    sub (hl)
    jr nc,swept_near
    jr swept_in_line
swept_past:
    add a,b
    ret nc                       ; the wall is wholly behind
    ld c,a
swept_in_line:
    xor a
swept_near:
    ld b,a
    ld a,d
    cp b
    ccf
    ret

; Sets carry if the axis at HL comes into line before the other, with far distance C and speed D, has passed.
swept_in_time:
    ld e,(hl)
    inc hl
    inc hl
    ld b,(hl)
    ld h,d
    call multiply
    push hl
    ld h,b
    ld e,c
    call multiply
    pop de
    ld a,l
    sub e
    ld a,h
    sbc a,d
    ccf
    ret

; E = 128 * near / speed for the axis at HL, rounded up.
swept_moment:
    ld a,(hl)
    ld e,a
    and a
    ret z
    inc hl
    inc hl
    ld b,8
swept_divide:
    cp (hl)
    jr c,swept_digit
    sub (hl)
swept_digit:
    ccf
    rl e
    add a,a
    dec b
    jr nz,swept_divide
    and a
    ret z
    inc e
    ret

; A = B + A * E / 128, where A is signed. Keeps C and E.
swept_advance:
    bit 7,a
    jr nz,swept_retreat
    ld h,a
    call multiply
    add hl,hl
    ld a,b
    add a,h
    ret
swept_retreat:
    cpl
    inc a
    ld h,a
    call multiply
    add hl,hl
    ld a,b
    sub h
    ret

    include "../lib/multiply.inc"
