package fsutil

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"spellcast/internal/sys/safetext"
)

// The maximum lengths, in characters, of the parts of a TOML error.
const (
	maxQuotedLine    = 40
	maxParserMessage = 100
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// DecodeText decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1. It removes any byte-order mark, and converts
// every line ending to "\n".
func DecodeText(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return lineEndings.Replace(safetext.Decode(data))
}

// DecodeTOML decodes a TOML document, in any encoding that [DecodeText] accepts, into a struct. If strict is true,
// an unknown key is an error. An error about a particular line gives its number and quotes it.
func DecodeTOML[T any](data []byte, into *T, strict bool) error {
	text := DecodeText(data)
	decoder := toml.NewDecoder(strings.NewReader(text))
	if strict {
		decoder.DisallowUnknownFields()
	}
	err := decoder.Decode(into)
	if missing, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		return unknownKeyError(text, &missing.Errors[0])
	}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		return unreadableLineError(text, decodeErr)
	}
	return err
}

// unknownKeyError rewords the TOML library's report of a key that the struct lacks.
func unknownKeyError(text string, err *toml.DecodeError) error {
	number, _ := err.Position()
	return fmt.Errorf(`line %d, "%s", sets nothing that is known`,
		number, safetext.Truncate(lineAt(text, number), maxQuotedLine))
}

// unreadableLineError rewords the TOML library's report of bad syntax, or of a value of the wrong type.
func unreadableLineError(text string, err *toml.DecodeError) error {
	number, column := err.Position()
	line := lineAt(text, number)
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	switch { // The library has no error types for these causes.
	case strings.HasPrefix(cause, "cannot decode"):
		cause = "its value is of the wrong kind"
	case strings.HasPrefix(cause, "expected keyword"): // The parser takes "no" for a misspelt "nan".
		cause = "its value is not true, false, a number or text in quotes"
	default:
		offset := min(max(column-1, 0), len(line))
		cause = safetext.Truncate(nameWholeCharacter(cause, line[offset:]), maxParserMessage)
	}
	return fmt.Errorf(`line %d, "%s", cannot be read: %s`, number, safetext.Truncate(line, maxQuotedLine), cause)
}

// lineAt returns the line of text with that number, counted from 1. The line after the last is empty.
func lineAt(text string, number int) string {
	lines := strings.Split(text+"\n", "\n")
	return lines[max(number-1, 0)]
}

// nameWholeCharacter corrects the TOML parser's message about the character with which rest begins. The parser names
// only the character's first byte, so a curly quote or a no-break space from a web page would appear as â or Â.
func nameWholeCharacter(message, rest string) string {
	char, size := utf8.DecodeRuneInString(rest)
	if size < 2 {
		return message
	}
	name := fmt.Sprintf("%#U", char)
	if strings.TrimSpace(rest[:size]) == "" {
		name = fmt.Sprintf("%U (a special kind of space)", char)
	}
	firstByteName := fmt.Sprintf("%#U", rest[0])
	return strings.Replace(message, firstByteName, name, 1)
}
