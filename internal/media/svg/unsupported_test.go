package svg

import (
	"errors"
	"slices"
	"testing"
)

// unusedDefs defines things that cannot be drawn. They cause no error until an element refers to them.
const unusedDefs = `<defs>
<filter id="blur"><feGaussianBlur stdDeviation="2"/></filter>
<filter id="shadow"><feOffset dy="4"/><feGaussianBlur stdDeviation="2"/></filter>
<filter id="flood" filterUnits="userSpaceOnUse"><feFlood/></filter>
<filter id="noise"><feTurbulence/><feGaussianBlur/></filter>
<pattern id="tiles"><image href="a.png"/></pattern><marker id="arrow"/><meshgradient id="mesh"/>
<clipPath id="letters"><text>A</text></clipPath></defs>`

func TestNamesWhatItCannotDraw(t *testing.T) {
	for body, want := range map[string]string{
		`<text><tspan>A</tspan></text>`:                                   "text",
		`<flowRoot><flowPara>A</flowPara></flowRoot>`:                     "text",
		`<circle r="5" clip-path="url(#letters)"/>`:                       "text",
		`<image width="5" height="5" href="data:image/png;base64,"/>`:     "an embedded image",
		`<image href="a.png"/>`:                                           "a reference to another file",
		`<use href="other.svg#a"/>`:                                       "a reference to another file",
		`<circle r="5" fill="url(other.svg#a)"/>`:                         "a reference to another file",
		`<style>@import "other.css";</style>`:                             "a reference to another file",
		`<foreignObject width="5" height="5"/>`:                           "a foreign object",
		`<circle r="5" style="filter:url(#blur) url(#noise)"/>`:           "a filter",
		`<circle r="5" filter="drop-shadow(0 0 red) invert(1)"/>`:         "a filter",
		`<style>g{fill:red} @IMPORT url("other.css")</style>`:             "a reference to another file",
		`<link xmlns="http://www.w3.org/1999/xhtml" rel="stylesheet"/>`:   "a reference to another file",
		`<style>@layer a</style>`:                                         "the CSS rule @layer",
		`<circle r="5vmin"/>`:                                             "the CSS unit vmin",
		`<circle r="5" stroke="red" stroke-width="1ch"/>`:                 "the CSS unit ch",
		`<circle r="5" fill="hsl(.5turn 50% 50%)"/>`:                      "the CSS unit turn",
		`<circle r="min(5px, 9%)"/>`:                                      "the CSS function min",
		`<circle r="5" fill="color-mix(in srgb, red, blue)"/>`:            "the CSS function color-mix",
		`<circle r="5" fill="OKLAB(.5 .1 .1)"/>`:                          "a colour outside sRGB",
		`<circle r="1em" font-size="large"/>`:                             fontSizeFeature.name,
		`<g filter="url(#flood)"/>`:                                       "a filter",
		`<circle r="5" fill="url(#tiles)"/>`:                              "a pattern",
		`<circle r="5" fill="url(#mesh)"/>`:                               "a mesh gradient",
		`<path d="M0 0H9" style="marker:url(#arrow)"/>`:                   "markers",
		`<g style="mix-blend-mode:multiply"><circle r="5"/></g>`:          "a blend mode",
		`<circle r="5"><animate attributeName="r"/></circle>`:             "animation",
		`<circle r="5" style="animation:spin 1s"/>`:                       "animation",
		`<circle r="5" stroke="red" vector-effect="non-scaling-stroke"/>`: "a non-scaling stroke",
		`<circle r="5" fill="oklch(60% .1 20)"/>`:                         "a colour outside sRGB",
		`<circle r="5" style="--a:red;fill:var(--a, blue)"/>`:             "CSS variables",
		`<circle r="5" style="transform:scale(2)"/>`:                      "the CSS property transform",
		`<circle r="5" clip-path="circle(2px)"/>`:                         "a CSS shape or image as clip-path",
		`<style>g > circle{fill:red}</style>`:                             "a complex CSS selector",
		`<style>@media screen{g{fill:red}}</style>`:                       "the CSS rule @media",
	} {
		_, err := Parse([]byte(inSVG(unusedDefs + body)))
		if got, ok := errors.AsType[*UnsupportedError](err); !ok || !slices.Equal(got.Features, []string{want}) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestIgnoresWhatCannotBeSeen(t *testing.T) {
	for _, body := range []string{
		`<metadata><text>A</text></metadata><title>A</title><x:text xmlns:x="urn:editor">A</x:text>`,
		`<text> <tspan/> </text>
		<flowRoot><flowRegion><rect width="9" height="9"/></flowRegion><flowPara/></flowRoot>`,
		`<g style="display:none"><text>A</text></g><g opacity="0"><text>A</text></g>
		<text visibility="hidden">A</text>`,
		`<image x="40" width="5" height="5" href="sketch.png"/><circle cx="90" r="5" filter="url(#blur)"/>`,
		`<circle r="5" fill="url(#tiles)" fill-opacity="0" filter="url(#gone)"/><g style="mix-blend-mode:multiply"/>`,
		`<path d="M0 0H9V9" style="font-size:x-large;-inkscape-stroke:none;isolation:auto;marker:none;filter:none"/>`,
		`<style>@font-face{font-family:a;src:url(a.ttf)} text > tspan{font-weight:bold}</style>`,
	} {
		if warnings := mustParse(t, inSVG(unusedDefs+body)).Warnings(); warnings != nil {
			t.Errorf("%s: %v", body, warnings)
		}
	}
}

func TestUnsupportedWording(t *testing.T) {
	_, err := Parse([]byte(inSVG(unusedDefs + `<text>A</text><text>B</text><circle r="5" filter="url(#noise)"/>`)))
	got, ok := errors.AsType[*UnsupportedError](err)
	if !ok || got.Error() != "it uses text and a filter, which cannot be drawn" {
		t.Fatalf("got %v", err)
	}
	const want = "Convert the text to paths and remove the filter effects, or export the picture as PNG."
	if got.Remedy != want {
		t.Errorf("got %q, want %q", got.Remedy, want)
	}
}
