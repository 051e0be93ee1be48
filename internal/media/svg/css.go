package svg

import (
	"regexp"
	"slices"
	"strings"
)

type declaration struct {
	name, value string
	important   bool
}

// A rule has one selector, of an optional tag and any number of classes and IDs.
type rule struct {
	parts        []string // such as "path", ".st0" and "#eye"
	specificity  int
	declarations []declaration
}

var (
	simpleSelector = regexp.MustCompile(`^(\*|[\pL\w-]+)?([.#][\pL\w-]+)*$`)
	selectorPart   = regexp.MustCompile(`[.#]?[\pL\w-]+`)
)

// readSheet returns the rules of a style element.
func (b *builder) readSheet(e *element) (rules []rule) {
	text := stripComments(e.text)
	for b.err == nil {
		end := strings.IndexAny(text, "{;")
		if end < 0 {
			break
		}
		head, body := strings.TrimSpace(text[:end]), ""
		if text[end] == '{' {
			body, text = cutBlock(text[end+1:])
		} else {
			text = text[end+1:]
		}
		if strings.HasPrefix(head, "@") {
			b.checkAtRule(head)
			continue
		}
		if strings.Contains(body, "{") {
			b.cannotDraw(selectorFeature)
		}
		declarations := b.readDeclarations(e, body)
		if len(declarations) == 0 {
			continue
		}
		for selector := range strings.SplitSeq(head, ",") {
			if !b.spend(e, &b.budgets.reading, float64(ruleCost+16*len(selector))) {
				break
			}
			if r, ok := readSelector(strings.TrimSpace(selector)); ok {
				r.declarations = declarations
				rules = append(rules, r)
			} else {
				b.cannotDraw(selectorFeature)
			}
		}
	}
	return rules
}

// These are taken from the reading budget, however short the text is.
const (
	ruleCost        = 256
	declarationCost = 32
)

func (b *builder) checkAtRule(head string) {
	name := selectorPart.FindString(head)
	switch name {
	case "font-face", "charset", "namespace", "page":
	case "keyframes", "-webkit-keyframes": // named where an element uses them
	case "import":
		b.cannotDraw(externalFeature)
	default:
		b.cannotDraw(cssFeature("rule @" + shorten(name)))
	}
}

func readSelector(text string) (rule, bool) {
	if text == "" || !simpleSelector.MatchString(text) {
		return rule{}, false
	}
	r := rule{parts: selectorPart.FindAllString(text, -1)}
	for _, part := range r.parts {
		switch part[0] {
		case '#':
			r.specificity += 1 << 20
		case '.':
			r.specificity += 1 << 10
		default:
			r.specificity++
		}
	}
	return r, true
}

// cutBlock splits text at the brace that closes an open block.
func cutBlock(text string) (body, rest string) {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}

func stripComments(text string) string {
	var kept strings.Builder
	for text != "" {
		before, comment, _ := strings.Cut(text, "/*")
		kept.WriteString(before)
		_, text, _ = strings.Cut(comment, "*/")
	}
	return kept.String()
}

// readDeclarations keeps only the properties that can change a picture of shapes.
func (b *builder) readDeclarations(e *element, text string) (found []declaration) {
	for item := range strings.SplitSeq(text, ";") {
		if !b.spend(e, &b.budgets.reading, declarationCost) {
			return nil
		}
		name, value, _ := strings.Cut(item, ":")
		name = strings.ToLower(strings.TrimSpace(name))
		value, flag, _ := strings.Cut(value, "!")
		d := declaration{name, strings.TrimSpace(value), strings.EqualFold(strings.TrimSpace(flag), "important")}
		switch {
		case strings.HasPrefix(name, "--"):
			b.hasVariables = true
		case name == "marker":
			for _, d.name = range markerProperties {
				found = append(found, d)
			}
			b.spend(e, &b.budgets.reading, 2*declarationCost)
		case isPresentation(name) || slices.Contains(cssProperties, name) || slices.Contains(undrawnProperties, name):
			found = append(found, d)
		}
	}
	return found
}
