//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four cells are worked on at once. Their offsets are in R8 to R11, and each has its sums in two of Y0 to Y7.

#define BEGIN(n, cell, low, high) \
	MOVWQZX (2*n)(SI), cell \
	SHLQ    $5, cell        \
	VMOVDQU (AX), low       \
	VMOVDQU 32(AX), high

// ADD weighs two of a cell's inputs by Y8 and Y9.
#define ADD(pair, cell, low, high) \
	VPBROADCASTD (4*pair)(AX)(cell*1), Y10 \
	VPMADDWD     Y10, Y8, Y11              \
	VPMADDWD     Y10, Y9, Y12              \
	VPADDD       Y11, low, low             \
	VPADDD       Y12, high, high

#define PAIR(pair) \
	VMOVDQU (64*pair)(BX), Y8    \
	VMOVDQU (64*pair+32)(BX), Y9 \
	ADD(pair, R8, Y0, Y1)        \
	ADD(pair, R9, Y2, Y3)        \
	ADD(pair, R10, Y4, Y5)       \
	ADD(pair, R11, Y6, Y7)

// FINISH keeps one bit too many while it packs, so that the numbers saturate at the ceiling.
#define FINISH(cell, low, high) \
	VPSRAD    $(const_weightBits-1), low, low \
	VPSRAD    $(const_weightBits-1), high, high \
	VPACKSSDW high, low, low                \
	VPSRAW    $1, low, low                  \
	VPERMQ    $0xd8, low, low               \
	VPSRAW    $const_leakBits, low, high    \
	VPMAXSW   high, low, low                 \
	VMOVDQU   low, (DI)(cell*1)

TEXT ·convolveAVX2(SB), NOSPLIT, $0-96
	MOVQ    out_base+0(FP), DI
	MOVQ    cells_base+48(FP), SI
	MOVQ    cells_len+56(FP), CX
	MOVQ    around+72(FP), R12
	MOVQ    l+80(FP), R13

cells:
	MOVQ bias+88(FP), AX
	BEGIN(0, R8, Y0, Y1)
	BEGIN(1, R9, Y2, Y3)
	BEGIN(2, R10, Y4, Y5)
	BEGIN(3, R11, Y6, Y7)
	LEAQ layer_byInputs(R13), BX
	XORQ DX, DX

tap:
	MOVQ (R12)(DX*8), AX
	SHLQ $5, AX
	ADDQ in_base+24(FP), AX
	PAIR(0)
	PAIR(1)
	PAIR(2)
	PAIR(3)
	PAIR(4)
	PAIR(5)
	PAIR(6)
	PAIR(7)
	ADDQ $512, BX
	INCQ DX
	CMPQ DX, $7
	JLT  tap
	FINISH(R8, Y0, Y1)
	FINISH(R9, Y2, Y3)
	FINISH(R10, Y4, Y5)
	FINISH(R11, Y6, Y7)
	ADDQ $8, SI
	SUBQ $4, CX
	JGT  cells
	VZEROUPPER
	RET
