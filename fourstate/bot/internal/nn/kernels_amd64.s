//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A sum of 128 numbers fills eight registers.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define START(at, y) VMOVDQU at(AX), y; VPADDW at(BX), y, y
#define ADD(at, y) VPMULHRSW at(SI)(AX*1), Y8, Y9; VPADDW Y9, y, y
#define STORE(at, y) VMOVDQU y, at(DI)

TEXT ·addRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ sum+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ rows_base+24(FP), SI
	MOVQ features_base+48(FP), DX
	MOVQ features_len+56(FP), CX
	EACH(START)
	TESTQ CX, CX
	JZ    done

next:
	MOVWQZX      Feature_Row(DX), AX
	SHLQ         $8, AX
	VPBROADCASTW Feature_Amount(DX), Y8
	EACH(ADD)
	ADDQ         $Feature__size, DX
	DECQ         CX
	JNZ          next

done:
	EACH(STORE)
	VZEROUPPER
	RET

#define MULTIPLY(at, y) VPMADDWD at(SI), Y4, Y5; VPADDD Y5, y, y

// Packing works within each half of a register, so the quarters are put back in order.
#define PACK(low, high, at) \
	VPSRAD $const_denseBits, low, low; VPSRAD $const_denseBits, high, high; \
	VPACKSSDW high, low, low; VPERMQ $0xd8, low, low; VMOVDQU low, at(DI)

TEXT ·applyAVX2(SB), NOSPLIT, $0-40
	MOVQ    d+0(FP), AX
	MOVQ    out+8(FP), DI
	MOVQ    in_base+16(FP), DX
	MOVQ    Dense_Weights(AX), SI
	MOVQ    Dense_Weights+8(AX), CX
	VMOVDQU Dense_Bias(AX), Y0
	VMOVDQU Dense_Bias+32(AX), Y1
	VMOVDQU Dense_Bias+64(AX), Y2
	VMOVDQU Dense_Bias+96(AX), Y3
	VPXOR   Y6, Y6, Y6

pair:
	VPBROADCASTD (DX), Y4
	VPMAXSW      Y6, Y4, Y4
	MULTIPLY(0, Y0)
	MULTIPLY(32, Y1)
	MULTIPLY(64, Y2)
	MULTIPLY(96, Y3)
	ADDQ         $4, DX
	ADDQ         $128, SI
	DECQ         CX
	JNZ          pair

	PACK(Y0, Y1, 0)
	PACK(Y2, Y3, 32)
	VZEROUPPER
	RET
