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

// decode undoes gzip, UTF-16 and a byte-order mark.
func decode(data []byte) ([]byte, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	var err error
	if len(data) <= maxBytes && starts("\x1f\x8b") {
		if data, err = unzip(data); err != nil {
			return nil, fmt.Errorf("it cannot be unzipped: %w", err)
		}
	}
	switch {
	case len(data) > maxBytes:
		return nil, errTooLarge
	case starts("\xff\xfe"), starts("<\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case starts("\xfe\xff"), starts("\x00<"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), nil
}

func unzip(data []byte) ([]byte, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(zipped, maxBytes+1))
}

// readCharset takes every legacy encoding for Windows-1252. They agree on ASCII,
// and other letters appear only in names, which need only match each other.
func readCharset(label string, input io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf") {
		return input, nil
	}
	return charmap.Windows1252.NewDecoder().Reader(input), nil
}

var entityPattern = regexp.MustCompile(`<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')\s*>`)

// readEntities adds a DOCTYPE's plain-text entities. Those that hold markup or
// other entities, or name a file, stay undefined, so using one is an error.
func readEntities(doctype, text []byte, entities map[string]string) error {
	matches := entityPattern.FindAllSubmatch(doctype, maxEntities+1)
	if len(matches) > maxEntities {
		return fmt.Errorf("it declares more than %d entities", maxEntities)
	}
	room := int64(maxBytes)
	for _, match := range matches {
		name, value := string(match[1]), string(match[2])+string(match[3])
		entities[name] = value
		room -= int64(len(value)) * int64(bytes.Count(text, []byte("&"+name+";")))
	}
	if room < 0 {
		return fmt.Errorf("its entities expand to more than %d MB", maxBytes>>20)
	}
	return nil
}
