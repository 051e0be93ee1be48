package clubclient

import (
	"reflect"

	"spellcast/duel"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

const (
	// maxTextLength is the most characters of any text from a club.
	maxTextLength = duel.MaxChat
	// maxListLength is the most elements of any list from a club.
	maxListLength = 1000
)

// sanitize returns a message whose texts are single lines without control characters, and whose texts and lists are
// bounded. It works by reflection so that no field of a new message can be forgotten. The message may be nil.
func sanitize(m clubwire.Message) clubwire.Message {
	if m == nil {
		return nil
	}
	value := reflect.New(reflect.TypeOf(m)).Elem()
	value.Set(reflect.ValueOf(m))
	sanitizeValue(value)
	sanitized, _ := reflect.TypeAssert[clubwire.Message](value) // The value has the message's own type.
	return sanitized
}

func sanitizeValue(v reflect.Value) {
	if !v.CanSet() {
		return // The value is an unexported field, or lies behind a nil pointer.
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(safetext.Truncate(v.String(), maxTextLength))
	case reflect.Pointer:
		sanitizeValue(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			sanitizeValue(field)
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return // A record is checked when it is parsed.
		}
		v.SetLen(min(v.Len(), maxListLength))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			sanitizeValue(v.Index(i))
		}
	default:
	}
}
