// Package simd holds the arithmetic on vectors in which the bots spend their time.
//
// Each function has a kernel in portable Go, and one in assembly for AVX2. The two functions that run the neural
// network also have kernels for NEON. All the kernels of a function give identical results, bit for bit. The build tag
// purego leaves the assembly out.
package simd

import "slices"

// Width is the number of elements in a Vector.
const Width = 256

// A Vector is a row of a matrix of integers. All arithmetic on integers wraps around on overflow.
type Vector [Width]int16

// A Row is the index of a row in a matrix.
type Row uint16

// RowGroup is how many rows [DotRows] multiplies at once.
const RowGroup = 4

// SumRowsReLU sets dst to the sum of some rows of a matrix, with 0 in place of each negative element.
// There must be at least one row.
func SumRowsReLU(dst *Vector, matrix []Vector, rows []Row) {
	_ = matrix[slices.Max(rows)] // Assembly checks no bounds.
	sumRowsReLU(dst, matrix, rows)
}

// DotRows sets dst[i] to the dot product of v and matrix[rows[i]].
// The number of rows must be a positive multiple of RowGroup.
func DotRows(dst []int32, v *Vector, matrix []Vector, rows []Row) {
	if len(rows)%RowGroup != 0 {
		panic("simd: the rows do not fill their last group")
	}
	_ = matrix[slices.Max(rows)] // Assembly checks no bounds.
	dotRows(dst[:len(rows)], v, matrix, rows)
}

func sumRowsReLUPortable(dst *Vector, matrix []Vector, rows []Row) {
	*dst = matrix[rows[0]]
	for _, row := range rows[1:] {
		weights := &matrix[row]
		for i := range dst {
			dst[i] += weights[i]
		}
	}
	for i, sum := range dst {
		dst[i] = max(0, sum)
	}
}

func dotRowsPortable(dst []int32, v *Vector, matrix []Vector, rows []Row) {
	// Most elements are 0 after ReLU, so it pays to list the others first.
	var buf [Width]uint8
	nonzero := buf[:0]
	for i, x := range v {
		if x != 0 {
			nonzero = append(nonzero, uint8(i))
		}
	}
	for first := 0; first < len(rows); first += RowGroup {
		a, b := &matrix[rows[first]], &matrix[rows[first+1]]
		c, d := &matrix[rows[first+2]], &matrix[rows[first+3]]
		var sumA, sumB, sumC, sumD int32
		for _, i := range nonzero {
			x := int32(v[i])
			sumA += x * int32(a[i])
			sumB += x * int32(b[i])
			sumC += x * int32(c[i])
			sumD += x * int32(d[i])
		}
		dst[first], dst[first+1] = sumA, sumB
		dst[first+2], dst[first+3] = sumC, sumD
	}
}
