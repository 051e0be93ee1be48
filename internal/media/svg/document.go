package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"spellcast/internal/sys/yield"
)

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xhtmlNamespace = "http://www.w3.org/1999/xhtml"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
)

// An element is an XML element in the SVG namespace.
type element struct {
	name     string
	line     int
	attrs    map[string]string
	props    map[string]string // the properties that are set on the element itself, filled in by the cascade
	readCost int               // roughly how many bytes are read on each visit to the element
	text     string            // the character data directly inside the element, trimmed
	parent   *element
	children []*element
}

func (e *element) hasChild(name string) bool {
	return slices.ContainsFunc(e.children, func(child *element) bool { return child.name == name })
}

// A document is the tree of elements in one file.
type document struct {
	elements []*element // in the order of the file, so the root is first
	byID     map[string]*element
	// hasExternalStyleSheet is true if the file has an xml-stylesheet processing instruction, or links to a style sheet
	// as HTML does.
	hasExternalStyleSheet bool
}

// A documentReader builds a document from XML tokens.
type documentReader struct {
	doc      *document
	source   []byte
	decoder  *xml.Decoder
	openTags []openTag // a stack, with the innermost tag last
	tagCount int       // the start tags read so far, in any namespace
}

// An openTag is a start tag whose end tag has not been read yet.
type openTag struct {
	element *element // nil if the tag is in another namespace, such as an editor's, or is inside such a tag
	text    []byte
}

// readDocument parses XML up to the end of its root element, which must be an svg element.
func readDocument(source []byte) (*document, error) {
	if !hasPrefix(bytes.TrimSpace(source), "<") {
		return nil, errNotSVG
	}
	r := documentReader{
		doc:     &document{byID: map[string]*element{}},
		source:  source,
		decoder: xml.NewDecoder(bytes.NewReader(source)),
	}
	r.decoder.CharsetReader = charsetReader
	for r.tagCount == 0 || len(r.openTags) > 0 {
		yield.Point()
		line, _ := r.decoder.InputPos()
		token, err := r.decoder.Token()
		if err != nil {
			return nil, describeXMLError(err, line)
		}
		if start, ok := token.(xml.StartElement); ok && r.tagCount == 0 && !isSVGRoot(start.Name) {
			return nil, errNotSVG
		}
		if err := r.handleToken(token, line); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	return r.doc, nil
}

// describeXMLError turns an error from the XML decoder into one for the artist. The line is where the token began.
func describeXMLError(err error, line int) error {
	if errors.Is(err, io.EOF) {
		return errNotSVG
	}
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if syntaxErr, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line = syntaxErr.Line
		message = syntaxErr.Msg
	}
	return fmt.Errorf("line %d: the XML is broken: %.120s", line, message)
}

// isInSVGNamespace also accepts a name with no namespace, because handwritten files often declare none.
func isInSVGNamespace(name xml.Name) bool { return name.Space == svgNamespace || name.Space == "" }

func isSVGRoot(name xml.Name) bool { return name.Local == "svg" && isInSVGNamespace(name) }

// isStyleSheetLink reports whether a tag is an HTML link element for a style sheet.
func isStyleSheetLink(tag xml.StartElement) bool {
	isStyleSheet := func(attr xml.Attr) bool { return attr.Name.Local == "rel" && attr.Value == "stylesheet" }
	return tag.Name == xml.Name{Space: xhtmlNamespace, Local: "link"} && slices.ContainsFunc(tag.Attr, isStyleSheet)
}

// handleToken adds one XML token, which began at the given line, to the document.
func (r *documentReader) handleToken(token xml.Token, line int) error {
	innermost := len(r.openTags) - 1
	switch token := token.(type) {
	case xml.StartElement:
		r.tagCount++
		if r.tagCount > maxElements {
			return errors.New("it has more than 50,000 elements")
		}
		if len(r.openTags) >= maxDepth {
			return fmt.Errorf("it is nested more than %d deep", maxDepth)
		}
		if isStyleSheetLink(token) {
			r.doc.hasExternalStyleSheet = true
		}
		r.openTags = append(r.openTags, openTag{element: r.addElement(token, line)})
	case xml.EndElement:
		if tag := r.openTags[innermost]; tag.element != nil {
			tag.element.text = string(bytes.TrimSpace(tag.text))
		}
		r.openTags = r.openTags[:innermost]
	case xml.CharData:
		if innermost >= 0 {
			r.openTags[innermost].text = append(r.openTags[innermost].text, token...)
		}
	case xml.ProcInst:
		if token.Target == "xml-stylesheet" {
			r.doc.hasExternalStyleSheet = true
		}
	case xml.Directive:
		if r.decoder.Entity == nil { // only the first directive can declare entities
			entities, err := readEntities(token, r.source)
			if err != nil {
				return err
			}
			r.decoder.Entity = entities
		}
	}
	return nil
}

// addElement adds the element for a start tag to the document and returns it. It returns nil for a tag that is in
// another namespace, or is inside such a tag.
func (r *documentReader) addElement(tag xml.StartElement, line int) *element {
	var parent *element
	if len(r.openTags) > 0 {
		parent = r.openTags[len(r.openTags)-1].element
		if parent == nil || !isInSVGNamespace(tag.Name) {
			return nil
		}
	}
	e := &element{name: tag.Name.Local, line: line, parent: parent, attrs: map[string]string{}}
	for _, attr := range tag.Attr {
		name, namespace := attr.Name.Local, attr.Name.Space
		// SVG 1.1's xlink:href is stored as href, but SVG 2's plain href takes precedence.
		isXLinkHref := name == "href" && (namespace == xlinkNamespace || namespace == "xlink")
		if namespace == "" || (isXLinkHref && e.attrs[name] == "") {
			e.attrs[name] = strings.TrimSpace(attr.Value)
			e.readCost += len(attr.Value)
		}
	}
	if id := e.attrs["id"]; id != "" && r.doc.byID[id] == nil {
		r.doc.byID[id] = e
	}
	if parent != nil {
		parent.children = append(parent.children, e)
		parent.readCost++
	}
	r.doc.elements = append(r.doc.elements, e)
	return e
}
