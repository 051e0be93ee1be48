// Package dueljson is the JSON form of events, questions and answers. Records, the wire protocol and
// external bots all use it.
package dueljson

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// A Union names the concrete types of an interface, for the "type" of a JSON object.
type Union[T comparable] map[string]T

// Marshal writes v as a JSON object whose "type" field names its concrete type.
func (f Union[T]) Marshal(v T) (json.RawMessage, error) {
	fields, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	for name, example := range f {
		if reflect.TypeOf(example) == reflect.TypeOf(v) {
			if string(fields) == "{}" {
				return fmt.Appendf(nil, `{"type":%q}`, name), nil
			}
			return fmt.Appendf(nil, `{"type":%q,%s`, name, fields[1:]), nil
		}
	}
	return nil, fmt.Errorf("%T has no name in the JSON dialect", v)
}

// Unmarshal returns nil for a type that it does not know.
func (f Union[T]) Unmarshal(data json.RawMessage) (v T, err error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return v, err
	}
	if head.Type == "" {
		return v, errors.New(`an object has no "type"`)
	}
	example, known := f[head.Type]
	if !known {
		return v, nil
	}
	fresh := reflect.New(reflect.TypeOf(example))
	if err := json.Unmarshal(data, fresh.Interface()); err != nil {
		return v, err
	}
	v, _ = reflect.TypeAssert[T](fresh.Elem())
	return v, nil
}
