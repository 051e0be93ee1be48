package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	svgSpace   = "http://www.w3.org/2000/svg"
	xlinkSpace = "http://www.w3.org/1999/xlink"
)

// An element is one tag in the SVG namespace.
type element struct {
	name     string
	line     int
	attrs    map[string]string
	props    map[string]string // its own properties, after the cascade
	weight   int               // roughly the bytes that are read on each visit
	text     string
	parent   *element
	children []*element
}

func (e *element) has(child string) bool {
	return slices.ContainsFunc(e.children, func(c *element) bool { return c.name == child })
}

type document struct {
	elements   []*element // in the order of the file, so the root is first
	byID       map[string]*element
	linksSheet bool
}

type documentReader struct {
	document
	source  []byte
	decoder *xml.Decoder
	open    []openTag
	tags    int
}

// An openTag has no element if it is, or is inside, an editor's own markup.
type openTag struct {
	element *element
	text    []byte
}

func readDocument(source []byte) (*document, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(source), []byte("<")) {
		return nil, errNotSVG
	}
	r := documentReader{source: source, decoder: xml.NewDecoder(bytes.NewReader(source))}
	r.byID = map[string]*element{}
	r.decoder.CharsetReader = readCharset
	for r.tags == 0 || len(r.open) > 0 {
		line, _ := r.decoder.InputPos()
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errNotSVG
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: the XML is broken: %.120s", syntax.Line, syntax.Msg)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: the XML is broken: %.120s", line, strings.TrimPrefix(err.Error(), "xml: "))
		}
		if start, ok := token.(xml.StartElement); ok && r.tags == 0 && (start.Name.Local != "svg" || !inSVG(start.Name)) {
			return nil, errNotSVG
		}
		if err := r.take(token, line); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	return &r.document, nil
}

func inSVG(name xml.Name) bool { return name.Space == svgSpace || name.Space == "" }

func (r *documentReader) take(token xml.Token, line int) error {
	last := len(r.open) - 1
	switch token := token.(type) {
	case xml.StartElement:
		if r.tags++; r.tags > maxElements {
			return errors.New("it has more than 50,000 elements")
		}
		if len(r.open) >= maxDepth {
			return fmt.Errorf("it is nested more than %d deep", maxDepth)
		}
		r.open = append(r.open, openTag{element: r.add(token, line)})
	case xml.EndElement:
		if tag := r.open[last]; tag.element != nil {
			tag.element.text = string(bytes.TrimSpace(tag.text))
		}
		r.open = r.open[:last]
	case xml.CharData:
		if last >= 0 {
			r.open[last].text = append(r.open[last].text, token...)
		}
	case xml.ProcInst:
		r.linksSheet = r.linksSheet || token.Target == "xml-stylesheet"
	case xml.Directive:
		if r.decoder.Entity == nil {
			r.decoder.Entity = map[string]string{}
			return readEntities(token, r.source, r.decoder.Entity)
		}
	}
	return nil
}

func (r *documentReader) add(tag xml.StartElement, line int) *element {
	var parent *element
	if len(r.open) > 0 {
		if parent = r.open[len(r.open)-1].element; parent == nil || !inSVG(tag.Name) {
			return nil
		}
	}
	e := &element{name: tag.Name.Local, line: line, parent: parent, attrs: map[string]string{}}
	for _, attr := range tag.Attr {
		name, space := attr.Name.Local, attr.Name.Space
		oldLink := name == "href" && (space == xlinkSpace || space == "xlink") && e.attrs[name] == ""
		if space == "" || oldLink {
			e.attrs[name] = strings.TrimSpace(attr.Value)
			e.weight += len(attr.Value)
		}
	}
	if id := e.attrs["id"]; id != "" && r.byID[id] == nil {
		r.byID[id] = e
	}
	if parent != nil {
		parent.children = append(parent.children, e)
		parent.weight++
	}
	r.elements = append(r.elements, e)
	return e
}
