//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each routine takes 32 numbers at a time, in four registers, and needs at least one term.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)
#define LOAD(at, y) VMOVUPS at(DI), y
#define STORE(at, y) VMOVUPS y, at(DI)
#define TERM MOVLQSX term_offset(DX), AX; LEAQ (SI)(AX*4), AX; VBROADCASTSS term_amount(DX), Y4; ADDQ $term__size, DX
#define GATHER(at, y) VFMADD231PS at(AX), Y4, y
#define SCATTER(at, y) VMOVUPS at(AX), Y5; VFMADD231PS y, Y4, Y5; VMOVUPS Y5, at(AX)

TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), BX
	MOVQ table_base+24(FP), SI

block:
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	EACH(LOAD)

next:
	TERM
	EACH(GATHER)
	DECQ CX
	JNZ  next
	EACH(STORE)
	ADDQ $128, DI
	ADDQ $128, SI
	SUBQ $32, BX
	JNZ  block
	VZEROUPPER
	RET

TEXT ·scatterAVX2(SB), NOSPLIT, $0-72
	MOVQ slope_base+0(FP), DI
	MOVQ slope_len+8(FP), BX
	MOVQ table_base+24(FP), SI

block:
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	EACH(LOAD)

next:
	TERM
	EACH(SCATTER)
	DECQ CX
	JNZ  next
	ADDQ $128, DI
	ADDQ $128, SI
	SUBQ $32, BX
	JNZ  block
	VZEROUPPER
	RET

TEXT ·dotsAVX2(SB), NOSPLIT, $0-80
	MOVQ products_base+0(FP), BX
	MOVQ table_base+24(FP), SI
	MOVQ terms_base+48(FP), DX
	MOVQ terms_len+56(FP), CX
	MOVQ err+72(FP), DI
	EACH(LOAD)

next:
	TERM
	VMULPS       (AX), Y0, Y5
	VFMADD231PS  32(AX), Y1, Y5
	VFMADD231PS  64(AX), Y2, Y5
	VFMADD231PS  96(AX), Y3, Y5
	VEXTRACTF128 $1, Y5, X6
	VADDPS       X6, X5, X5
	VMOVHLPS     X5, X5, X6
	VADDPS       X6, X5, X5
	VMOVSHDUP    X5, X6
	VADDSS       X6, X5, X5
	VMOVSS       X5, (BX)
	ADDQ         $4, BX
	DECQ         CX
	JNZ          next
	VZEROUPPER
	RET
