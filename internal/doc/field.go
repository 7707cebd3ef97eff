package doc

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Origin, embedded in a definition, receives the node that it was read from.
type Origin struct{ Node *Node }

// At returns the node of a key, or of the whole if the key is left out.
func (o Origin) At(key string) *Node {
	if n := o.Node.Get(key); n != nil {
		return n
	}
	return o.Node
}

// Choice, embedded in a definition, makes it take exactly one of its keys. A
// bare word stands for that key with no value.
type Choice struct {
	Node   *Node // of the value
	Chosen any   // the field that was read
}

// Seconds is a duration, written as 2s, 250ms or a number of seconds.
type Seconds float64

// Named is a map whose keys are the user's own names, in file order.
type Named[T any] []Entry[T]

// Entry is one name and its definition.
type Entry[T any] struct {
	Name  string
	Node  *Node
	Value T
}

func (Named[T]) named() {}

type namer interface{ named() }

// NamedOf returns the T of a Named[T].
func NamedOf(t reflect.Type) (reflect.Type, bool) {
	if !t.Implements(reflect.TypeFor[namer]()) {
		return nil, false
	}
	value, _ := t.Elem().FieldByName("Value")
	return value.Type, true
}

// IsChoice reports whether a definition embeds Choice.
func IsChoice(t reflect.Type) bool { return embedded[Choice](reflect.New(t).Elem()) != nil }

// Field is a key of a definition. The tags of a struct's field are:
//
//	key      its name, then any of: required; short, if a value that is not a map
//	         stands for this key; rest, for a *Node that takes the unknown keys;
//	         live, to tell the manual that it can be configured during a run
//	default  its value when left out; for a definition, "" gives it its own defaults
//	otherwise  with no default, what the code that reads it makes of its absence
//	unit     of a number, or of each of several
//	min, above, max  limits on a number, or on each of several
//	is       for a *Node, which of the schema's definitions it follows
//	help     what it means
type Field struct {
	reflect.StructField
	Key     string
	options []string
}

// Is reports whether the key has an option.
func (f Field) Is(option string) bool { return slices.Contains(f.options, option) }

// knownFields spares the reflection over a definition each time that one is read.
var knownFields sync.Map

// FieldsOf returns the keys of a definition. The caller must not change them.
func FieldsOf(t reflect.Type) (fields []Field) {
	if known, ok := knownFields.Load(t); ok {
		return known.([]Field)
	}
	for _, f := range reflect.VisibleFields(t) {
		if tag, ok := f.Tag.Lookup("key"); ok {
			words := strings.Split(tag, ",")
			fields = append(fields, Field{f, words[0], words[1:]})
		}
	}
	knownFields.Store(t, slices.Clip(fields))
	return slices.Clip(fields)
}

// embedded returns the T that a struct embeds, or nil.
func embedded[T any](v reflect.Value) *T {
	t := reflect.TypeFor[T]()
	if f, ok := v.Type().FieldByName(t.Name()); ok && f.Type == t {
		return v.FieldByIndex(f.Index).Addr().Interface().(*T)
	}
	return nil
}

// KeysOf returns the keys that a definition takes.
func KeysOf[T any]() []string { return keysOf(FieldsOf(reflect.TypeFor[T]())) }

func keysOf(fields []Field) (keys []string) {
	for _, f := range fields {
		if !f.Is("rest") {
			keys = append(keys, f.Key)
		}
	}
	return keys
}
