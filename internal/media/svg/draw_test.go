package svg

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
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
		"transform-origin of a clip path": {
			body: `<clipPath id="a" transform="rotate(45)" transform-origin="center">
				<rect x="8" y="8" width="16" height="16"/></clipPath>` + square + ` clip-path="url(#a)"/>`,
			simpler: `<rect x="8" y="8" width="16" height="16" transform="rotate(45 16 16)"/>`,
		},
		"transform-origin with one coordinate": {
			body:    square + ` transform="scale(.5)" transform-origin="0"/>`,
			simpler: `<rect y="8" width="16" height="16"/>`,
		},
		"transform-origin in keywords": {
			body:    square + ` transform="scale(.5)" style="transform-origin:Top Right"/>`,
			simpler: `<rect x="16" width="16" height="16"/>`,
		},
		"transform-origin in lengths": {
			body:    square + ` transform="scale(.5)" transform-origin="25% 12px 0"/>`,
			simpler: `<rect x="4" y="6" width="16" height="16"/>`,
		},
		"rem": {
			body:    `<style>svg{font-size:10px}</style><rect font-size="3" width="2rem" height="2em"/>`,
			simpler: `<rect width="20" height="6"/>`,
		},
		"font size that is reset": {
			body: `<g font-size="3"><rect font-size="medium" width="1em" height="4"/>
				<rect style="font-size:initial" width="4" height="1em"/></g>`,
			simpler: `<path d="M0 0h16v4H4v12H0z"/>`,
		},
		"font shorthand": {
			body:    `<rect style="font:italic 700 10px/2 serif" width="2em" height="1em"/>`,
			simpler: `<rect width="20" height="10"/>`,
		},
		"style sheet in an HTML comment": {
			body:    `<style><![CDATA[<!-- rect{fill:red} -->]]></style>` + square + `/>`,
			simpler: square + ` fill="red"/>`,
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
			d := mustParse(t, inSVG(test.body))
			checkLooksLike(t, render(d, 64), test.simpler)
			if d.Warnings() != nil {
				t.Error(d.Warnings())
			}
		})
	}
}

func TestCurrentColourIsChosenWhenDrawing(t *testing.T) {
	const gradient = `<linearGradient id="g"><stop stop-color="INK" stop-opacity=".5"/><stop offset="1"/>
		</linearGradient>`
	for name, test := range map[string]struct{ body, ink string }{
		"fill":         {body: `<circle r="20" fill="INK" fill-opacity=".5"/>`, ink: "lime"},
		"stroke":       {body: `<g color="currentColor" stroke="INK"><circle r="20"/></g>`, ink: "lime"},
		"gradient":     {body: gradient + `<circle r="20" fill="url(#g)"/>`, ink: "lime"},
		"set by color": {body: `<g color="red"><circle r="20" fill="INK"/></g>`, ink: "red"},
		"in a mask": {
			body: gradient + `<mask id="m"><circle r="20" fill="white"/><circle r="15" fill="url(#g)"/>
				<circle r="9" fill="INK"/></mask><circle r="20" mask="url(#m)"/>`,
			ink: "black",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := mustParse(t, inSVG(strings.ReplaceAll(test.body, "INK", "currentColor")))
			got := image.NewRGBA(image.Rect(0, 0, 64, 64))
			d.DrawInColour(got, 0, 0, 64, 64, color.NRGBA{G: 255})
			checkLooksLike(t, got, strings.ReplaceAll(test.body, "INK", test.ink))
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
