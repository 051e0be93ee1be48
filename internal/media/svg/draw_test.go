package svg

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"
	"testing"
)

// These are cases that rsvg-convert 2.54 gets wrong or does not support, so each is compared with a simpler way to draw
// the same picture instead of with a reference image.
func TestEquivalentFilesDrawAlike(t *testing.T) {
	const square = `<rect width="32" height="32"`
	for name, test := range map[string]struct{ body, simpler string }{
		"alpha mask": {
			body: `<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="4" y="4" width="24" height="24">
				<circle cx="16" cy="16" r="12" fill="#123" fill-opacity=".5"/></mask>
				<g mask="url(#m)">` + square + `/></g>`,
			simpler: `<circle cx="16" cy="16" r="12" opacity=".5"/>`,
		},
		"clipped clip path": {
			body: `<clipPath id="a"><rect width="32" height="9"/></clipPath>
				<clipPath id="b" clip-path="url(#a)"><rect width="7" height="32"/></clipPath>` +
				square + ` clip-path="url(#b)"/>`,
			simpler: `<rect width="7" height="9"/>`,
		},
		"group in a clip path, as Inkscape shows it": {
			body: `<clipPath id="a"><g><rect width="7" height="9"/></g></clipPath>` +
				square + ` clip-path="url(#a)"/>`,
			simpler: `<rect width="7" height="9"/>`,
		},
		"symbol that overflows": {
			body:    `<symbol id="s">` + square + `/></symbol><use href="#s" x="2" width="7" height="9"/>`,
			simpler: `<rect x="2" width="7" height="9"/>`,
		},
		"stroke wider than its circle": {
			body:    `<circle cx="16" cy="16" r="2" fill="none" stroke="black" stroke-width="20"/>`,
			simpler: `<circle cx="16" cy="16" r="12"/>`,
		},
		"stroke wider than its segments are long": {
			body:    `<path d="M7 9h3v2h20" fill="none" stroke="black" stroke-width="10"/>`,
			simpler: `<path d="M7 4h8v2h15v10H5V9h2z"/>`,
		},
		"square dot": {
			body:    `<path d="M8 8z" stroke="black" stroke-width="8" stroke-linecap="square"/>`,
			simpler: `<path d="M4 4h8v8H4z"/>`,
		},
		"dash longer than its rectangle": {
			body:    `<rect x="8" y="8" width="9" height="9" stroke="red" stroke-width="4" stroke-dasharray="99 1"/>`,
			simpler: `<rect x="8" y="8" width="9" height="9" stroke="red" stroke-width="4"/>`,
		},
		"path length": {
			body:    `<path d="M0 8h32" stroke="red" pathLength="4" stroke-dasharray="1"/>`,
			simpler: `<path d="M0 8h8m8 0h8" stroke="red"/>`,
		},
		"variable's fallback": {
			body:    square + ` fill="var(--fill-0, #f00)"/>`,
			simpler: square + ` fill="red"/>`,
		},
		"CSS-wide keywords": {
			body: `<g fill="red"><rect width="9" height="9" style="fill:initial"/>
				<rect x="9" width="9" height="9" fill="blue" style="fill:inherit"/></g>`,
			simpler: `<rect width="9" height="9"/><rect x="9" width="9" height="9" fill="red"/>`,
		},
		"gradient of no length": {
			body: `<linearGradient id="g" x2="0"><stop/><stop offset="1" stop-color="red"/></linearGradient>` +
				square + ` fill="url(#g)"/>`,
			simpler: square + ` fill="red"/>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := render(mustParse(t, inSVG(test.body)), 64)
			want := render(mustParse(t, inSVG(test.simpler)), 64)
			if worst, mean := difference(got, want); worst > 20 || mean > 0.5 {
				t.Errorf("pixels differ by up to %d, and by %.2f on average", worst, mean)
			}
		})
	}
}

func TestDrawKeepsToItsRectangle(t *testing.T) {
	d := mustParse(t, inSVG(`<rect x="-99" y="-99" width="200" height="200" fill="#ff000080"/>`))
	blue := color.RGBA{B: 255, A: 255}
	whole := image.NewRGBA(image.Rect(-5, -5, 20, 20))
	draw.Draw(whole, whole.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	d.Draw(whole.SubImage(image.Rect(-2, 0, 20, 20)).(*image.RGBA), -10, 4, 18.5, 6)
	for y := -5; y < 20; y++ {
		for x := -5; x < 20; x++ {
			want := blue
			if p := image.Pt(x, y); p.In(image.Rect(-2, 4, 8, 10)) {
				want = color.RGBA{R: 128, B: 127, A: 255}
			} else if p.In(image.Rect(8, 4, 9, 10)) {
				want = color.RGBA{R: 64, B: 191, A: 255}
			}
			if got := whole.RGBAAt(x, y); got != want {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

// The picture is large enough to be drawn in several bands, and the part straddles two of them.
func TestPartMatchesWhole(t *testing.T) {
	for _, name := range []string{"testdata/masks.svg", "testdata/figma-frame.svg"} {
		d := mustParse(t, readFile(t, name))
		got, want := image.NewRGBA(image.Rect(0, 0, 300, 300)), image.NewRGBA(image.Rect(0, 0, 300, 300))
		d.Draw(got, -200, -300, 1200, 1200)
		draw.Draw(want, want.Rect, render(d, 1200), image.Pt(200, 300), draw.Src)
		if worst, _ := difference(got, want); worst > 1 {
			t.Errorf("%s: pixels differ by up to %d", name, worst)
		}
	}
}

func TestDrawSurvivesAnyRectangle(t *testing.T) {
	d := mustParse(t, readFile(t, "testdata/inkscape.svg"))
	dst := image.NewRGBA(image.Rect(0, 0, 8, 8))
	numbers := []float64{0, -5, 1e-300, 7, -1e11, 9e11, 1e300, math.Inf(1), math.NaN()}
	for _, corner := range numbers {
		for _, width := range numbers {
			for _, height := range numbers {
				d.Draw(dst, corner, corner, width, height)
			}
		}
	}
}

func TestConcurrentDraws(t *testing.T) {
	d := mustParse(t, readFile(t, "testdata/figma-frame.svg"))
	want := render(d, 64)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if worst, _ := difference(render(d, 64), want); worst != 0 {
				t.Errorf("pixels differ by up to %d", worst)
			}
		})
	}
	wg.Wait()
}

func TestFrameClipNeedsNoLayer(t *testing.T) {
	d := mustParse(t, inSVG(`<clipPath id="c"><rect width="32" height="32"/></clipPath>
		<circle r="50" clip-path="url(#c)"/>`))
	if d.scene.soleShape() == nil {
		t.Error("the scene still has a mask")
	}
}
