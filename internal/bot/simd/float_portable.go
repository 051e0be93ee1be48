//go:build purego || !amd64

package simd

func weightedSum(dst, matrix, weights []float32) { weightedSumPortable(dst, matrix, weights) }

func maxWeightedKey(matrix, rowWeights, columnWeights []float32) uint32 {
	return maxWeightedKeyPortable(matrix, rowWeights, columnWeights)
}

func addScaled(v, other *FloatVector, factor float32) { addScaledPortable(v, other, factor) }

func dot(parts *dotParts, a, b *FloatVector) { dotPortable(parts, a, b) }
