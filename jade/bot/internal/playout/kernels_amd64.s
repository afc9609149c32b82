//go:build !purego

#include "textflag.h"

// These are the AVX2 versions of the kernels. The plain Go versions in kernels.go explain the algorithms.
// The lanes of one cell are 32 bytes, which is one Y register. The features of one cell are also 32 bytes.

// RANDOM advances the xorshift128+ state in Y14 and Y15, and leaves its output in Y13.
#define RANDOM \
	VPADDQ  Y14, Y15, Y13 \
	VPSLLQ  $23, Y14, Y12 \
	VPXOR   Y14, Y12, Y12 \
	VMOVDQA Y15, Y14      \
	VPSRLQ  $18, Y12, Y11 \
	VPXOR   Y11, Y12, Y12 \
	VPSRLQ  $5, Y15, Y11  \
	VPXOR   Y15, Y12, Y12 \
	VPXOR   Y11, Y12, Y15

// CELL loads the index of a cell, and converts it to an offset in bytes.
#define CELL(from, to) \
	MOVWQZX from, to \
	SHLQ    $5, to

TEXT ·fillRandomAVX2(SB), NOSPLIT, $0-56
	MOVQ    x_base+0(FP), DI
	MOVQ    cells_base+24(FP), SI
	MOVQ    cells_len+32(FP), CX
	MOVQ    rng+48(FP), DX
	VMOVDQU (DX), Y14
	VMOVDQU 32(DX), Y15
	JMP     more

cell:
	CELL((SI), AX)
	RANDOM
	VMOVDQU Y13, (DI)(AX*1)
	ADDQ    $2, SI

more:
	DECQ    CX
	JGE     cell
	VMOVDQU Y14, (DX)
	VMOVDQU Y15, 32(DX)
	VZEROUPPER
	RET

TEXT ·repairBridgesAVX2(SB), NOSPLIT, $0-48
	MOVQ     x_base+0(FP), DI
	MOVQ     bridges_base+24(FP), SI
	MOVQ     bridges_len+32(FP), CX
	VPCMPEQQ Y13, Y13, Y13
	VPSRLDQ  $8, Y13, Y13             // a mask of the even words
	JMP     more

bridge:
	CELL(0(SI), R8)
	CELL(2(SI), R9)
	CELL(4(SI), R10)
	CELL(6(SI), R11)
	VMOVDQU (DI)(R8*1), Y0
	VMOVDQU (DI)(R9*1), Y1
	VMOVDQU (DI)(R10*1), Y2
	VPXOR   (DI)(R11*1), Y2, Y3
	VPXOR   Y0, Y2, Y4
	VPXOR   Y1, Y2, Y5
	VPAND   Y4, Y5, Y4
	VPANDN  Y4, Y3, Y4          // the lanes in which the bridge is cut
	VPAND   Y4, Y13, Y5
	VPANDN  Y4, Y13, Y6
	VPXOR   Y5, Y0, Y0
	VPXOR   Y6, Y1, Y1
	VMOVDQU Y0, (DI)(R8*1)
	VMOVDQU Y1, (DI)(R9*1)
	ADDQ    $8, SI

more:
	DECQ    CX
	JGE     bridge
	VZEROUPPER
	RET

// In a sweep, AX is the offset of the current cell, and BX of its neighbour in the row that was visited before.
// The neighbours are named as they lie in a forward sweep.

// START_SWEEP loads two neighbours of the first cell from one reach set.
#define START_SWEEP(set, step, left, above) \
	VMOVDQU (0-step)(set)(AX*1), left \
	VMOVDQU (set)(BX*1), above

// FLOOD_CELL updates the current cell of one reach set. The cell's stones are in Y0. It adds the new lanes to Y1.
#define FLOOD_CELL(set, step, left, above) \
	VMOVDQU step(set)(BX*1), Y2 \
	VMOVDQU (set)(AX*1), Y3     \
	VPOR    Y2, above, Y4       \
	VMOVDQA Y2, above           \
	VPOR    Y4, left, left      \
	VPAND   Y0, left, left      \
	VPANDN  left, Y3, Y4        \
	VPOR    Y3, left, left      \
	VPOR    Y4, Y1, Y1          \
	VMOVDQU left, (set)(AX*1)

// SWEEP sweeps both reach sets. Each cell depends on the one before it, so interleaving two sets keeps the processor
// busy. It sets the zero flag if Y1 is still zero, which means that neither set grew.
#define SWEEP(label, from, to, step) \
	MOVQ    from, AX              \
	START_SWEEP(DI, step, Y6, Y7) \
	START_SWEEP(SI, step, Y8, Y9) \
	PCALIGN $32                   \
label:                                \
	VMOVDQU (DX)(AX*1), Y0        \
	FLOOD_CELL(DI, step, Y6, Y7)  \
	FLOOD_CELL(SI, step, Y8, Y9)  \
	ADDQ    $step, BX             \
	CMPQ    AX, to                \
	LEAQ    step(AX), AX          \
	JNE     label                 \
	VPTEST  Y1, Y1

TEXT ·floodAVX2(SB), NOSPLIT, $0-80
	MOVQ     reachA_base+0(FP), DI
	MOVQ     reachB_base+24(FP), SI
	MOVQ     stones_base+48(FP), DX
	MOVQ     stride+72(FP), R8
	SHLQ     $5, R8
	MOVQ     reachA_len+8(FP), R11
	SHLQ     $5, R11
	SUBQ     $64, R11               // the cell below the last
	MOVQ     R11, R10
	SUBQ     R8, R10                // the last cell
	LEAQ     32(R8), R9             // the first cell
	VPCMPEQQ Y1, Y1, Y1             // pretend that the first sweep grew, so that a second follows

