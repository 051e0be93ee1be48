package svg

import (
	"compress/gzip"
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func zip(t *testing.T, text string) string {
	t.Helper()
	var zipped strings.Builder
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return zipped.String()
}

func TestEncodings(t *testing.T) {
	plain := wrap("\n<defs><path id=\"é\" d=\"M0 0\nH20V20z\"/></defs>\n<use href=\"#é\"/>")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := render(parse(t, wrap(`<path d="M0 0H20V20z"/>`)), 32)
	for name, source := range map[string]string{
		"byte-order mark": "\xef\xbb\xbf" + plain,
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"Latin-1":         `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(plain, "é", "\xe9"),
		"entity":          `<!DOCTYPE svg [<!ENTITY n '20'>]>` + strings.ReplaceAll(plain, "V20", "V&n;"),
		"gzip":            zip(t, plain),
		"no namespace":    strings.Replace(plain, "xmlns", "id", 1),
	} {
		t.Run(name, func(t *testing.T) {
			if worst, _ := difference(render(parse(t, source), 32), want); worst != 0 {
				t.Errorf("pixels differ by up to %d", worst)
			}
		})
	}
}

func TestSize(t *testing.T) {
	for attrs, want := range map[string]point{
		`viewBox="5,5,40,20"`:                            {40, 20},
		`width="1in" height="25.4mm" viewBox="0 0 4 2"`:  {96, 96},
		`width="100%" height="100%" viewBox="0 0 40 20"`: {40, 20},
		`width="80" viewBox="0 0 40 20"`:                 {80, 40},
		`height="30pt" viewBox="0 0 40 20"`:              {80, 40},
		`width="7px" height="9"`:                         {7, 9},
	} {
		width, height := parse(t, "<svg "+attrs+"/>").Size()
		if math.Abs(width-want.x) > 1e-9 || math.Abs(height-want.y) > 1e-9 {
			t.Errorf("%s: got %v by %v, want %v", attrs, width, height, want)
		}
	}
}

// chain repeats a format, giving it its own number and the next.
func chain(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestRefusals(t *testing.T) {
	repeat := strings.Repeat
	for _, c := range []struct{ name, source, want string }{
		{"empty", "", "it is not an SVG picture"},
		{"PNG", "\x89PNG\r\n", "it is not an SVG picture"},
		{"HTML", "<html><svg/></html>", "it is not an SVG picture"},
		{"no size", `<svg width="100%"/>`, "it has no size: give it a viewBox"},
		{"flat", `<svg width="5" viewBox="0 0 0 5"/>`, "it has no size"},
		{"unclosed", "<svg>\n<g>\n</svg>", "line 3: the XML is broken: "},
		{"cut short", "<svg><g>", "line 1: the XML is broken: "},
		{"bad zip", "\x1f\x8bxx", "it cannot be unzipped"},
		{"path", wrap("\n" + `<path d="M0 0L5 oops"/>`), `line 2: the path is broken at "L5 oops"`},
		{"path without a move", wrap(`<path d="L5 5"/>`), "the path is broken"},
		{"colour", wrap("\n<g fill='bleu'>\n<circle r='5'/></g>"), `line 2: the fill "bleu" is not a colour`},
		{"length", wrap(`<circle r="5 miles"/>`), "is not a usable length"},
		{"transform", wrap(`<g transform="rotate(1 2)"/>`), "is not a transform"},
		{"entity in a file", `<!DOCTYPE svg [<!ENTITY e SYSTEM "other.txt">]>` + wrap("&e;"), "the XML is broken"},
		{"nested entity", `<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>` + wrap("&b;"), "the XML is broken"},
		{"long entities", `<!DOCTYPE svg [<!ENTITY a "` + repeat("x", 9999) + `">]>` + wrap(repeat("&a;", 9999)), "entities expand"},
		{"large", zip(t, wrap(repeat(" ", maxBytes))), "it is larger than 8 MB"},
		{"many elements", wrap(repeat("<g/>", maxElements)), "more than 50,000 elements"},
		{"deep", wrap(repeat("<g>", 99)), "nested more than 64 deep"},
		{"deep uses", wrap(chain(`<use id="u%d" href="#u%d"/>`, 99)), "nested more than 64 deep"},
		{"doubling uses", wrap(chain(`<g id="u%d"><use href="#u%d"/><use href="#u%[2]d"/></g>`, 25)), "more than 50,000 elements"},
		{"use loop", wrap(`<g id="a"><use href="#a"/></g>`), "refers to itself"},
		{"clip loop", wrap(`<clipPath id="a" clip-path="url(#a)"/><circle r="5" clip-path="url(#a)"/>`), "refers to itself"},
		{"mask loop", wrap(`<mask id="a"><circle r="5" mask="url(#a)"/></mask><circle r="5" mask="url(#a)"/>`), "refers to itself"},
		{"gradient loop", wrap(`<linearGradient id="a" href="#a"/><circle r="5" fill="url(#a)"/>`), "refers to itself"},
		{"segments", wrap(`<path d="M0 0` + repeat("h1", maxSegments) + `"/>`), "more than 200,000 path segments"},
		{"dashes", wrap(`<path d="M0 0H30" stroke="red" stroke-dasharray="1e-30"/>`), "too many curves or dashes"},
		{"curves", wrap(`<path d="M0 0` + repeat("c999 0 0 999 0 0", 99999) + `"/>`), "too many curves or dashes"},
		{"scribble", wrap(`<path d="M0 0` + repeat("l1 32-1-32", 11000) + `"/>`), "too long to draw"},
		{"overdraw", wrap(repeat(`<circle r="50"/>`, 1001)), "too many large shapes"},
		{"far", wrap(`<circle r="1e11"/>`), "absurdly far"},
		{"overflow", wrap(`<circle r="1" transform="` + repeat("scale(1e12)", 40) + `"/>`), "absurdly far"},
		{"huge number", wrap(`<path d="M0 0H1e999"/>`), "the path is broken"},
		{"rules", wrap("<style>" + repeat("g{fill:red}", 9999) + "</style>" + repeat("<g/>", 9999)), "too many styles"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := Parse([]byte(c.source)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}
