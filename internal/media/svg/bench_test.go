package svg

import (
	"fmt"
	"image"
	"testing"
)

const (
	iconFile     = "../../../assets/themes/default/snap.svg"
	backdropFile = "../../../assets/themes/default/arena.svg"
)

func BenchmarkParse(b *testing.B) {
	source := readFile(b, iconFile)
	for b.Loop() {
		mustParse(b, source)
	}
}

func BenchmarkIcon(b *testing.B) {
	for _, size := range []int{20, 64, 250} {
		b.Run(fmt.Sprint(size), func(b *testing.B) { benchmarkDraw(b, iconFile, size, size) })
	}
}

func BenchmarkBackdrop(b *testing.B) { benchmarkDraw(b, backdropFile, 3840, 2160) }

func benchmarkDraw(b *testing.B, name string, width, height int) {
	d := mustParse(b, readFile(b, name))
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	b.ReportAllocs()
	for b.Loop() {
		d.Draw(dst, 0, 0, float64(width), float64(height))
	}
}
