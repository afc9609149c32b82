//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the AVX2 versions of the kernels in layer.go.
//
// The convolution processes four cells at once. Their offsets in bytes are in R8 to R11, and the 16 sums of each cell
// are in two of Y0 to Y7.

// START_CELL loads the offset of the nth cell, and sets its sums to the bias at AX.
#define START_CELL(n, cell, low, high) \
	MOVWQZX (2*n)(SI), cell \
	SHLQ    $5, cell        \
	VMOVDQU (AX), low       \
	VMOVDQU 32(AX), high

// MULTIPLY_ADD multiplies two of a cell's input channels by the weights in Y8 and Y9, and adds them to its sums.
#define MULTIPLY_ADD(pair, cell, low, high) \
	VBROADCASTSS (4*pair)(AX)(cell*1), Y10 \
	VPMADDWD     Y10, Y8, Y11              \
	VPMADDWD     Y10, Y9, Y12              \
	VPADDD       Y11, low, low             \
	VPADDD       Y12, high, high

// INPUT_PAIR loads the weights of two input channels, and applies them to all four cells.
#define INPUT_PAIR(pair) \
	VMOVDQU (64*pair)(BX), Y8       \
	VMOVDQU (64*pair+32)(BX), Y9    \
	MULTIPLY_ADD(pair, R8, Y0, Y1)  \
	MULTIPLY_ADD(pair, R9, Y2, Y3)  \
	MULTIPLY_ADD(pair, R10, Y4, Y5) \
	MULTIPLY_ADD(pair, R11, Y6, Y7)

// STORE_CELL scales a cell's sums, applies the leaky ReLU and stores the result. It packs the sums into 16 bits before
// it shifts out the last bit, so that the saturation of the packing clamps them at maxActivation. For a residual
// layer, the input is at AX, the mask is in Y14, and the largest activation is in Y15.
#define STORE_CELL(cell, low, high) \
	VPSRAD    $(const_weightBits-1), low, low   \
	VPSRAD    $(const_weightBits-1), high, high \
	VPACKSSDW high, low, low                    \
	VPSRAW    $1, low, low                      \
	VPERMQ    $0xd8, low, low                   \
	VPSRAW    $const_leakBits, low, high        \
	VPMAXSW   high, low, low                    \
	VPAND     (AX)(cell*1), Y14, high           \
	VPADDW    high, low, low                    \
	VPMINSW   Y15, low, low                     \
	VMOVDQU   low, (DI)(cell*1)

TEXT ·convolveAVX2(SB), NOSPLIT, $0-96
	MOVQ    out_base+0(FP), DI
	MOVQ    cells_base+48(FP), SI
	MOVQ    cells_len+56(FP), CX
	MOVQ    offsets+72(FP), R12
	MOVQ    l+80(FP), R13

	VPBROADCASTW layer_residualMask(R13), Y14
	MOVL         $(const_maxActivation-1), AX
	VMOVD        AX, X15
	VPBROADCASTW X15, Y15

cells:
	MOVQ bias+88(FP), AX
	START_CELL(0, R8, Y0, Y1)
	START_CELL(1, R9, Y2, Y3)
	START_CELL(2, R10, Y4, Y5)
	START_CELL(3, R11, Y6, Y7)
	LEAQ layer_inputPairs(R13), BX
	XORQ DX, DX

neighbour:
	MOVQ (R12)(DX*8), AX
	SHLQ $5, AX
	ADDQ in_base+24(FP), AX
	INPUT_PAIR(0)
	INPUT_PAIR(1)
	INPUT_PAIR(2)
	INPUT_PAIR(3)
	INPUT_PAIR(4)
	INPUT_PAIR(5)
	INPUT_PAIR(6)
	INPUT_PAIR(7)
	ADDQ $512, BX
	INCQ DX
	CMPQ DX, $7
	JLT  neighbour
	MOVQ in_base+24(FP), AX
	STORE_CELL(R8, Y0, Y1)
	STORE_CELL(R9, Y2, Y3)
	STORE_CELL(R10, Y4, Y5)
	STORE_CELL(R11, Y6, Y7)
	ADDQ $8, SI
	SUBQ $4, CX
	JGT  cells
	VZEROUPPER
	RET

TEXT ·poolAVX2(SB), NOSPLIT, $0-40
	MOVQ  in_base+16(FP), SI
	MOVQ  in_len+24(FP), CX
	VPXOR Y0, Y0, Y0         // the sums of the first eight channels
	VPXOR Y1, Y1, Y1         // the sums of the others
	VPXOR Y2, Y2, Y2         // the maxima

cell:
	VPMOVSXWD (SI), Y3
	VPMOVSXWD 16(SI), Y4
	VPADDD    Y3, Y0, Y0
	VPADDD    Y4, Y1, Y1
	VPMAXSW   (SI), Y2, Y2
	ADDQ      $32, SI
	DECQ      CX
	JGT       cell

	MOVQ         sums+0(FP), DI
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y1, 32(DI)
	MOVQ         maxima+8(FP), DI
	VEXTRACTI128 $1, Y2, X3
	VPMOVSXWD    X2, Y2
	VPMOVSXWD    X3, Y3
	VMOVDQU      Y2, (DI)
	VMOVDQU      Y3, 32(DI)
	VZEROUPPER
	RET

TEXT ·denseAVX2(SB), NOSPLIT, $0-24
	MOVQ         in+8(FP), SI
	MOVQ         weights+16(FP), BX
	MOVL         $(const_WeightScale/2), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VMOVDQA      Y0, Y1
	MOVQ         $const_ContextSize, CX

input:
	VBROADCASTSS (SI), Y2
	VPMOVSXWD    (BX), Y3
	VPMOVSXWD    16(BX), Y4
	VPMULLD      Y2, Y3, Y3
	VPMULLD      Y2, Y4, Y4
	VPADDD       Y3, Y0, Y0
	VPADDD       Y4, Y1, Y1
	ADDQ         $4, SI
	ADDQ         $32, BX
	DECQ         CX
	JGT          input

	MOVQ    sums+0(FP), DI
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VZEROUPPER
	RET
