package svg

import (
	"slices"
	"strings"
	"testing"
)

// checkWarns fails the test unless the elements in body give one warning, which contains the wanted text, and look like
// the elements in drawn.
func checkWarns(t *testing.T, body, drawn, want string) {
	t.Helper()
	t.Run(body, func(t *testing.T) {
		d := mustParse(t, inSVG(unusedDefs+body))
		warnings := d.Warnings()
		if len(warnings) != 1 || !strings.Contains(warnings[0].What, want) || warnings[0].Remedy == "" {
			t.Errorf("got %v, want %q", warnings, want)
		}
		checkLooksLike(t, render(d, 64), drawn)
	})
}

func TestInvalidPropertiesAreIgnored(t *testing.T) {
	const parent = `<g fill="teal" color="gold" stroke="currentColor" stroke-width="3" stroke-linecap="round"
		stroke-dasharray="9 5" fill-opacity=".5" fill-rule="evenodd" paint-order="stroke">`
	shapeWith := func(attrs string) string { return parent + `<path d="M4 4H28V28H4zM9 9H20V20H9" ` + attrs + `/></g>` }
	for _, property := range [][2]string{
		{"fill", "null"}, {"fill", "#12"}, {"fill", "rgb(1,2)"}, {"fill", "url(#gone) bleu"}, {"stroke", "undefined"},
		{"color", "null"}, {"fill-opacity", "1px"}, {"opacity", "NaN"}, {"fill-rule", "null"},
		{"stroke-width", "-1"}, {"stroke-width", "thick"}, {"stroke-linecap", "null"}, {"stroke-linejoin", "null"},
		{"stroke-dasharray", "null"}, {"stroke-dasharray", "2 -1"}, {"stroke-dashoffset", "null"},
		{"stroke-miterlimit", "5%"}, {"paint-order", "null"}, {"visibility", "none"}, {"vector-effect", "null"},
		{"clip-path", "null"}, {"mask", "null"}, {"filter", "null"},
	} {
		name, text := property[0], property[1]
		want := "the " + name + ` "` + text + `" is ignored`
		checkWarns(t, shapeWith(name+`="`+text+`"`), shapeWith(""), want)
		checkWarns(t, shapeWith(`style="`+name+":"+text+`"`), shapeWith(""), want)
	}
	checkWarns(t, shapeWith(`fill="blue" style="fill:red;fill:bleu"`), shapeWith(`fill="red"`), "is not a colour")
}

func TestInvalidAttributesTakeTheirDefaults(t *testing.T) {
	const square = `<rect width="20" height="20"`
	const stops = `><stop/><stop offset="1" stop-color="red"/></linearGradient>` + square + ` fill="url(#g)"/>`
	const viewport = `<svg viewBox="0 0 20 40"`
	for _, test := range []struct{ body, drawn, want string }{
		{square + ` x="5 miles"/>`, square + `/>`, `the x "5 miles" is ignored, since it is not a usable length`},
		{square + ` rx="null" ry="5"/>`, square + ` rx="5"/>`, `the rx "null"`},
		{square + ` transform="scale(2) rotate(1 2)"/>`, square + `/>`, "is not a transform"},
		{square + ` transform="scale(.5)" transform-origin="middle"/>`, `<path d="M0 0H10V10H0"/>`, "not a position"},
		{`<linearGradient id="g" x2="null"` + stops, `<linearGradient id="g"` + stops, `the x2 "null"`},
		{`<linearGradient id="g" gradientUnits="user"` + stops, `<linearGradient id="g"` + stops, "is not one of"},
		{viewport + ` width="null">` + square + `/></svg>`, viewport + `>` + square + `/></svg>`, `the width "null"`},
		{
			viewport + ` preserveAspectRatio="true">` + square + `/></svg>`,
			viewport + `>` + square + `/></svg>`,
			"is not an alignment",
		},
		{`<path d="M0 0H20V20H0L5 oops"/>`, square + `/>`, `the path is broken at "L5 oops"`},
		{`<path d="M0 0H20V20H0V1e999"/>`, square + `/>`, "the path is broken"},
		{`<path d="L5 5"/>`, "", "the path is broken"},
		{`<polygon points="0 0 20 0 20 20 0 20 30"/>`, square + `/>`, "the points of the polygon are broken"},
	} {
		checkWarns(t, test.body, test.drawn, test.want)
	}
}

