package svg

import (
	"regexp"
	"strings"
)

// A declaration is one "name: value" pair in CSS.
type declaration struct {
	name, value string
	important   bool
}

// A rule is a CSS rule with one compound selector: an optional element name, and any number of classes and IDs.
type rule struct {
	selectors    []string // the simple selectors that must all match, such as "path", ".st0" and "#eye"
	specificity  int
	declarations []declaration
}

// Each kind of simple selector adds one of these amounts to the specificity of a rule.
const (
	idSpecificity    = 1 << 20
	classSpecificity = 1 << 10
	typeSpecificity  = 1
)

var (
	compoundSelectorPattern = regexp.MustCompile(`^(\*|[\pL\w-]+)?([.#][\pL\w-]+)*$`)
	simpleSelectorPattern   = regexp.MustCompile(`[.#]?[\pL\w-]+`)
)

// htmlCommentMarks removes the marks that hide a style sheet from old browsers, and that CSS ignores.
var htmlCommentMarks = strings.NewReplacer("<!--", " ", "-->", " ")

// A cssParser parses style sheets and style attributes.
type cssParser struct {
	diag    *diagnostics
	reading *budget
	// hasVariables becomes true when any custom property, such as --ink, is declared.
	hasVariables bool
}

// parseStyleSheet returns the rules of a style element, in the order in which they are written.
func (p *cssParser) parseStyleSheet(e *element) []rule {
	var rules []rule
	text := htmlCommentMarks.Replace(stripComments(e.text))
	for !p.diag.hasFailed() {
		prelude, block, rest, ok := cutStatement(text)
		if !ok {
			break
		}
		text = rest
		if strings.HasPrefix(prelude, "@") {
			p.checkAtRule(prelude)
		} else {
			rules = append(rules, p.parseRuleSet(e, prelude, block)...)
		}
	}
	return rules
}

// parseRuleSet returns one rule for each selector in a comma-separated list. It ignores the selectors, however complex
// they are, if the block declares nothing relevant.
func (p *cssParser) parseRuleSet(e *element, selectorList, block string) []rule {
	if strings.Contains(block, "{") { // a nested rule
		p.diag.reportUnsupported(selectorFeature)
	}
	declarations := p.parseDeclarations(e, block)
	if len(declarations) == 0 {
		return nil
	}
	var rules []rule
	for selector := range strings.SplitSeq(selectorList, ",") {
		if !p.reading.spend(e, float64(ruleCost+selectorByteCost*len(selector))) {
			break
		}
		r, ok := parseSelector(strings.TrimSpace(selector))
		if !ok {
			p.diag.reportUnsupported(selectorFeature)
			continue
		}
		r.declarations = declarations
		rules = append(rules, r)
	}
	return rules
}

// checkAtRule reports an at-rule as unsupported, unless it cannot affect a picture of shapes.
func (p *cssParser) checkAtRule(prelude string) {
	switch name := strings.ToLower(simpleSelectorPattern.FindString(prelude)); name {
	case "font-face", "charset", "namespace", "page":
	case "keyframes", "-webkit-keyframes": // an animation is reported where an element uses it
	case "import":
		p.diag.reportUnsupported(externalFileFeature)
	default:
		p.diag.reportUnsupported(cssFeature("rule @" + truncate(name)))
	}
}

// parseDeclarations parses declarations that are separated by semicolons. It returns only those that can change a
// picture of shapes, and expands the "marker" and "font" shorthands.
func (p *cssParser) parseDeclarations(e *element, text string) []declaration {
	var declarations []declaration
	for item := range strings.SplitSeq(text, ";") {
		if !p.reading.spend(e, declarationCost) {
			return nil
		}
		d := parseDeclaration(item)
		switch {
		case strings.HasPrefix(d.name, "--"):
			p.hasVariables = true
		case d.name == "marker":
			for _, longhand := range markerProperties {
				d.name = longhand
				declarations = append(declarations, d)
			}
			p.reading.spend(e, float64((len(markerProperties)-1)*declarationCost))
		case d.name == "font":
			d.name, d.value = "font-size", fontSizeIn(d.value)
			declarations = append(declarations, d)
		case isRelevantProperty(d.name):
			declarations = append(declarations, d)
		}
	}
	return declarations
}

// fontSizeIn returns the size in the value of the "font" shorthand, or the whole value if it has no size with a unit.
func fontSizeIn(shorthand string) string {
	beforeLineHeight, _, _ := strings.Cut(shorthand, "/")
	for field := range strings.FieldsSeq(beforeLineHeight) {
		if isWeight := isNonNegativeNumber(field); !isWeight && isLength(field) {
			return field
		}
	}
	return shorthand
}

func parseDeclaration(text string) declaration {
	name, rest, _ := strings.Cut(text, ":")
	valueText, priority, _ := strings.Cut(rest, "!")
	return declaration{
		name:      strings.ToLower(strings.TrimSpace(name)),
		value:     strings.TrimSpace(valueText),
		important: strings.EqualFold(strings.TrimSpace(priority), "important"),
	}
}

// parseSelector returns a rule with no declarations for a compound selector. It returns false for any other selector,
// such as one with a combinator or a pseudo-class.
func parseSelector(text string) (rule, bool) {
	if text == "" || !compoundSelectorPattern.MatchString(text) {
		return rule{}, false
	}
	r := rule{selectors: simpleSelectorPattern.FindAllString(text, -1)}
	for _, selector := range r.selectors {
		switch selector[0] {
		case '#':
			r.specificity += idSpecificity
		case '.':
			r.specificity += classSpecificity
		default:
			r.specificity += typeSpecificity
		}
	}
	return r, true
}

// cutStatement splits the first statement, either "prelude { block }" or "prelude;", from the rest of a style sheet.
// It returns false if no statement is left.
func cutStatement(text string) (prelude, block, rest string, ok bool) {
	end := strings.IndexAny(text, "{;")
	if end < 0 { // The end of the style sheet ends an at-rule, as a semicolon would.
		prelude = strings.TrimSpace(text)
		return prelude, "", "", prelude != ""
	}
	rest = text[end+1:]
	if text[end] == '{' {
		block, rest = cutBlock(rest)
	}
	return strings.TrimSpace(text[:end]), block, rest, true
}

// cutBlock splits the text that follows an opening brace at the matching closing brace.
func cutBlock(text string) (block, rest string) {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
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

// cutURL splits "url(#a) red" into "#a" and "red". It returns false if the text does not begin with a whole url().
func cutURL(text string) (link, rest string, ok bool) {
	const prefix = "url("
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return "", "", false
	}
	link, rest, ok = strings.Cut(text[len(prefix):], ")")
	return strings.Trim(link, `"' `), strings.TrimSpace(rest), ok
}
