package svg

import (
	"regexp"
	"slices"
	"strings"
)

// A syntax describes the values that a property accepts. The cascade ignores any other value, as CSS requires, so that
// an earlier declaration or the inherited value applies instead.
type syntax struct {
	description string // completes the phrase "is not", as in "a colour"
	// accepts is given text in lower case.
	accepts func(text string) bool
}

var (
	colourSyntax  = syntax{description: "a colour", accepts: isColour}
	paintSyntax   = syntax{description: "a colour", accepts: isPaint}
	opacitySyntax = syntax{description: "a number", accepts: isNumberOrPercentage}
	effectSyntax  = syntax{description: "a url()", accepts: isEffect}
	ruleSyntax    = keywordSyntax("nonzero", "evenodd")
)

// propertySyntaxes holds the syntax of each property for which a bad value could change the picture.
var propertySyntaxes = map[string]syntax{
	"clip-path":         effectSyntax,
	"clip-rule":         ruleSyntax,
	"color":             colourSyntax,
	"fill":              paintSyntax,
	"fill-opacity":      opacitySyntax,
	"fill-rule":         ruleSyntax,
	"filter":            effectSyntax,
	"mask":              effectSyntax,
	"mask-type":         keywordSyntax("luminance", "alpha"),
	"opacity":           opacitySyntax,
	"overflow":          keywordSyntax("visible", "hidden", "scroll", "auto", "clip"),
	"paint-order":       {description: "an order of fill, stroke and markers", accepts: isPaintOrder},
	"stop-color":        colourSyntax,
	"stop-opacity":      opacitySyntax,
	"stroke":            paintSyntax,
	"stroke-dasharray":  {description: "a list of lengths", accepts: isDashArray},
	"stroke-dashoffset": {description: "a length", accepts: isLength},
	"stroke-linecap":    keywordSyntax("butt", "round", "square"),
	"stroke-linejoin":   keywordSyntax("miter", "round", "bevel", "miter-clip", "arcs"),
	"stroke-miterlimit": {description: "a number of 0 or more", accepts: isNonNegativeNumber},
	"stroke-opacity":    opacitySyntax,
	"stroke-width":      {description: "a length of 0 or more", accepts: isNonNegativeLength},
	"vector-effect": keywordSyntax(
		"none", "non-scaling-stroke", "non-scaling-size", "non-rotation", "fixed-position"),
	"visibility": keywordSyntax("visible", "hidden", "collapse"),
}

func keywordSyntax(choices ...string) syntax {
	return syntax{
		description: "one of " + joinWithAnd(choices),
		accepts:     func(text string) bool { return slices.Contains(choices, text) },
	}
}

func isColour(text string) bool {
	_, ok := parseColour(text)
	return ok || text == "currentcolor"
}

// isPaint reports whether text is a valid fill or stroke, including any fallback that follows a url().
func isPaint(text string) bool {
	if _, fallback, isURL := cutURL(text); isURL {
		text = fallback
	}
	return slices.Contains([]string{"", "none", "context-fill", "context-stroke"}, text) || isColour(text)
}

// isEffect reports whether text could be a valid clip-path, mask or filter: "none", a function, or a reference box.
func isEffect(text string) bool {
	return text == "none" || strings.Contains(text, "(") || strings.HasSuffix(text, "-box")
}

func isPaintOrder(text string) bool {
	isUnknown := func(word string) bool { return word != "fill" && word != "stroke" && word != "markers" }
	return text == "normal" || !slices.ContainsFunc(strings.Fields(text), isUnknown)
}

func isNumberOrPercentage(text string) bool {
	return len(parseNumbers(strings.TrimSuffix(text, "%"))) == 1
}

func isNonNegativeNumber(text string) bool {
	numbers := parseNumbers(text)
	return len(numbers) == 1 && numbers[0] >= 0
}

func isLength(text string) bool {
	_, ok := parseLength(text, 1, defaultFontSizes)
	return ok
}

func isNonNegativeLength(text string) bool {
	length, ok := parseLength(text, 1, defaultFontSizes)
	return ok && length >= 0
}

func isDashArray(text string) bool {
	if text == "none" {
		return true
	}
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if !isNonNegativeLength(field) {
			return false
		}
	}
	return true
}

// These patterns match valid CSS, in lower case, that this package cannot evaluate.
var (
	unsupportedFunctionPattern = regexp.MustCompile(
		`\b(calc|min|max|clamp|round|env|attr|color-mix|light-dark|contrast-color|hwb)\(`)
	unsupportedUnitPattern = regexp.MustCompile(
		`\d([sld]?v(?:w|h|i|b|min|max)|cq(?:w|h|i|b|min|max)|r?(?:ch|cap|ic|lh)|rex|turn|g?rad)\b`)
)

// unsupportedCSSIn returns the feature that keeps a value from being evaluated, although a browser would accept it.
// It returns false if there is none, which means that a value that cannot be parsed is simply invalid.
func unsupportedCSSIn(text string) (feature, bool) {
	text = strings.ToLower(text)
	if strings.Contains(text, "var(") {
		return variableFeature, true
	}
	if isWideGamut(text) {
		return wideGamutFeature, true
	}
	if strings.Contains(text, "(from ") {
		return cssFeature("syntax for relative colours"), true
	}
	if match := unsupportedFunctionPattern.FindStringSubmatch(text); match != nil {
		return cssFeature("function " + match[1]), true
	}
	if match := unsupportedUnitPattern.FindStringSubmatch(text); match != nil {
		return feature{name: "the CSS unit " + match[1], remedy: usePlainNumbers}, true
	}
	return feature{}, false
}
