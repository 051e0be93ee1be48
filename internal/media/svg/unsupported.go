package svg

import (
	"slices"
	"strings"
)

// An UnsupportedError says that a picture shows something that cannot be drawn.
type UnsupportedError struct {
	Features []string // such as "text" and "a blur filter", each named once
	Remedy   string   // one sentence on what the artist can do
}

func (e *UnsupportedError) Error() string {
	return "it uses " + list(e.Features) + ", which cannot be drawn"
}

// A feature is something that cannot be drawn, and how to do without it.
type feature struct{ name, remedy string }

const (
	removeFilter = "remove the filter effects"
	inlineStyles = "export it with presentation attributes instead of CSS"
	strokeToPath = "convert the strokes to paths"
	plainPaint   = "use plain colours or gradients"
)

var (
	textFeature      = feature{"text", "convert the text to paths"}
	imageFeature     = feature{"an embedded image", "trace the image as paths"}
	foreignFeature   = feature{"a foreign object", "remove the foreign object"}
	externalFeature  = feature{"a reference to another file", "copy what it refers to into this file"}
	animationFeature = feature{"animation", "remove the animation"}
	blurFeature      = feature{"a blur filter", removeFilter}
	shadowFeature    = feature{"a shadow filter", removeFilter}
	filterFeature    = feature{"a filter", removeFilter}
	blendFeature     = feature{"a blend mode", "set the blend mode to normal"}
	markerFeature    = feature{"markers", strokeToPath}
	vectorFeature    = feature{"a non-scaling stroke", strokeToPath}
	joinFeature      = feature{"an SVG 2 line join", strokeToPath}
	patternFeature   = feature{"a pattern", plainPaint}
	meshFeature      = feature{"a mesh gradient", plainPaint}
	linearFeature    = feature{"linear RGB interpolation", "use sRGB colours"}
	spaceFeature     = feature{"a colour outside sRGB", "use sRGB colours"}
	selectorFeature  = feature{"a complex CSS selector", inlineStyles}
	variableFeature  = feature{"CSS variables", inlineStyles}
)

func cssFeature(name string) feature { return feature{"the CSS " + name, inlineStyles} }

// maxFeatures keeps the message readable, whatever the file holds.
const maxFeatures = 12

func (b *builder) cannotDraw(f feature) {
	if len(b.unsupported) < maxFeatures && !slices.Contains(b.unsupported, f) {
		b.unsupported = append(b.unsupported, f)
	}
}

func newUnsupportedError(features []feature) *UnsupportedError {
	var names, remedies []string
	for _, f := range features {
		names = append(names, f.name)
		if !slices.Contains(remedies, f.remedy) {
			remedies = append(remedies, f.remedy)
		}
	}
	remedy := list(remedies) + ", or export the picture as PNG."
	return &UnsupportedError{Features: names, Remedy: strings.ToUpper(remedy[:1]) + remedy[1:]}
}

func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
