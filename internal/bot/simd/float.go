package simd

import "math"

// In the portable kernels of this file, a conversion to float32 stops the compiler from fusing a multiplication with
// an addition, which would round differently from the assembly.

// Lanes is how many floats a kernel handles at once. The rows of a matrix of floats are padded to a multiple of it.
const Lanes = 8

// Padded returns n rounded up to a multiple of Lanes.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// PositivePart returns max(0, x). It masks x with its own sign bit, so that there is no branch to mispredict.
func PositivePart(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// checkShape panics unless a matrix in row-major order has that many rows and padded columns, and is not empty.
func checkShape(matrix []float32, rows, columns int) {
	if len(matrix) == 0 || len(matrix) != rows*columns || columns%Lanes != 0 {
		panic("simd: the matrix has the wrong shape")
	}
}

// WeightedSum sets dst to the sum of the rows of a matrix, each multiplied by its weight.
// The matrix is in row-major order, and each row is as long as dst.
func WeightedSum(dst, matrix, weights []float32) {
	checkShape(matrix, len(weights), len(dst))
	weightedSum(dst, matrix, weights)
}

func weightedSumPortable(dst, matrix, weights []float32) {
	clear(dst)
	for row, weight := range weights {
		for i, x := range matrix[row*len(dst):][:len(dst)] {
			dst[i] += float32(weight * x)
		}
	}
}

// MaxCells is the most cells that the matrix of [ArgMaxWeighted] may have.
const MaxCells = 1024

// ArgMaxWeighted returns the index of the cell of a matrix that is greatest once it has been multiplied by the weights
// of its row and its column. No number may be negative. Products that agree to about four digits count as equal, and
// the first of them wins.
func ArgMaxWeighted(matrix, rowWeights, columnWeights []float32) int {
	checkShape(matrix, len(rowWeights), len(columnWeights))
	if len(matrix) > MaxCells {
		panic("simd: the matrix has too many cells")
	}
	return MaxCells - 1 - int(maxWeightedKey(matrix, rowWeights, columnWeights)%MaxCells)
}

// maxWeightedKeyPortable returns the greatest key of any cell. A key is the bits of the cell's product, which sort as
// the product does, with the lowest bits replaced by a number that counts down from MaxCells-1 for the first cell.
func maxWeightedKeyPortable(matrix, rowWeights, columnWeights []float32) uint32 {
	var greatest uint32
	countdown := uint32(MaxCells - 1)
	for row, rowWeight := range rowWeights {
		for column, x := range matrix[row*len(columnWeights):][:len(columnWeights)] {
			product := float32(rowWeight*columnWeights[column]) * x
			greatest = max(greatest, math.Float32bits(product)&^(MaxCells-1)|countdown)
			countdown--
		}
	}
	return greatest
}

// A FloatVector is a Vector at the precision that training needs.
type FloatVector [Width]float32

// AddScaled adds factor times other to v.
func (v *FloatVector) AddScaled(factor float32, other *FloatVector) { addScaled(v, other, factor) }

func addScaledPortable(v, other *FloatVector, factor float32) {
	for i := range v {
		v[i] += float32(factor * other[i])
	}
}

// dotParts holds partial sums of a dot product. Element i sums every product whose index is i modulo the length.
type dotParts [2 * Lanes]float32

// Dot returns the dot product of two vectors.
func (v *FloatVector) Dot(other *FloatVector) float32 {
	var parts dotParts
	dot(&parts, v, other)
	var even, odd float32
	for i := 0; i < len(parts); i += 2 {
		even += parts[i]
		odd += parts[i+1]
	}
	return even + odd
}

func dotPortable(parts *dotParts, a, b *FloatVector) {
	*parts = dotParts{}
	for i := range a {
		parts[i%len(parts)] += float32(a[i] * b[i])
	}
}
