package svg

import (
	"compress/gzip"
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var buf strings.Builder
	w := gzip.NewWriter(&buf)
	if _, err := w.Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

func TestEncodings(t *testing.T) {
	plain := inSVG("\n<defs><path id=\"é\" d=\"M0 0\nH20V20z\"/></defs>\n<use href=\"#é\"/>")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := render(mustParse(t, inSVG(`<path d="M0 0H20V20z"/>`)), 32)
	for name, source := range map[string]string{
		"byte-order mark": "\xef\xbb\xbf" + plain,
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"Latin-1":         `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(plain, "é", "\xe9"),
		"entity":          `<!DOCTYPE svg [<!ENTITY n '20'>]>` + strings.ReplaceAll(plain, "V20", "V&n;"),
		"gzip":            gzipped(t, plain),
		"no namespace":    strings.Replace(plain, "xmlns", "id", 1),
	} {
		t.Run(name, func(t *testing.T) {
			if worst, _ := difference(render(mustParse(t, source), 32), want); worst != 0 {
				t.Errorf("pixels differ by up to %d", worst)
			}
		})
	}
}

func TestSize(t *testing.T) {
	for attrs, want := range map[string]point{
		`viewBox="5,5,40,20"`:                            pt(40, 20),
		`width="1in" height="25.4mm" viewBox="0 0 4 2"`:  pt(96, 96),
		`width="100%" height="100%" viewBox="0 0 40 20"`: pt(40, 20),
		`width="80" viewBox="0 0 40 20"`:                 pt(80, 40),
		`height="30pt" viewBox="0 0 40 20"`:              pt(80, 40),
		`width="7px" height="9"`:                         pt(7, 9),
	} {
		width, height := mustParse(t, "<svg "+attrs+"/>").Size()
		if math.Abs(width-want.x) > 1e-9 || math.Abs(height-want.y) > 1e-9 {
			t.Errorf("%s: got %v by %v, want %v", attrs, width, height, want)
		}
	}
}

// chain repeats a format count times. Each copy is given its own index and the index of the next copy.
func chain(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestInvalidFilesAreRefused(t *testing.T) {
	repeat := strings.Repeat
	for name, test := range map[string]struct{ source, want string }{
		"empty": {
			source: "",
			want:   "it is not an SVG picture",
		},
		"PNG": {
			source: "\x89PNG\r\n",
			want:   "it is not an SVG picture",
		},
		"HTML": {
			source: "<html><svg/></html>",
			want:   "it is not an SVG picture",
		},
		"no size": {
			source: `<svg width="100%"/>`,
			want:   "it has no size: give it a viewBox",
		},
		"flat": {
			source: `<svg width="5" viewBox="0 0 0 5"/>`,
			want:   "it has no size",
		},
		"unclosed": {
			source: "<svg>\n<g>\n</svg>",
			want:   "line 3: the XML is broken: ",
		},
		"cut short": {
			source: "<svg><g>",
			want:   "line 1: the XML is broken: ",
		},
		"bad zip": {
			source: "\x1f\x8bxx",
			want:   "it cannot be unzipped",
		},
		"entity in a file": {
			source: `<!DOCTYPE svg [<!ENTITY e SYSTEM "other.txt">]>` + inSVG("&e;"),
			want:   "the XML is broken",
		},
		"nested entity": {
			source: `<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>` + inSVG("&b;"),
			want:   "the XML is broken",
		},
		"long entities": {
			source: `<!DOCTYPE svg [<!ENTITY a "` + repeat("x", 9999) + `">]>` + inSVG(repeat("&a;", 9999)),
			want:   "entities expand",
		},
		"large": {
			source: gzipped(t, inSVG(repeat(" ", maxBytes))),
			want:   "it is larger than 8 MB",
		},
		"many elements": {
			source: inSVG(repeat("<g/>", maxElements)),
			want:   "more than 50,000 elements",
		},
		"deep": {
			source: inSVG(repeat("<g>", 99)),
			want:   "nested more than 64 deep",
		},
		"deep uses": {
			source: inSVG(chain(`<use id="u%d" href="#u%d"/>`, 99)),
			want:   "nested more than 64 deep",
		},
		"doubling uses": {
			source: inSVG(chain(`<g id="u%d"><use href="#u%d"/><use href="#u%[2]d"/></g>`, 25)),
			want:   "more than 50,000 elements",
		},
		"use loop": {
			source: inSVG(`<g id="a"><use href="#a"/></g>`),
			want:   "refers to itself",
		},
		"clip loop": {
			source: inSVG(`<clipPath id="a" clip-path="url(#a)"/><circle r="5" clip-path="url(#a)"/>`),
			want:   "refers to itself",
		},
		"mask loop": {
			source: inSVG(`<mask id="a"><circle r="5" mask="url(#a)"/></mask><circle r="5" mask="url(#a)"/>`),
			want:   "refers to itself",
		},
		"gradient loop": {
			source: inSVG(`<linearGradient id="a" href="#a"/><circle r="5" fill="url(#a)"/>`),
			want:   "refers to itself",
		},
		"segments": {
			source: inSVG(`<path d="M0 0` + repeat("h1", maxSegments) + `"/>`),
			want:   "more than 200,000 path segments",
		},
		"dashes": {
			source: inSVG(`<path d="M0 0H30" stroke="red" stroke-dasharray="1e-30"/>`),
			want:   "too many curves or dashes",
		},
		"curves": {
			source: inSVG(`<path d="M0 0` + repeat("c999 0 0 999 0 0", 99999) + `"/>`),
			want:   "too many curves or dashes",
		},
		"scribble": {
			source: inSVG(`<path d="M0 0` + repeat("l1 32-1-32", 11000) + `"/>`),
			want:   "too long to draw",
		},
		"overdraw": {
			source: inSVG(repeat(`<circle r="50"/>`, 1001)),
			want:   "too many large shapes",
		},
		"far": {
			source: inSVG(`<circle r="1e11"/>`),
			want:   "absurdly far",
		},
		"overflow": {
			source: inSVG(`<circle r="1" transform="` + repeat("scale(1e12)", 40) + `"/>`),
			want:   "absurdly far",
		},
		"rules": {
			source: inSVG("<style>" + repeat("g{fill:red}", 9999) + "</style>" + repeat("<g/>", 9999)),
			want:   "too many styles",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := Parse([]byte(test.source)); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