func TestSomeFeaturesAreLeftOutWithAWarning(t *testing.T) {
	const disc = `<circle cx="16" cy="16" r="9"`
	const dropShadow = `<filter id="s"><feDropShadow dx="2" dy="2" stdDeviation="1.5"/></filter>`
	const clipped = `>` + disc + `/></clipPath><rect width="32" height="32" clip-path="url(#c)"/>`
	const stops = `<stop/><stop offset="1"/></linearGradient>` + disc + ` fill="url(#g)"/>`
	for _, test := range []struct{ body, want string }{
		{dropShadow + disc + ` filter="url(#s)"/>`, "it uses a shadow filter, which is left out"},
		{`<g filter="url('#shadow')">` + disc + `/></g>`, "a shadow filter"},
		{disc + ` style="filter:drop-shadow(1px 1px rgb(0 0 0 / 50%)) Drop-Shadow(0 0 red)"/>`, "a shadow filter"},
		{disc + ` filter="url(#blur)"/>`, "a blur filter"},
		{disc + ` shape-rendering="crispEdges"/>`, "crispEdges"},
		{disc + ` filter="blur(2px)"/>`, "a blur filter"},
		{disc + `/><rect width="5" height="5" style="opacity:0;animation:fade 1s"/>`, "animation"},
		{disc + ` style="-webkit-transform:scale(2)"/>`, "the CSS property -webkit-transform"},
		{disc + ` style="--shown:none;display:var(--shown)"/>`, "the CSS function var in the property display"},
		{`<clipPath id="c" style="transform:scale(2)"` + clipped, "the CSS property transform on a clip path"},
		{`<clipPath id="c" transform="scale(1)" style="transform-box:fill-box"` + clipped, "transform-box"},
		{`<linearGradient id="g" gradientTransform="rotate(9)" transform-origin="center">` + stops, "on a gradient"},
		{`<linearGradient id="g"><stop style="animation:glow 1s"/>` + stops, "animation"},
	} {
		checkWarns(t, test.body, disc+`/>`, test.want)
	}
}

func TestOnlyShapesMakeAClipPath(t *testing.T) {
	const bar, disc = `<rect width="32" height="8"/>`, `<circle cx="16" cy="20" r="8"/>`
	const defs = `<defs><g id="group">` + disc + `</g><symbol id="symbol">` + disc + `</symbol></defs>`
	for child, name := range map[string]string{
		`<g>` + disc + `</g>`:           "g",
		`<switch>` + disc + `</switch>`: "switch",
		`<svg>` + disc + `</svg>`:       "svg",
		`<use href="#group"/>`:          "g",
		`<use href="#symbol"/>`:         "symbol",
	} {
		body := defs + `<clipPath id="c">` + bar + child + `</clipPath><circle r="99" clip-path="url(#c)"/>`
		checkWarns(t, body, bar, "the "+name+" element in a clip path is ignored")
	}
}

func TestWarningsAreFewAndGiveTheirLines(t *testing.T) {
	repeated := strings.Repeat("\n"+`<g stroke="bleu" fill="null"/>`, 3)
	got := mustParse(t, inSVG(repeated+chain(`<g fill="ink-%d-%d"/>`, 99))).Warnings()
	want := []Warning{
		{What: `line 2: the fill "null" is ignored, since it is not a colour`, Remedy: "Correct it, or remove it."},
		{What: `line 2: the stroke "bleu" is ignored, since it is not a colour`, Remedy: "Correct it, or remove it."},
	}
	if len(got) != maxWarnings || !slices.Equal(got[:2], want) || got[2].What == want[0].What {
		t.Error(got)
	}
}
