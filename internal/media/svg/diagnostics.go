package svg

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// maxFeatures limits how many unsupported features are named, to keep the message readable for any file.
	maxFeatures = 12
	// maxQuotedRunes limits how much of a file's own text a message quotes.
	maxQuotedRunes = 30
)

// diagnostics collects what is wrong with a document: the first error, and the features that cannot be drawn.
type diagnostics struct {
	err         error
	unsupported []feature
}

func (d *diagnostics) hasFailed() bool { return d.err != nil }

// fail records an error at the line of e, unless an error is already recorded. The element is nil if the error has no
// place in the file, as for a property's default value.
func (d *diagnostics) fail(e *element, message string) {
	if d.hasFailed() {
		return
	}
	if e == nil {
		d.err = errors.New(message)
		return
	}
	d.err = fmt.Errorf("line %d: %s", e.line, message)
}

// failCircular records that following the references of e leads back to e.
func (d *diagnostics) failCircular(e *element) {
	d.fail(e, fmt.Sprintf("the %s element refers to itself", e.name))
}

// reportUnsupported records that the picture shows a feature that cannot be drawn. Each feature is recorded once.
func (d *diagnostics) reportUnsupported(f feature) {
	if len(d.unsupported) < maxFeatures && !slices.Contains(d.unsupported, f) {
		d.unsupported = append(d.unsupported, f)
	}
}

// result returns the first error, or else an *UnsupportedError if any feature was reported, or else nil.
func (d *diagnostics) result() error {
	if d.hasFailed() {
		return d.err
	}
	if len(d.unsupported) > 0 {
		return newUnsupportedError(d.unsupported)
	}
	return nil
}

// truncate shortens text from the file so that it can be quoted in a message.
func truncate(text string) string {
	count := 0
	for i := range text {
		count++
		if count > maxQuotedRunes {
			return text[:i] + "..."
		}
	}
	return text
}
