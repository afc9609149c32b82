//go:build !purego

#include "textflag.h"

// This is the AVX2 version of matMulPlain in matmul.go. It computes four rows of out at once, each in two of Y0 to Y7.

// LOAD_ROW loads the nth row of out, and the address at which the matching row of a starts.
#define LOAD_ROW(n, start, low, high) \
	MOVLQSX (4*n)(SI), start      \
	LEAQ    (R12)(start*4), start \
	VMOVUPS (64*n)(DI), low       \
	VMOVUPS (64*n+32)(DI), high

// MULTIPLY_ADD adds one element of a, times the row of b in Y8 and Y9, to a row of out.
#define MULTIPLY_ADD(start, low, high) \
	VBROADCASTSS (start)(AX*4), Y10 \
	VFMADD231PS  Y10, Y8, low       \
	VFMADD231PS  Y10, Y9, high

// STORE_ROW stores the nth row of out.
#define STORE_ROW(n, low, high) \
	VMOVUPS low, (64*n)(DI) \
	VMOVUPS high, (64*n+32)(DI)

TEXT ·matMulAVX2(SB), NOSPLIT, $0-120
	MOVQ out_base+0(FP), DI
	MOVQ a_base+24(FP), R12
	MOVQ rowOffsets_base+48(FP), SI
	MOVQ rowOffsets_len+56(FP), CX
	MOVQ colOffsets_base+72(FP), R13

rows:
	LOAD_ROW(0, R8, Y0, Y1)
	LOAD_ROW(1, R9, Y2, Y3)
	LOAD_ROW(2, R10, Y4, Y5)
	LOAD_ROW(3, R11, Y6, Y7)
	MOVQ b_base+96(FP), BX
	XORQ DX, DX

column:
	MOVLQSX (R13)(DX*4), AX
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	MULTIPLY_ADD(R8, Y0, Y1)
	MULTIPLY_ADD(R9, Y2, Y3)
	MULTIPLY_ADD(R10, Y4, Y5)
	MULTIPLY_ADD(R11, Y6, Y7)
	ADDQ    $64, BX
	INCQ    DX
	CMPQ    DX, colOffsets_len+80(FP)
	JLT     column
	STORE_ROW(0, Y0, Y1)
	STORE_ROW(1, Y2, Y3)
	STORE_ROW(2, Y4, Y5)
	STORE_ROW(3, Y6, Y7)
	ADDQ    $256, DI
	ADDQ    $16, SI
	SUBQ    $4, CX
	JGT     rows
	VZEROUPPER
	RET
