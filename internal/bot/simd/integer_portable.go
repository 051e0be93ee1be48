//go:build purego || !(amd64 || arm64)

package simd

func sumRowsReLU(dst *Vector, matrix []Vector, rows []Row) { sumRowsReLUPortable(dst, matrix, rows) }

func dotRows(dst []int32, v *Vector, matrix []Vector, rows []Row) {
	dotRowsPortable(dst, v, matrix, rows)
}
