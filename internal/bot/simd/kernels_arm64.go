//go:build !purego

package simd

// Every arm64 processor has NEON, so these two are always in assembly.

//go:noescape
func sumRowsReLU(dst *Vector, matrix []Vector, rows []Row)

//go:noescape
func dotRows(dst []int32, v *Vector, matrix []Vector, rows []Row)
