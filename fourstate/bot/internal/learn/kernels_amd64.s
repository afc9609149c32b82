//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These routines are the AVX2 versions of the functions in kernels.go. Each works on 32 numbers at a time, which fill
// four registers, and needs at least one term.

// EACH applies an operation to each of the four registers, with its byte offset.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)
#define LOAD(offset, y) VMOVUPS offset(DI), y
#define STORE(offset, y) VMOVUPS y, offset(DI)

// NEXT_TERM loads the address of a term's row into AX and its amount into Y4, and advances DX to the following term.
#define NEXT_TERM MOVLQSX term_offset(DX), AX; LEAQ (SI)(AX*4), AX; VBROADCASTSS term_amount(DX), Y4; ADDQ $term__size, DX
#define GATHER(offset, y) VFMADD231PS offset(AX), Y4, y
#define SCATTER(offset, y) VMOVUPS offset(AX), Y5; VFMADD231PS y, Y4, Y5; VMOVUPS Y5, offset(AX)

// func gatherAVX2(sum, table []float32, terms []term)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), BX
	MOVQ table_base+24(FP), SI

nextBlock:
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	EACH(LOAD)

nextTerm:
	NEXT_TERM
	EACH(GATHER)
	DECQ CX
	JNZ  nextTerm
	EACH(STORE)
	ADDQ $128, DI
	ADDQ $128, SI
	SUBQ $32, BX
	JNZ  nextBlock
	VZEROUPPER
	RET

// func scatterAVX2(vector, table []float32, terms []term)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-72
	MOVQ vector_base+0(FP), DI
	MOVQ vector_len+8(FP), BX
	MOVQ table_base+24(FP), SI

nextBlock:
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	EACH(LOAD)

nextTerm:
	NEXT_TERM
	EACH(SCATTER)
	DECQ CX
	JNZ  nextTerm
	ADDQ $128, DI
	ADDQ $128, SI
	SUBQ $32, BX
	JNZ  nextBlock
	VZEROUPPER
	RET

// func dotProductsAVX2(products, table []float32, terms []term, vector *Output)
TEXT ·dotProductsAVX2(SB), NOSPLIT, $0-80
	MOVQ products_base+0(FP), BX
	MOVQ table_base+24(FP), SI
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	MOVQ vector+72(FP), DI
	EACH(LOAD)

nextTerm:
	NEXT_TERM
	VMULPS       (AX), Y0, Y5
	VFMADD231PS  32(AX), Y1, Y5
	VFMADD231PS  64(AX), Y2, Y5
	VFMADD231PS  96(AX), Y3, Y5

	// Add up the eight lanes of Y5.
	VEXTRACTF128 $1, Y5, X6
	VADDPS       X6, X5, X5
	VMOVHLPS     X5, X5, X6
	VADDPS       X6, X5, X5
	VMOVSHDUP    X5, X6
	VADDSS       X6, X5, X5
	VMOVSS       X5, (BX)
	ADDQ         $4, BX
	DECQ         CX
	JNZ          nextTerm
	VZEROUPPER
	RET
