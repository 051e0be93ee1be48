//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The portable kernels in integer.go and float.go say what each of these computes.

#define VECTOR_BYTES (2*const_Width)
#define FLOAT_VECTOR_BYTES (4*const_Width)

// LOAD_ROW sets the register to the address of a row of the matrix at SI. The row's index is at the given address.
#define LOAD_ROW(index, register) \
	MOVWQZX index, register; \
	IMULQ $VECTOR_BYTES, register; \
	ADDQ SI, register

// Each pass over the rows sums 256 bytes of each into Y0 to Y7.
TEXT ·sumRowsReLUAVX2(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ matrix_base+8(FP), SI
	LEAQ VECTOR_BYTES(DI), R8
	VPXOR Y8, Y8, Y8

pass:
	MOVQ rows_base+32(FP), BX
	MOVQ rows_len+40(FP), CX
	VMOVDQA Y8, Y0
	VMOVDQA Y8, Y1
	VMOVDQA Y8, Y2
	VMOVDQA Y8, Y3
	VMOVDQA Y8, Y4
	VMOVDQA Y8, Y5
	VMOVDQA Y8, Y6
	VMOVDQA Y8, Y7

row:
	LOAD_ROW((BX), AX)
	VPADDW 0(AX), Y0, Y0
	VPADDW 32(AX), Y1, Y1
	VPADDW 64(AX), Y2, Y2
	VPADDW 96(AX), Y3, Y3
	VPADDW 128(AX), Y4, Y4
	VPADDW 160(AX), Y5, Y5
	VPADDW 192(AX), Y6, Y6
	VPADDW 224(AX), Y7, Y7
	ADDQ $2, BX
	DECQ CX
	JNZ row

	VPMAXSW Y8, Y0, Y0
	VPMAXSW Y8, Y1, Y1
	VPMAXSW Y8, Y2, Y2
	VPMAXSW Y8, Y3, Y3
	VPMAXSW Y8, Y4, Y4
	VPMAXSW Y8, Y5, Y5
	VPMAXSW Y8, Y6, Y6
	VPMAXSW Y8, Y7, Y7
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ $256, SI
	ADDQ $256, DI
	CMPQ DI, R8
	JB pass
	VZEROUPPER
	RET

// MULTIPLY_ADD adds the products of Y4 and 16 elements of a row to a sum. AX is the offset of those elements.
#define MULTIPLY_ADD(row, sum) \
	VPMADDWD (row)(AX*1), Y4, Y5; \
	VPADDD Y5, sum, sum

// R8 to R11 point to the four rows of a group, and Y0 to Y3 hold their partial sums.
TEXT ·dotRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ v+24(FP), DX
	MOVQ matrix_base+32(FP), SI
	MOVQ rows_base+56(FP), BX
	MOVQ rows_len+64(FP), CX

group:
	LOAD_ROW(0(BX), R8)
	LOAD_ROW(2(BX), R9)
	LOAD_ROW(4(BX), R10)
	LOAD_ROW(6(BX), R11)
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	XORQ AX, AX

elements:
	VMOVDQU (DX)(AX*1), Y4
	MULTIPLY_ADD(R8, Y0)
	MULTIPLY_ADD(R9, Y1)
	MULTIPLY_ADD(R10, Y2)
	MULTIPLY_ADD(R11, Y3)
	ADDQ $32, AX
	CMPQ AX, $VECTOR_BYTES
	JB elements

	// Horizontal additions leave half of each row's sum in each half of Y0.
	VPHADDD Y1, Y0, Y0
	VPHADDD Y3, Y2, Y2
	VPHADDD Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD X1, X0, X0
	VMOVDQU X0, (DI)
	ADDQ $16, DI
	ADDQ $8, BX
	SUBQ $const_RowGroup, CX
	JNZ group
	VZEROUPPER
	RET

// Each pass over the rows sums eight columns into Y0. DX is the size of a row in bytes.
TEXT ·weightedSumAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ weights_base+48(FP), BX
	MOVQ weights_len+56(FP), CX
	SHLQ $2, DX
	LEAQ (DI)(DX*1), R8

pass:
	VXORPS Y0, Y0, Y0
	MOVQ SI, R9
	XORQ AX, AX

row:
	VBROADCASTSS (BX)(AX*4), Y1
	VMULPS (R9), Y1, Y1
	VADDPS Y1, Y0, Y0
	ADDQ DX, R9
	INCQ AX
	CMPQ AX, CX
	JB row

	VMOVUPS Y0, (DI)
	ADDQ $32, SI
	ADDQ $32, DI
	CMPQ DI, R8
	JB pass
	VZEROUPPER
	RET

// BROADCAST sets all eight lanes of a register to a constant.
#define BROADCAST(constant, register) \
	MOVL $constant, AX; \
	VMOVD AX, X1; \
	VPBROADCASTD X1, register

// Y0 holds the greatest key of each lane, Y3 the countdown of each lane, Y4 its step, and Y5 the bits that it takes.
TEXT ·maxWeightedKeyAVX2(SB), NOSPLIT, $0-76
	MOVQ matrix_base+0(FP), SI
	MOVQ rowWeights_base+24(FP), BX
	MOVQ rowWeights_len+32(FP), CX
	MOVQ columnWeights_base+48(FP), DI
	MOVQ columnWeights_len+56(FP), DX
	BROADCAST(const_Lanes, Y4)
	BROADCAST((const_MaxCells-1), Y5)
	MOVQ $0x0706050403020100, AX
	VMOVQ AX, X1
	VPMOVZXBD X1, Y3
	VPSUBD Y3, Y5, Y3
	VPXOR Y0, Y0, Y0

row:
	VBROADCASTSS (BX), Y1
	XORQ AX, AX

columns:
	VMULPS (DI)(AX*4), Y1, Y2
	VMULPS (SI), Y2, Y2
	VPANDN Y2, Y5, Y2
	VPOR Y3, Y2, Y2
	VPMAXUD Y2, Y0, Y0
	VPSUBD Y4, Y3, Y3
	ADDQ $32, SI
	ADDQ $const_Lanes, AX
	CMPQ AX, DX
	JB columns

	ADDQ $4, BX
	DECQ CX
	JNZ row

	// Fold the eight lanes into four, two and one.
	VEXTRACTI128 $1, Y0, X1
	VPMAXUD X1, X0, X0
	VPSRLDQ $8, X0, X1
	VPMAXUD X1, X0, X0
	VPSRLDQ $4, X0, X1
	VPMAXUD X1, X0, X0
	VMOVD X0, AX
	MOVL AX, ret+72(FP)
	VZEROUPPER
	RET

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-20
	MOVQ v+0(FP), DI
	MOVQ other+8(FP), SI
	VBROADCASTSS factor+16(FP), Y0
	XORQ AX, AX

elements:
	VMULPS 0(SI)(AX*1), Y0, Y1
	VMULPS 32(SI)(AX*1), Y0, Y2
	VADDPS 0(DI)(AX*1), Y1, Y1
	VADDPS 32(DI)(AX*1), Y2, Y2
	VMOVUPS Y1, 0(DI)(AX*1)
	VMOVUPS Y2, 32(DI)(AX*1)
	ADDQ $64, AX
	CMPQ AX, $FLOAT_VECTOR_BYTES
	JB elements
	VZEROUPPER
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-24
	MOVQ parts+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	XORQ AX, AX

elements:
	VMOVUPS 0(SI)(AX*1), Y2
	VMOVUPS 32(SI)(AX*1), Y3
	VMULPS 0(DX)(AX*1), Y2, Y2
	VMULPS 32(DX)(AX*1), Y3, Y3
	VADDPS Y2, Y0, Y0
	VADDPS Y3, Y1, Y1
	ADDQ $64, AX
	CMPQ AX, $FLOAT_VECTOR_BYTES
	JB elements
	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VZEROUPPER
	RET
