// Package dueljson is the JSON form of events, questions and answers. Records, the wire protocol and
// external bots all use it.
package dueljson

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// A Union encodes the values of an interface type T as a tagged union: JSON objects whose "type" field names the
// concrete type. It maps each name to a value of that concrete type, which must be a struct.
type Union[T comparable] map[string]T

// Marshal returns v as a JSON object whose first field is "type".
func (u Union[T]) Marshal(v T) (json.RawMessage, error) {
	object, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	name, ok := u.nameOf(v)
	if !ok {
		return nil, fmt.Errorf("%T has no name in the JSON dialect", v)
	}
	if string(object) == "{}" {
		return fmt.Appendf(nil, `{"type":%q}`, name), nil
	}
	afterBrace := object[1:]
	return fmt.Appendf(nil, `{"type":%q,%s`, name, afterBrace), nil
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
	var envelope struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &envelope); err != nil {
		return zero, err
	}
	if envelope.Type == "" {
		return zero, errors.New(`an object has no "type"`)
	}
	prototype, ok := u[envelope.Type]
	if !ok {
		return zero, nil
	}
	pointer := reflect.New(reflect.TypeOf(prototype))
	if err := json.Unmarshal(data, pointer.Interface()); err != nil {
		return zero, err
	}
	v, _ := reflect.TypeAssert[T](pointer.Elem()) // The value has the prototype's type, which is a T.
	return v, nil
}
