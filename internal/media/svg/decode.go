package svg

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	errNotSVG   = errors.New("it is not an SVG picture")
	errTooLarge = fmt.Errorf("it is larger than %d MB", maxBytes>>20)
)

// These prefixes identify how a file is encoded.
const (
	gzipMagic  = "\x1f\x8b"
	utf8BOM    = "\xef\xbb\xbf"
	utf16LEBOM = "\xff\xfe"
	utf16BEBOM = "\xfe\xff"
)

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// decode returns the XML text of a file. It gunzips the file, converts UTF-16 to UTF-8, and removes a byte-order mark.
func decode(data []byte) ([]byte, error) {
	if len(data) <= maxBytes && hasPrefix(data, gzipMagic) {
		unzipped, err := gunzip(data)
		if err != nil {
			return nil, fmt.Errorf("it cannot be unzipped: %w", err)
		}
		data = unzipped
	}
	switch {
	case len(data) > maxBytes:
		return nil, errTooLarge
	case hasPrefix(data, utf16LEBOM), hasPrefix(data, "<\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case hasPrefix(data, utf16BEBOM), hasPrefix(data, "\x00<"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte(utf8BOM)), nil
}

// gunzip decompresses data, stopping one byte past maxBytes so that the caller can tell that the result is too large.
func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxBytes+1))
}

// charsetReader is the XML decoder's CharsetReader. It treats every legacy encoding as Windows-1252. The encodings
// agree on ASCII, and other letters appear only in identifiers, which need only match each other.
func charsetReader(label string, input io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf") {
		return input, nil
	}
	return charmap.Windows1252.NewDecoder().Reader(input), nil
}

// entityPattern matches the declaration of an entity whose value is plain text, in double or single quotes.
var entityPattern = regexp.MustCompile(`<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')\s*>`)

// readEntities returns the plain-text entities that a DOCTYPE declares, and checks how far they expand in the source of
// the document. An entity that holds markup or other entities, or names a file, is left out, so using it is an error.
func readEntities(doctype, source []byte) (map[string]string, error) {
	matches := entityPattern.FindAllSubmatch(doctype, maxEntities+1)
	if len(matches) > maxEntities {
		return nil, fmt.Errorf("it declares more than %d entities", maxEntities)
	}
	entities := map[string]string{}
	var expandedBytes int64
	for _, match := range matches {
		name := string(match[1])
		text := string(match[2]) + string(match[3]) // only one of the two quoted forms has matched
		entities[name] = text
		expandedBytes += int64(len(text)) * int64(bytes.Count(source, []byte("&"+name+";")))
	}
	if expandedBytes > maxBytes {
		return nil, fmt.Errorf("its entities expand to more than %d MB", maxBytes>>20)
	}
	return entities, nil
}
