package svg

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// maxFeatures limits how many unsupported features are named, to keep the message readable for any file.
	maxFeatures = 12
	// maxWarnings limits how many warnings one file gives.
	maxWarnings = 8
	// maxQuotedRunes limits how much of a file's own text a message quotes.
	maxQuotedRunes = 30
)

// A Warning describes a part of a file that the picture is drawn without.
type Warning struct {
	What   string // a clause with no full stop, which may refer to the file as "it"
	Remedy string // one sentence that says what the artist can do
}

// diagnostics collects what is wrong with a document: the first error, the features that keep it from being drawn, and
// the warnings.
type diagnostics struct {
	err         error
	unsupported []feature
	warnings    []Warning
	// warned holds the text of each warning without its line number, so that a repeated mistake is reported once.
	warned []string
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

// warn records a warning at the line of e, which is nil if the warning is about the whole file.
func (d *diagnostics) warn(e *element, what, remedy string) {
	if len(d.warnings) >= maxWarnings || slices.Contains(d.warned, what) {
		return
	}
	d.warned = append(d.warned, what)
	if e != nil {
		what = fmt.Sprintf("line %d: %s", e.line, what)
	}
	d.warnings = append(d.warnings, Warning{What: what, Remedy: remedy})
}

// reportOmitted warns that the picture is drawn without a feature.
func (d *diagnostics) reportOmitted(f feature) {
	d.warn(nil, "it uses "+f.name+", which is left out", remedySentence(f.remedy))
}

// reportInvalid warns that a value is ignored, because it is not the expected kind of thing, such as "a colour".
func (d *diagnostics) reportInvalid(v value, expected string) {
	what := fmt.Sprintf("the %s %q is ignored, since it is not %s", v.name, truncate(v.text), expected)
	d.warn(v.source, what, "Correct it, or remove it.")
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
