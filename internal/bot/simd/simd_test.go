package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// trials is how many random inputs each test gives to a kernel.
const trials = 200

// randomMatrix returns rows with elements from the whole range, so that sums overflow, and with both extremes.
func randomMatrix(rng *rand.Rand) []Vector {
	matrix := make([]Vector, 1+rng.IntN(300))
	for row := range matrix {
		for i := range Width {
			choices := []int16{int16(rng.Uint32()), int16(rng.IntN(200) - 100), 0, math.MinInt16, math.MaxInt16}
			matrix[row][i] = choices[rng.IntN(len(choices))]
		}
	}
	return matrix
}

func randomRows(rng *rand.Rand, matrix []Vector, count int) []Row {
	rows := make([]Row, count)
	for i := range rows {
		rows[i] = Row(rng.IntN(len(matrix)))
	}
	return rows
}

func randomFloats(rng *rand.Rand, count int) []float32 {
	floats := make([]float32, count)
	for i := range floats {
		floats[i] = rng.Float32()
	}
	return floats
}

func TestEveryKernelSumsRowsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range trials {
		matrix := randomMatrix(rng)
		rows := randomRows(rng, matrix, 1+rng.IntN(60))
		var want Vector
		for i := range want {
			for _, row := range rows {
				want[i] += matrix[row][i]
			}
			want[i] = max(0, want[i])
		}
		native, portable := matrix[0], matrix[0]
		SumRowsReLU(&native, matrix, rows)
		sumRowsReLUPortable(&portable, matrix, rows)
		if native != want || portable != want {
			t.Fatalf("rows %v sum to\n%v natively, and portably to\n%v, not\n%v", rows, native, portable, want)
		}
	}
}

func TestEveryKernelMultipliesRowsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 1))
	for range trials {
		matrix := randomMatrix(rng)
		v := &matrix[len(matrix)-1]
		rows := randomRows(rng, matrix, RowGroup*(1+rng.IntN(20)))
		want := make([]int32, len(rows)+1) // The last element shows whether a kernel writes too far.
		for at, row := range rows {
			for i, x := range v {
				want[at] += int32(x) * int32(matrix[row][i])
			}
		}
		native, portable := make([]int32, len(want)), make([]int32, len(want))
		DotRows(native, v, matrix, rows)
		dotRowsPortable(portable, v, matrix, rows)
		if !slices.Equal(native, want) || !slices.Equal(portable, want) {
			t.Fatalf("the products are\n%v natively, and portably\n%v, not\n%v", native, portable, want)
		}
	}
}

func TestEveryKernelWeighsAMatrixAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for range trials {
		rowWeights := randomFloats(rng, 1+rng.IntN(30))
		columnWeights := randomFloats(rng, Padded(1+rng.IntN(30)))
		columns := len(columnWeights)
		matrix := randomFloats(rng, len(rowWeights)*columns)

		native, portable := randomFloats(rng, columns), randomFloats(rng, columns)
		WeightedSum(native, matrix, rowWeights)
		weightedSumPortable(portable, matrix, rowWeights)
		if !slices.Equal(native, portable) {
			t.Fatalf("the weighted sum is\n%v natively, and portably\n%v", native, portable)
		}
		key := maxWeightedKey(matrix, rowWeights, columnWeights)
		if portableKey := maxWeightedKeyPortable(matrix, rowWeights, columnWeights); key != portableKey {
			t.Fatalf("the greatest key is %x natively, and portably %x", key, portableKey)
		}

		product := func(cell int) float32 {
			return rowWeights[cell/columns] * columnWeights[cell%columns] * matrix[cell]
		}
		best := ArgMaxWeighted(matrix, rowWeights, columnWeights)
		for cell := range matrix {
			if product(cell) > product(best)*1.001 {
				t.Fatalf("cell %d was picked with %v, but cell %d has %v", best, product(best), cell, product(cell))
			}
		}
	}
}

func TestEveryKernelTreatsFloatVectorsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for range trials {
		a, b := FloatVector(randomFloats(rng, Width)), FloatVector(randomFloats(rng, Width))
		var nativeParts, portableParts dotParts
		dot(&nativeParts, &a, &b)
		dotPortable(&portableParts, &a, &b)
		var want float64
		for i := range a {
			want += float64(a[i]) * float64(b[i])
		}
		if got := a.Dot(&b); nativeParts != portableParts || math.Abs(float64(got)-want) > 1e-3 {
			t.Fatalf("the dot product is %v, not %v, from\n%v and\n%v", got, want, nativeParts, portableParts)
		}

		factor := rng.Float32() - 0.5
		native, portable := a, a
		native.AddScaled(factor, &b)
		addScaledPortable(&portable, &b, factor)
		if native != portable {
			t.Fatalf("the sum is\n%v natively, and portably\n%v", native, portable)
		}
	}
}

func TestNoKernelIsGivenMemoryOutOfBounds(t *testing.T) {
	matrix := make([]Vector, 2)
	floats := make([]float32, 2*MaxCells)
	for name, call := range map[string]func(){
		"a sum of a missing row":     func() { SumRowsReLU(&Vector{}, matrix, []Row{0, 2}) },
		"a sum of no rows":           func() { SumRowsReLU(&Vector{}, matrix, nil) },
		"a product of a missing row": func() { DotRows(make([]int32, 4), &Vector{}, matrix, []Row{0, 0, 0, 2}) },
		"half a group":               func() { DotRows(make([]int32, 4), &Vector{}, matrix, []Row{0, 0}) },
		"no room for the products":   func() { DotRows(make([]int32, 3), &Vector{}, matrix, make([]Row, 4)) },
		"a short matrix":             func() { WeightedSum(floats[:8], floats[:8], floats[:2]) },
		"rows without padding":       func() { WeightedSum(floats[:3], floats[:6], floats[:2]) },
		"too many cells":             func() { ArgMaxWeighted(floats, floats[:2], floats[:MaxCells]) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was accepted")
				}
			}()
			call()
		})
	}
}
