//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The portable kernels in integer.go say what each of these computes.

#define VECTOR_BYTES (2*const_Width)

// Go's assembler lacks these three instructions, so they are encoded here. The arguments are numbers of V registers.
// SMAX sets each of eight 16-bit lanes of d to the greater of n and m.
#define SMAX(m, n, d) WORD $(0x4e606400 | (m<<16) | (n<<5) | d)

// SMLAL adds the products of the four lower 16-bit lanes of n and m to the 32-bit lanes of d. SMLAL2 takes the upper.
#define SMLAL(m, n, d) WORD $(0x0e608000 | (m<<16) | (n<<5) | d)
#define SMLAL2(m, n, d) WORD $(0x4e608000 | (m<<16) | (n<<5) | d)

// LOAD_ROW sets the register to the address of a row of the matrix at R1. It reads the row's index at R2, and advances
// R2. R10 must hold VECTOR_BYTES.
#define LOAD_ROW(register) \
	MOVHU.P 2(R2), register; \
	MADD R10, R1, register, register

// Each pass over the rows sums 128 bytes of each into V0 to V7.
TEXT ·sumRowsReLU(SB), NOSPLIT, $0-56
	MOVD dst+0(FP), R0
	MOVD matrix_base+8(FP), R1
	MOVD $VECTOR_BYTES, R10
	ADD R10, R0, R5
	VMOVI $0, V8.B16

pass:
	MOVD rows_base+32(FP), R2
	MOVD rows_len+40(FP), R3
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16

row:
	LOAD_ROW(R4)
	VLD1.P 64(R4), [V16.H8, V17.H8, V18.H8, V19.H8]
	VLD1 (R4), [V20.H8, V21.H8, V22.H8, V23.H8]
	VADD V16.H8, V0.H8, V0.H8
	VADD V17.H8, V1.H8, V1.H8
	VADD V18.H8, V2.H8, V2.H8
	VADD V19.H8, V3.H8, V3.H8
	VADD V20.H8, V4.H8, V4.H8
	VADD V21.H8, V5.H8, V5.H8
	VADD V22.H8, V6.H8, V6.H8
	VADD V23.H8, V7.H8, V7.H8
	SUB $1, R3
	CBNZ R3, row

	SMAX(8, 0, 0)
	SMAX(8, 1, 1)
	SMAX(8, 2, 2)
	SMAX(8, 3, 3)
	SMAX(8, 4, 4)
	SMAX(8, 5, 5)
	SMAX(8, 6, 6)
	SMAX(8, 7, 7)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	ADD $128, R1
	CMP R5, R0
	BLO pass
	RET

// R4 to R7 point into the four rows of a group. V0 to V3 hold their sums of lower lanes, and V4 to V7 of upper lanes.
TEXT ·dotRows(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD matrix_base+32(FP), R1
	MOVD rows_base+56(FP), R2
	MOVD rows_len+64(FP), R3
	MOVD $VECTOR_BYTES, R10

group:
	LOAD_ROW(R4)
	LOAD_ROW(R5)
	LOAD_ROW(R6)
	LOAD_ROW(R7)
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16
	MOVD v+24(FP), R8
	ADD R10, R8, R9

elements:
	VLD1.P 16(R8), [V8.H8]
	VLD1.P 16(R4), [V16.H8]
	VLD1.P 16(R5), [V17.H8]
	VLD1.P 16(R6), [V18.H8]
	VLD1.P 16(R7), [V19.H8]
	SMLAL(8, 16, 0)
	SMLAL(8, 17, 1)
	SMLAL(8, 18, 2)
	SMLAL(8, 19, 3)
	SMLAL2(8, 16, 4)
	SMLAL2(8, 17, 5)
	SMLAL2(8, 18, 6)
	SMLAL2(8, 19, 7)
	CMP R9, R8
	BLO elements

	VADD V4.S4, V0.S4, V0.S4
	VADD V5.S4, V1.S4, V1.S4
	VADD V6.S4, V2.S4, V2.S4
	VADD V7.S4, V3.S4, V3.S4

	// Pairwise additions leave the sum of each row in one lane of V0.
	VADDP V1.S4, V0.S4, V0.S4
	VADDP V3.S4, V2.S4, V2.S4
	VADDP V2.S4, V0.S4, V0.S4
	VST1.P [V0.S4], 16(R0)
	SUB $const_RowGroup, R3
	CBNZ R3, group
	RET