again:
	MOVQ  $32, BX
	SWEEP(down, R9, R10, 32)
	JEQ   done
	VPXOR Y1, Y1, Y1
	MOVQ  R11, BX
	SWEEP(up, R10, R9, -32)
	VPXOR Y1, Y1, Y1
	JNE   again

done:
	VZEROUPPER
	RET

// BESIDE computes the union of the six neighbours of the cell at AX, in one of the reach sets at R8.
// The cells above and below it are at BX and DX.
#define BESIDE(set, to) \
	MOVQ    (24*set)(R8), R9      \
	VMOVDQU (R9)(BX*1), to        \
	VPOR    32(R9)(BX*1), to, to  \
	VPOR    -32(R9)(AX*1), to, to \
	VPOR    32(R9)(AX*1), to, to  \
	VPOR    -32(R9)(DX*1), to, to \
	VPOR    (R9)(DX*1), to, to

// POPCOUNT replaces each word by the number of its bits that are set. It looks up four bits at a time in Y14.
#define POPCOUNT(y) \
	VPSRLQ  $4, y, Y4   \
	VPAND   Y13, y, y   \
	VPAND   Y13, Y4, Y4 \
	VPSHUFB y, Y14, y   \
	VPSHUFB Y4, Y14, Y4 \
	VPADDB  Y4, y, y    \
	VPSADBW Y12, y, y

// POPCOUNT4 counts the set bits in each of Y0 to Y3, and leaves four 16-bit counts in the low half of X0.
#define POPCOUNT4 \
	POPCOUNT(Y0)             \
	POPCOUNT(Y1)             \
	POPCOUNT(Y2)             \
	POPCOUNT(Y3)             \
	VPSLLQ       $16, Y1, Y1 \
	VPSLLQ       $32, Y2, Y2 \
	VPSLLQ       $48, Y3, Y3 \
	VPOR         Y1, Y0, Y0  \
	VPOR         Y3, Y2, Y2  \
	VPOR         Y2, Y0, Y0  \
	VEXTRACTI128 $1, Y0, X1  \
	VPADDW       X1, X0, X0  \
	VPSRLDQ      $8, X0, X1  \
	VPADDW       X1, X0, X0

// COUNT_COLOUR stores the cell's four features for one colour. It leaves in down and across the lanes in which the
// cell touches chains from both of those sides.
#define COUNT_COLOUR(set, down, across) \
	BESIDE(set, Y0)      \
	BESIDE((set+1), Y1)  \
	BESIDE((set+2), Y2)  \
	BESIDE((set+3), Y3)  \
	VPAND Y0, Y1, down   \
	VPAND Y2, Y3, across \
	POPCOUNT4            \
	VMOVQ X0, (2*set)(DI)(AX*1)

DATA constants<>+0(SB)/8, $0x0302020102010100  // the number of set bits in each value from 0 to 15
DATA constants<>+8(SB)/8, $0x0403030203020201
DATA constants<>+16(SB)/8, $0x0f0f0f0f0f0f0f0f // a mask of the low four bits of each byte
DATA constants<>+24(SB)/8, $0x0030003000300030 // 48, for stretchCount
DATA constants<>+32(SB)/8, $0x0080008000800080 // 128, for stretchCount
GLOBL constants<>(SB), RODATA|NOPTR, $40

TEXT ·countFeaturesAVX2(SB), NOSPLIT, $0-72
	MOVQ           features_base+0(FP), DI
	MOVQ           cells_base+24(FP), SI
	MOVQ           cells_len+32(FP), CX
	MOVQ           reach+48(FP), R8
	MOVQ           joined+56(FP), AX
	VMOVDQU        (AX), Y10
	VMOVDQU        32(AX), Y11
	MOVQ           stride+64(FP), R13
	SHLQ           $5, R13
	VBROADCASTI128 constants<>+0(SB), Y14
	VPBROADCASTQ   constants<>+16(SB), Y13
	VMOVQ          constants<>+24(SB), X9
	VMOVQ          constants<>+32(SB), X15
	VPXOR          Y12, Y12, Y12
	JMP            more

cell:
	CELL((SI), AX)
	MOVQ    AX, BX
	SUBQ    R13, BX
	LEAQ    (AX)(R13*1), DX
	COUNT_COLOUR(0, Y5, Y6)
	COUNT_COLOUR(4, Y7, Y8)
	VPANDN  Y5, Y10, Y5
	VPAND   Y8, Y10, Y8
	VPOR    Y8, Y5, Y5         // decidesDown
	VPANDN  Y6, Y11, Y6
	VPAND   Y7, Y11, Y7
	VPOR    Y7, Y6, Y6         // decidesAcross
	VPANDN  Y5, Y6, Y7         // onlyDown
	VPANDN  Y6, Y5, Y8         // onlyAcross
	VPAND   Y7, Y11, Y0
	VPAND   Y8, Y10, Y1
	VPANDN  Y7, Y11, Y2
	VPANDN  Y8, Y10, Y3
	POPCOUNT4
	VPSLLW  $3, X0, X1         // stretchCount starts here
	VPADDW  X0, X0, X2
	VPADDW  X9, X2, X2
	VPSRLW  $1, X0, X0
	VPADDW  X15, X0, X0
	VPMINSW X1, X0, X0
	VPMINSW X2, X0, X0
	VMOVQ   X0, 16(DI)(AX*1)
	ADDQ    $2, SI

more:
	DECQ CX
	JGE  cell
	VZEROUPPER
	RET
