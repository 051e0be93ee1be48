//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func sumRowsReLU(dst *Vector, matrix []Vector, rows []Row) {
	if cpu.X86.HasAVX2 {
		sumRowsReLUAVX2(dst, matrix, rows)
	} else {
		sumRowsReLUPortable(dst, matrix, rows)
	}
}

func dotRows(dst []int32, v *Vector, matrix []Vector, rows []Row) {
	if cpu.X86.HasAVX2 {
		dotRowsAVX2(dst, v, matrix, rows)
	} else {
		dotRowsPortable(dst, v, matrix, rows)
	}
}

func weightedSum(dst, matrix, weights []float32) {
	if cpu.X86.HasAVX2 {
		weightedSumAVX2(dst, matrix, weights)
	} else {
		weightedSumPortable(dst, matrix, weights)
	}
}

func maxWeightedKey(matrix, rowWeights, columnWeights []float32) uint32 {
	if cpu.X86.HasAVX2 {
		return maxWeightedKeyAVX2(matrix, rowWeights, columnWeights)
	}
	return maxWeightedKeyPortable(matrix, rowWeights, columnWeights)
}

func addScaled(v, other *FloatVector, factor float32) {
	if cpu.X86.HasAVX2 {
		addScaledAVX2(v, other, factor)
	} else {
		addScaledPortable(v, other, factor)
	}
}

func dot(parts *dotParts, a, b *FloatVector) {
	if cpu.X86.HasAVX2 {
		dotAVX2(parts, a, b)
	} else {
		dotPortable(parts, a, b)
	}
}

//go:noescape
func sumRowsReLUAVX2(dst *Vector, matrix []Vector, rows []Row)

//go:noescape
func dotRowsAVX2(dst []int32, v *Vector, matrix []Vector, rows []Row)

//go:noescape
func weightedSumAVX2(dst, matrix, weights []float32)

//go:noescape
func maxWeightedKeyAVX2(matrix, rowWeights, columnWeights []float32) uint32

//go:noescape
func addScaledAVX2(v, other *FloatVector, factor float32)

//go:noescape
func dotAVX2(parts *dotParts, a, b *FloatVector)
