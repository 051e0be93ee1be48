package svg

import (
	"cmp"
	"slices"
	"strings"
)

var (
	markerProperties    = []string{"marker-start", "marker-mid", "marker-end"}
	inheritedProperties = append([]string{
		"clip-rule", "color", "color-interpolation", "fill", "fill-opacity", "fill-rule", "paint-order",
		"stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin",
		"stroke-miterlimit", "stroke-opacity", "stroke-width", "visibility",
	}, markerProperties...)
	ownProperties = []string{
		"clip-path", "display", "filter", "font-size", "mask", "mask-type", "opacity", "overflow",
		"stop-color", "stop-opacity", "transform-origin", "vector-effect",
	}
	// cssProperties cannot be written as attributes.
	cssProperties = []string{"mix-blend-mode", "transform-box"}
)

func isPresentation(name string) bool {
	return slices.Contains(inheritedProperties, name) || slices.Contains(ownProperties, name)
}

// cascade settles each element's own properties from its attributes, the style
// sheets and its style attribute, in that order.
func (b *builder) cascade() {
	rules := b.readSheets()
	byPart := map[string][]int{}
	for i, r := range rules {
		part := "*"
		if len(r.parts) > 0 {
			part = r.parts[len(r.parts)-1]
		}
		byPart[part] = append(byPart[part], i)
	}
	for _, e := range b.doc.elements {
		e.props = map[string]string{}
		for name, value := range e.attrs {
			if isPresentation(name) {
				b.setProperty(e, name, value)
			}
		}
		declarations := append(b.match(e, rules, byPart), b.readDeclarations(e, stripComments(e.attrs["style"]))...)
		for _, important := range []bool{false, true} {
			for _, d := range declarations {
				if d.important == important {
					b.setProperty(e, d.name, d.value)
				}
			}
		}
	}
}

// readSheets returns all rules, weakest first. It also names what acts on a
// picture from anywhere in the file.
func (b *builder) readSheets() (rules []rule) {
	if b.doc.linksSheet {
		b.cannotDraw(externalFeature)
	}
	for _, e := range b.doc.elements {
		switch e.name {
		case "style":
			if media := e.attrs["media"]; media != "" && media != "all" && media != "screen" {
				b.cannotDraw(cssFeature("rule @media"))
			}
			rules = append(rules, b.readSheet(e)...)
		case "animate", "animateColor", "animateMotion", "animateTransform", "set":
			b.cannotDraw(animationFeature)
		}
	}
	slices.SortStableFunc(rules, func(p, q rule) int { return cmp.Compare(p.specificity, q.specificity) })
	return rules
}

// match returns the declarations of the rules that select an element, weakest first.
func (b *builder) match(e *element, rules []rule, byPart map[string][]int) (found []declaration) {
	if len(rules) == 0 || b.err != nil {
		return nil
	}
	parts := map[string]bool{"*": true, e.name: true, "#" + e.attrs["id"]: true}
	for class := range strings.FieldsSeq(e.attrs["class"]) {
		parts["."+class] = true
	}
	var candidates []int
	for part := range parts {
		candidates = append(candidates, byPart[part]...)
	}
	slices.Sort(candidates)
	for _, i := range candidates {
		r := rules[i]
		if !b.spend(e, &b.budgets.reading, float64(8*(len(r.parts)+len(r.declarations)))) {
			return nil
		}
		if !slices.ContainsFunc(r.parts, func(part string) bool { return !parts[part] }) {
			found = append(found, r.declarations...)
		}
	}
	return found
}

func (b *builder) setProperty(e *element, name, value string) {
	if value == "" || !b.spend(e, &b.budgets.reading, float64(len(value))) {
		return
	}
	// Figma follows each wide-gamut colour's sRGB equivalent with the colour itself.
	if isWideGamut(value) && e.props[name] != "" {
		return
	}
	if !strings.Contains(value, "(") {
		value = strings.ToLower(value)
	}
	switch {
	case value == "unset" && slices.Contains(inheritedProperties, name):
		value = "inherit"
	case value == "unset" || value == "initial":
		value = ""
	}
	e.props[name] = value
	e.weight += len(value)
}
