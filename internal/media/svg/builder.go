package svg

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// A builder turns a document into a scene. It keeps the first error, after
// which its methods return at once with results that are thrown away.
type builder struct {
	doc          *document
	size         point
	budgets      budgets
	tracer       tracer
	open         map[*element]bool // the elements being built, to find loops
	contexts     map[*element]context
	stops        map[*element][]stop
	hasVariables bool
	unsupported  []feature
	err          error
}

func newBuilder(doc *document) *builder {
	return &builder{
		doc: doc, budgets: newBudgets(),
		open: map[*element]bool{}, contexts: map[*element]context{}, stops: map[*element][]stop{},
	}
}

func (b *builder) page() box { return box{max: b.size} }

func (b *builder) fail(e *element, cause string) {
	switch {
	case b.err != nil:
	case e == nil: // a default value
		b.err = errors.New(cause)
	default:
		b.err = fmt.Errorf("line %d: %s", e.line, cause)
	}
}

// enter reports whether an element may be built. If so, leave must follow.
func (b *builder) enter(e *element) bool {
	switch {
	case b.open[e]:
		b.fail(e, fmt.Sprintf("the %s element refers to itself", e.name))
	case len(b.open) >= maxDepth:
		b.fail(e, fmt.Sprintf("it is nested more than %d deep once its references are followed", maxDepth))
	}
	if !b.spend(e, &b.budgets.elements, 1) || !b.spend(e, &b.budgets.reading, float64(e.weight)) {
		return false
	}
	b.open[e] = true
	return true
}

func (b *builder) leave(e *element) { delete(b.open, e) }

// follow returns the element that a link names, or nil. A link that dangles is
// no fault, since editors leave them behind and SVG says what each one means.
func (b *builder) follow(link string) *element {
	id, local := strings.CutPrefix(link, "#")
	if !local {
		if link != "" {
			b.cannotDraw(externalFeature)
		}
		return nil
	}
	if plain, err := url.PathUnescape(id); err == nil && b.doc.byID[id] == nil {
		id = plain
	}
	return b.doc.byID[id]
}

// cutURL splits "url(#a) red" into "#a" and "red".
func cutURL(text string) (link, rest string, ok bool) {
	if len(text) < 4 || !strings.EqualFold(text[:4], "url(") {
		return "", "", false
	}
	link, rest, ok = strings.Cut(text[4:], ")")
	return strings.Trim(link, `"' `), strings.TrimSpace(rest), ok
}
