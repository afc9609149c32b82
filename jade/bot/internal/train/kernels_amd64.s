//go:build !purego

#include "textflag.h"

// These are the AVX2 versions of the kernels in kernels.go.
//
// The matrix product computes four rows of out at once, each in two of Y0 to Y7.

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

TEXT ·addLeakyAVX2(SB), NOSPLIT, $0-76
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVQ         gate_base+48(FP), BX
	VBROADCASTSS leak+72(FP), Y15
	SHLQ         $6, CX
	XORQ         AX, AX

half:
	VMOVUPS   (SI)(AX*1), Y0
	VMOVUPS   (BX)(AX*1), Y1
	VMULPS    Y0, Y15, Y2
	VBLENDVPS Y1, Y2, Y0, Y0
	VADDPS    (DI)(AX*1), Y0, Y0
	VMOVUPS   Y0, (DI)(AX*1)
	ADDQ      $32, AX
	CMPQ      AX, CX
	JLT       half
	VZEROUPPER
	RET

TEXT ·poolAVX2(SB), NOSPLIT, $0-40
	MOVQ   in_base+16(FP), SI
	MOVQ   in_len+24(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

rows:
	VADDPS (SI), Y0, Y0
	VADDPS 32(SI), Y1, Y1
	VMAXPS (SI), Y2, Y2
	VMAXPS 32(SI), Y3, Y3
	ADDQ   $64, SI
	DECQ   CX
	JGT    rows
	MOVQ   sums+0(FP), DI
	STORE_ROW(0, Y0, Y1)
	MOVQ   maxima+8(FP), DI
	STORE_ROW(0, Y2, Y3)
	VZEROUPPER
	RET

// UNPOOL_HALF handles eight channels of a row. The maxima are at R8, and the gradients of the sums and of the maxima
// are at R9 and R10.
#define UNPOOL_HALF(offset) \
	VMOVUPS offset(SI), Y0         \
	VCMPPS  $0, offset(R8), Y0, Y0 \
	VANDPS  offset(R10), Y0, Y0    \
	VADDPS  offset(R9), Y0, Y0     \
	VADDPS  offset(DI), Y0, Y0     \
	VMOVUPS Y0, offset(DI)

TEXT ·unpoolAVX2(SB), NOSPLIT, $0-72
	MOVQ grad_base+0(FP), DI
	MOVQ grad_len+8(FP), CX
	MOVQ in_base+24(FP), SI
	MOVQ maxima+48(FP), R8
	MOVQ sumGrad+56(FP), R9
	MOVQ maxGrad+64(FP), R10

rows:
	UNPOOL_HALF(0)
	UNPOOL_HALF(32)
	ADDQ $64, SI
	ADDQ $64, DI
	DECQ CX
	JGT  rows
	VZEROUPPER
	RET
