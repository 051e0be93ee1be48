// Package dueljson is the JSON form of events, questions and answers. Records, the wire protocol and
// external bots all use it.
package dueljson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// typePrefix is how every object that a Union has encoded begins.
const typePrefix = `{"type":"`

// A Union encodes the values of an interface type T as a tagged union: JSON objects whose "type" field names the
// concrete type. It maps each name to a value of that concrete type, which must be a struct.
type Union[T comparable] map[string]T

// Marshal returns v as a JSON object whose first field is "type".
func (u Union[T]) Marshal(v T) (json.RawMessage, error) {
	object, err := marshalObject(v)
	if err != nil {
		return nil, err
	}
	name, ok := u.nameOf(v)
	if !ok {
		return nil, fmt.Errorf("%T has no name in the JSON dialect", v)
	}
	afterName := `",`
	if string(object) == "{}" {
		afterName = `"`
	}
	afterBrace := object[1:]
	return slices.Concat([]byte(typePrefix), []byte(name), []byte(afterName), afterBrace), nil
}

// marshalObject is [json.Marshal], without a second pass over the output of a type that encodes itself.
func marshalObject[T any](v T) ([]byte, error) {
	if marshaler, ok := any(v).(json.Marshaler); ok {
		return marshaler.MarshalJSON()
	}
	return json.Marshal(v)
}

// nameOf returns the name of v's concrete type, and reports whether the union includes that type.
func (u Union[T]) nameOf(v T) (string, bool) {
	for name, prototype := range u {
		if reflect.TypeOf(prototype) == reflect.TypeOf(v) {
			return name, true
		}
	}
	return "", false
}

// Unmarshal is the inverse of [Union.Marshal]. It returns nil, and no error, if the union has no type of that name.
func (u Union[T]) Unmarshal(data json.RawMessage) (T, error) {
	var zero T
	prototype, err := u.prototypeFor(data)
	if prototype == zero {
		return zero, err
	}
	pointer := reflect.New(reflect.TypeOf(prototype))
	if err := json.Unmarshal(data, pointer.Interface()); err != nil {
		return zero, err
	}
	v, _ := reflect.TypeAssert[T](pointer.Elem()) // The value has the prototype's type, which is a T.
	return v, nil
}

// prototypeFor returns the union's value for the type that a JSON object names, or the zero T if it has none. An object
// that begins with a known type is not parsed for that; decoding it checks the rest.
func (u Union[T]) prototypeFor(data json.RawMessage) (T, error) {
	var zero T
	if rest, hasPrefix := bytes.CutPrefix(data, []byte(typePrefix)); hasPrefix {
		name, _, _ := bytes.Cut(rest, []byte(`"`))
		if prototype, isKnown := u[string(name)]; isKnown {
			return prototype, nil
		}
	}
	var envelope struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return zero, err
	}
	if envelope.Type == "" {
		return zero, errors.New(`an object has no "type"`)
	}
	return u[envelope.Type], nil
}
