package svg

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A cascade applies a document's style sheets to its elements.
type cascade struct {
	*parseState
	css *cssParser
	// rules holds the rules of all style sheets, from the lowest precedence to the highest.
	rules []rule
	// rulesBySelector indexes rules by the last simple selector of each, or by "*" for a rule that has none.
	rulesBySelector map[string][]int
}

// applyCascade fills in the props of every element. It also reports the unsupported features that affect the picture
// from anywhere in the file: external style sheets, media queries and animation elements.
func applyCascade(state *parseState) {
	c := cascade{
		parseState:      state,
		css:             &cssParser{diag: state.diag, reading: state.limits.reading},
		rulesBySelector: map[string][]int{},
	}
	c.collectRules()
	c.indexRules()
	for _, e := range state.doc.elements {
		c.applyTo(e)
	}
	state.values.hasVariables = c.css.hasVariables
}

// collectRules parses every style element, and sorts the rules by specificity.
func (c *cascade) collectRules() {
	if c.doc.hasExternalStyleSheet {
		c.diag.reportUnsupported(externalFileFeature)
	}
	for _, e := range c.doc.elements {
		switch e.name {
		case "style":
			if media := strings.ToLower(e.attrs["media"]); media != "" && media != "all" && media != "screen" {
				c.diag.reportUnsupported(cssFeature("rule @media"))
			}
			c.rules = append(c.rules, c.css.parseStyleSheet(e)...)
		case "animate", "animateColor", "animateMotion", "animateTransform", "set":
			c.diag.reportUnsupported(animationFeature)
		}
	}
	slices.SortStableFunc(c.rules, func(a, b rule) int { return cmp.Compare(a.specificity, b.specificity) })
}

func (c *cascade) indexRules() {
	for i, r := range c.rules {
		key := "*"
		if len(r.selectors) > 0 {
			key = r.selectors[len(r.selectors)-1]
		}
		c.rulesBySelector[key] = append(c.rulesBySelector[key], i)
	}
}

// applyTo sets an element's properties from its presentation attributes, then the style sheets, then its style
// attribute, so that each overrides those before. Declarations marked !important override all the others.
func (c *cascade) applyTo(e *element) {
	e.props = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(e.attrs)) { // sorted, so that warnings have a fixed order
		if isPresentationAttribute(name) {
			c.setProperty(e, name, e.attrs[name])
		}
	}
	declarations := c.matchingDeclarations(e)
	declarations = append(declarations, c.css.parseDeclarations(e, stripComments(e.attrs["style"]))...)
	for _, important := range []bool{false, true} {
		for _, d := range declarations {
			if d.important == important {
				c.setProperty(e, d.name, d.value)
			}
		}
	}
}

// matchingDeclarations returns the declarations of the rules that match an element, lowest precedence first.
func (c *cascade) matchingDeclarations(e *element) []declaration {
	if len(c.rules) == 0 || c.diag.hasFailed() {
		return nil
	}
	// matches holds every simple selector that matches the element.
	matches := map[string]bool{"*": true, e.name: true, "#" + e.attrs["id"]: true}
	for class := range strings.FieldsSeq(e.attrs["class"]) {
		matches["."+class] = true
	}
	var candidates []int
	for selector := range matches {
		candidates = append(candidates, c.rulesBySelector[selector]...)
	}
	slices.Sort(candidates)

	var declarations []declaration
	for _, i := range candidates {
		r := c.rules[i]
		if !c.limits.reading.spend(e, float64(matchItemCost*(len(r.selectors)+len(r.declarations)))) {
			return nil
		}
		hasMismatch := slices.ContainsFunc(r.selectors, func(selector string) bool { return !matches[selector] })
		if !hasMismatch {
			declarations = append(declarations, r.declarations...)
		}
	}
	return declarations
}

// setProperty stores the text of one property on an element. It stores the keywords "unset", "revert" and "initial" as
// either "inherit" or the empty string, which stands for the property's default. It ignores an invalid value.
func (c *cascade) setProperty(e *element, name, text string) {
	if text == "" || !c.limits.reading.spend(e, float64(len(text))) {
		return
	}
	// Figma writes an sRGB fallback before each wide-gamut colour. Keep the fallback.
	if isWideGamut(text) && e.props[name] != "" {
		return
	}
	if !c.checkSyntax(value{name: name, text: text, source: e}) {
		return
	}
	// Keywords ignore case, but the ID in a url() does not.
	if !strings.Contains(text, "(") {
		text = strings.ToLower(text)
	}
	switch {
	case text == "initial" && name == "font-size":
		text = "medium"
	case slices.Contains(resetKeywords, text) && isInherited(name):
		text = "inherit"
	case slices.Contains(resetKeywords, text) || text == "initial":
		text = ""
	}
	e.props[name] = text
	e.readCost += len(text)
}

// resetKeywords make an inherited property inherit its value, and give any other property its default.
var resetKeywords = []string{"unset", "revert", "revert-layer"}

// checkSyntax reports whether a property may be set to a value, and warns if it may not.
func (c *cascade) checkSyntax(v value) bool {
	text := strings.ToLower(v.text)
	syntax, isChecked := propertySyntaxes[v.name]
	isGlobalKeyword := text == "inherit" || text == "initial" || slices.Contains(resetKeywords, text)
	if slices.Contains(verbatimProperties, v.name) && strings.Contains(text, "var(") {
		c.diag.reportOmitted(cssFeature("function var in the property " + v.name))
		return false
	}
	if !isChecked || isGlobalKeyword || syntax.accepts(text) {
		return true
	}
	if _, isUnsupported := unsupportedCSSIn(text); isUnsupported {
		return true // The valueParser reports the feature, if something visible needs the value.
	}
	c.diag.reportInvalid(v, syntax.description)
	return false
}
