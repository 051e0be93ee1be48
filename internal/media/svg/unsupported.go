package svg

import (
	"slices"
	"strings"
)

// An UnsupportedError reports that a picture shows something that this package cannot draw.
type UnsupportedError struct {
	Features []string // such as "text" and "a pattern", each named once
	Remedy   string   // one sentence that says what the artist can do
}

func (e *UnsupportedError) Error() string {
	return "it uses " + joinWithAnd(e.Features) + ", which cannot be drawn"
}

// A feature is a part of SVG that this package cannot draw.
type feature struct {
	name   string // a noun phrase for the error message
	remedy string // an instruction that tells the artist how to do without the feature
}

// These remedies each serve several features.
const (
	removeFilters   = "remove the filter effects"
	useAttributes   = "export it with presentation attributes instead of CSS"
	convertStrokes  = "convert the strokes to paths"
	usePlainPaint   = "use plain colours or gradients"
	useSRGB         = "use sRGB colours"
	usePlainNumbers = "write plain numbers"
)

var (
	textFeature             = feature{name: "text", remedy: "convert the text to paths"}
	imageFeature            = feature{name: "an embedded image", remedy: "trace the image as paths"}
	foreignObjectFeature    = feature{name: "a foreign object", remedy: "remove the foreign object"}
	animationFeature        = feature{name: "animation", remedy: "remove the animation"}
	blurFeature             = feature{name: "a blur filter", remedy: removeFilters}
	shadowFeature           = feature{name: "a shadow filter", remedy: removeFilters}
	filterFeature           = feature{name: "a filter", remedy: removeFilters}
	blendModeFeature        = feature{name: "a blend mode", remedy: "set the blend mode to normal"}
	markerFeature           = feature{name: "markers", remedy: convertStrokes}
	nonScalingStrokeFeature = feature{name: "a non-scaling stroke", remedy: convertStrokes}
	lineJoinFeature         = feature{name: "an SVG 2 line join", remedy: convertStrokes}
	patternFeature          = feature{name: "a pattern", remedy: usePlainPaint}
	meshFeature             = feature{name: "a mesh gradient", remedy: usePlainPaint}
	solidColorFeature       = feature{name: "a solidColor element", remedy: usePlainPaint}
	contextPaintFeature     = feature{name: "a context paint", remedy: usePlainPaint}
	linearRGBFeature        = feature{name: "linear RGB interpolation", remedy: useSRGB}
	wideGamutFeature        = feature{name: "a colour outside sRGB", remedy: useSRGB}
	crispEdgesFeature       = feature{name: "crispEdges rendering", remedy: "remove shape-rendering"}
	selectorFeature         = feature{name: "a complex CSS selector", remedy: useAttributes}
	variableFeature         = feature{name: "CSS variables", remedy: useAttributes}

	fontSizeFeature = feature{
		name:   "a length relative to a font size that is not itself a length",
		remedy: usePlainNumbers,
	}
	externalFileFeature = feature{
		name:   "a reference to another file",
		remedy: "copy what it refers to into this file",
	}
	rootTransformFeature = feature{
		name:   "a transform on the outermost svg element",
		remedy: "move the transform to a group",
	}
)

// cssFeature returns the feature for a piece of CSS, such as "property transform" or "rule @media".
func cssFeature(name string) feature { return feature{name: "the CSS " + name, remedy: useAttributes} }

// cssShapeFeature returns the feature for a clip-path or mask property whose value is not a single url().
func cssShapeFeature(property string) feature {
	return feature{name: "a CSS shape or image as " + property, remedy: "use a clipPath or mask element"}
}

// newUnsupportedError names the features, of which there must be at least one, and joins their remedies in a sentence.
func newUnsupportedError(features []feature) *UnsupportedError {
	var names, remedies []string
	for _, f := range features {
		names = append(names, f.name)
		if !slices.Contains(remedies, f.remedy) {
			remedies = append(remedies, f.remedy)
		}
	}
	return &UnsupportedError{Features: names, Remedy: remedySentence(remedies...)}
}

// remedySentence joins the remedies of features in a sentence, and adds the remedy that serves for every feature.
func remedySentence(remedies ...string) string {
	sentence := joinWithAnd(remedies) + ", or export the picture as PNG."
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// joinWithAnd joins items as in "a, b and c".
func joinWithAnd(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
