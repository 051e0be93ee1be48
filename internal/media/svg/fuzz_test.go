package svg

import (
	"image"
	"testing"
)

func FuzzParseAndDraw(f *testing.F) {
	for _, name := range glob(f, "testdata/*.svg") {
		f.Add([]byte(readFile(f, name)))
	}
	f.Add([]byte(inSVG(unusedDefs + `<text>A</text><circle cx="90" r="5" filter="url(#blur)"/>`)))
	f.Add([]byte(inSVG(`<path d="M1 1A9 1e-9 5 1 0 9 9z"
		stroke="red" stroke-width="1e3" stroke-dasharray="0 1" pathLength="9"/>`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Parse(data)
		if err != nil {
			return
		}
		if width, height := d.Size(); !(width > 0 && height > 0) {
			t.Fatalf("the size is %v by %v", width, height)
		}
		dst := image.NewRGBA(image.Rect(0, 0, 24, 24))
		d.Draw(dst, -2.5, 4, 30, 16)
		for y := range 24 {
			for x := range 24 {
				p := dst.RGBAAt(x, y)
				isPremultiplied := max(p.R, p.G, p.B) <= p.A
				isOutsideFrame := y < 4 || y >= 20
				if !isPremultiplied || (isOutsideFrame && p.A > 0) {
					t.Fatalf("pixel %d,%d is %v", x, y, p)
				}
			}
		}
	})
}
