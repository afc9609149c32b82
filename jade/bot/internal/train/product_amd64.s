//go:build !purego

#include "textflag.h"

// Four rows of out are worked on at once, each in two of Y0 to Y7.

#define BEGIN(n, start, low, high) \
	MOVLQSX (4*n)(SI), start      \
	LEAQ    (R12)(start*4), start \
	VMOVUPS (64*n)(DI), low       \
	VMOVUPS (64*n+32)(DI), high

#define ADD(start, low, high) \
	VBROADCASTSS (start)(AX*4), Y10 \
	VFMADD231PS  Y10, Y8, low       \
	VFMADD231PS  Y10, Y9, high

#define FINISH(n, low, high) \
	VMOVUPS low, (64*n)(DI) \
	VMOVUPS high, (64*n+32)(DI)

TEXT ·productAVX2(SB), NOSPLIT, $0-120
	MOVQ out_base+0(FP), DI
	MOVQ a_base+24(FP), R12
	MOVQ starts_base+48(FP), SI
	MOVQ starts_len+56(FP), CX
	MOVQ steps_base+72(FP), R13

rows:
	BEGIN(0, R8, Y0, Y1)
	BEGIN(1, R9, Y2, Y3)
	BEGIN(2, R10, Y4, Y5)
	BEGIN(3, R11, Y6, Y7)
	MOVQ b_base+96(FP), BX
	XORQ DX, DX

step:
	MOVLQSX (R13)(DX*4), AX
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ADD(R8, Y0, Y1)
	ADD(R9, Y2, Y3)
	ADD(R10, Y4, Y5)
	ADD(R11, Y6, Y7)
	ADDQ    $64, BX
	INCQ    DX
	CMPQ    DX, steps_len+80(FP)
	JLT     step
	FINISH(0, Y0, Y1)
	FINISH(1, Y2, Y3)
	FINISH(2, Y4, Y5)
	FINISH(3, Y6, Y7)
	ADDQ    $256, DI
	ADDQ    $16, SI
	SUBQ    $4, CX
	JGT     rows
	VZEROUPPER
	RET
