// Package schema turns the definitions that package doc reads into JSON Schemas.
package schema

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
)

// Schema is a JSON Schema.
type Schema = jsonschema.Schema

// Generator makes one schema.
type Generator struct {
	// Kinds gives the schema of a node by its "is" tag.
	Kinds map[string]func() *Schema
	// Rests gives, by its "is" tag, the definitions that read another's unknown keys.
	Rests map[string][]reflect.Type

	definitions jsonschema.Definitions
}

// New returns a generator.
func New() *Generator { return &Generator{definitions: jsonschema.Definitions{}} }

// Of returns the schema of one of JSON's types.
func Of(name string) *Schema { return &Schema{Type: name} }

// Ref returns a reference to a kind or a definition.
func Ref(name string) *Schema { return &Schema{Ref: "#/definitions/" + name} }

// Either returns the schema of what follows any of several.
func Either(of ...*Schema) *Schema { return &Schema{AnyOf: of} }

// List returns the schema of a list.
func List(of *Schema) *Schema { return &Schema{Type: "array", Items: of} }

// OneOrList returns the schema of a list, which may be written as its only item, or as nothing.
func OneOrList(of *Schema) *Schema { return Either(List(of), of, Of("null")) }

// Map returns the schema of a map with any keys.
func Map(of *Schema) *Schema {
	return Either(&Schema{Type: "object", AdditionalProperties: of}, Of("null"))
}

// Root returns the whole schema of a file, in draft 7, which every editor reads.
func (g *Generator) Root(t reflect.Type, title string) *Schema {
	whole := g.For(t)
	return &Schema{
		Version: "http://json-schema.org/draft-07/schema#", Title: title, AllOf: []*Schema{whole},
		Extras: map[string]any{"definitions": g.definitions},
	}
}

// define returns a reference, and makes what it refers to the first time. That may refer to itself.
func (g *Generator) define(name string, build func() *Schema) *Schema {
	if _, ok := g.definitions[name]; !ok {
		g.definitions[name] = nil
		g.definitions[name] = build()
	}
	return Ref(name)
}

// Kind returns the schema of a kind of node.
func (g *Generator) Kind(name string) *Schema { return g.define(name, g.Kinds[name]) }

// For returns the schema of a definition.
func (g *Generator) For(t reflect.Type) *Schema {
	return g.define(t.String(), func() *Schema {
		object := &Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
		forms := append([]*Schema{object}, g.fill(object, t, "")...)
		if doc.IsChoice(t) {
			one := uint64(1)
			object.MinProperties, object.MaxProperties = &one, &one
			forms = append(forms, &Schema{Type: "string", Enum: bareWords(t)})
		} else if object.Required == nil {
			forms = append(forms, Of("null"))
		}
		return Either(forms...)
	})
}

// bareWords lists those keys of a choice that need no value.
func bareWords(choice reflect.Type) (words []any) {
	needed := func(f doc.Field) bool { return f.Is("required") || f.Is("rest") }
	for _, f := range doc.FieldsOf(choice) {
		t := f.Type
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() == reflect.Struct && !slices.ContainsFunc(doc.FieldsOf(t), needed) {
			words = append(words, f.Key)
		}
	}
	return words
}

// fill adds a definition's keys to an object, and returns its short forms. The definition may read the rest of another's.
func (g *Generator) fill(object *Schema, t reflect.Type, restOf string) (short []*Schema) {
	for _, f := range doc.FieldsOf(t) {
		if rest, ok := g.Rests[f.Tag.Get("is")]; ok {
			for _, each := range rest {
				g.fill(object, each, f.Tag.Get("is"))
			}
			continue
		}
		if f.Is("rest") {
			object.AdditionalProperties = g.Kind("expression")
			continue
		}
		// In draft 7 a reference hides what is beside it, so it goes within.
		key := &Schema{AllOf: []*Schema{g.value(f.Type, f.Tag)}}
		g.annotate(key, t, f)
		if restOf != "" {
			key.Extras[From] = restOf
		}
		for _, spelling := range doc.Spellings(f.Key) {
			object.Properties.Set(spelling, key)
		}
		if f.Is("required") {
			object.Required = append(object.Required, f.Key)
		}
		if f.Is("short") {
			short = append(short, &Schema{AllOf: key.AllOf, Not: Of("object")})
		}
	}
	return short
}

func (g *Generator) value(t reflect.Type, tag reflect.StructTag) *Schema {
	switch t {
	case reflect.TypeFor[*doc.Node]():
		return g.Kind(tag.Get("is"))
	case reflect.TypeFor[geom.Vec3]():
		return g.value(reflect.TypeFor[[3]float64](), tag)
	case reflect.TypeFor[doc.Seconds]():
		const pattern = `^\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *(s|ms)?$`
		return Either(&Schema{Type: "number", Minimum: "0"}, &Schema{Type: "string", Pattern: pattern})
	}
	if of, ok := doc.NamedOf(t); ok {
		return Map(g.value(of, tag))
	}
	switch t.Kind() {
	case reflect.Pointer:
		return g.value(t.Elem(), tag)
	case reflect.Struct:
		return g.For(t)
	case reflect.Slice:
		return OneOrList(g.value(t.Elem(), tag))
	case reflect.Array:
		list, n := List(g.value(t.Elem(), tag)), uint64(t.Len())
		list.MinItems, list.MaxItems = &n, &n
		return list
	case reflect.String:
		return Of("string")
	case reflect.Bool:
		return Of("boolean")
	}
	limit := func(name string) json.Number { return json.Number(tag.Get(name)) }
	number := &Schema{Type: "integer", Minimum: limit("min"), ExclusiveMinimum: limit("above"), Maximum: limit("max")}
	if t.Kind() == reflect.Float64 {
		number.Type = "number"
	}
	return number
}
