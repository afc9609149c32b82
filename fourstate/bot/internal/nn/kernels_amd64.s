//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These routines give exactly the same results as addRowsGo and applyGo in nn.go.

// A sum of 128 16-bit numbers fills eight registers. EACH applies an operation to each of them, with its byte offset.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define ADD_BASES(offset, y) VMOVDQU offset(AX), y; VPADDW offset(BX), y, y
#define ADD_ROW(offset, y) VPMULHRSW offset(SI)(AX*1), Y8, Y9; VPADDW Y9, y, y
#define STORE(offset, y) VMOVDQU y, offset(DI)

// func addRowsAVX2(sum, a, b *[Width]int16, rows [][Width]int16, features []Feature)
TEXT ·addRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ sum+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ rows_base+24(FP), SI
	MOVQ features_base+48(FP), DX
	MOVQ features_len+56(FP), CX
	EACH(ADD_BASES)
	TESTQ CX, CX
	JZ    done

nextFeature:
	MOVWQZX      Feature_Row(DX), AX
	SHLQ         $8, AX // A row has 256 bytes.
	VPBROADCASTW Feature_Amount(DX), Y8
	EACH(ADD_ROW)
	ADDQ         $Feature__size, DX
	DECQ         CX
	JNZ          nextFeature

done:
	EACH(STORE)
	VZEROUPPER
	RET

// MULTIPLY adds the products of the pair of inputs in Y4 and their weights to eight outputs.
#define MULTIPLY(offset, y) VPMADDWD offset(SI), Y4, Y5; VPADDD Y5, y, y

// PACK scales sixteen 32-bit sums and stores them as saturated 16-bit numbers. VPACKSSDW works on each half of a
// register separately, so VPERMQ puts the quarters back in order.
#define PACK(low, high, offset) \
	VPSRAD $const_denseBits, low, low; VPSRAD $const_denseBits, high, high; \
	VPACKSSDW high, low, low; VPERMQ $0xd8, low, low; VMOVDQU low, offset(DI)

// func applyAVX2(d *Dense, out *Output, in []int16)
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

nextPair:
	VPBROADCASTD (DX), Y4
	VPMAXSW      Y6, Y4, Y4 // This is the ReLU.
	MULTIPLY(0, Y0)
	MULTIPLY(32, Y1)
	MULTIPLY(64, Y2)
	MULTIPLY(96, Y3)
	ADDQ         $4, DX
	ADDQ         $128, SI
	DECQ         CX
	JNZ          nextPair

	PACK(Y0, Y1, 0)
	PACK(Y2, Y3, 32)
	VZEROUPPER
	RET
