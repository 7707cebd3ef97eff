package worlds_test

import (
	"encoding/json"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/worlds"
)

// jsonSchema is the part of draft 7 that the schemas use.
type jsonSchema struct {
	Ref                          string `json:"$ref"`
	Definitions, Properties      map[string]*jsonSchema
	AllOf, AnyOf                 []*jsonSchema
	Not, Items                   *jsonSchema
	AdditionalProperties         *jsonSchema
	Type, Pattern, Description   string
	Enum, Required               []string
	Minimum, Maximum             *float64
	ExclusiveMinimum             *float64
	MinItems, MaxItems           int
	MinProperties, MaxProperties int
}

func (s *jsonSchema) UnmarshalJSON(data []byte) error {
	type plain jsonSchema
	switch string(data) {
	case "true":
		return nil
	case "false":
		s.Not = new(jsonSchema)
		return nil
	}
	return json.Unmarshal(data, (*plain)(s))
}

func jsonTypeOf(n *doc.Node) string {
	_, number := n.Number()
	switch {
	case n.Kind != doc.Scalar:
		return map[doc.Kind]string{doc.Null: "null", doc.List: "array", doc.Map: "object"}[n.Kind]
	case number && !n.Quoted:
		return "number"
	case (n.Text == "true" || n.Text == "false") && !n.Quoted:
		return "boolean"
	}
	return "string"
}

// accepts reports whether a value follows a schema within the root.
func (root *jsonSchema) accepts(s *jsonSchema, n *doc.Node) bool {
	if s == nil {
		return true
	}
	if s.Ref != "" {
		defined := root.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")]
		return defined != nil && root.accepts(defined, n)
	}
	x, isNumber := n.Number()
	follows := func(s *jsonSchema) bool { return root.accepts(s, n) }
	switch {
	case s.Type != "" && strings.Replace(s.Type, "integer", "number", 1) != jsonTypeOf(n),
		s.Not != nil && follows(s.Not),
		s.AnyOf != nil && !slices.ContainsFunc(s.AnyOf, follows),
		slices.ContainsFunc(s.AllOf, func(s *jsonSchema) bool { return !follows(s) }),
		s.Enum != nil && !slices.Contains(s.Enum, n.Text),
		s.Pattern != "" && !regexp.MustCompile(s.Pattern).MatchString(n.Text),
		s.Minimum != nil && isNumber && x < *s.Minimum,
		s.Maximum != nil && x > *s.Maximum,
		s.ExclusiveMinimum != nil && x <= *s.ExclusiveMinimum,
		len(n.Items) < s.MinItems+s.MinProperties,
		s.MaxItems+s.MaxProperties > 0 && len(n.Items) > s.MaxItems+s.MaxProperties,
		slices.ContainsFunc(s.Required, func(key string) bool { return n.Get(key) == nil }):
		return false
	}
	return !slices.ContainsFunc(n.Items, func(item *doc.Node) bool { return !root.accepts(s.of(item), item) })
}

// of returns the schema of an item of a list or a map.
func (s *jsonSchema) of(item *doc.Node) *jsonSchema {
	if item.Parent.Kind == doc.List {
		return s.Items
	}
	if known := s.Properties[item.Key]; known != nil {
		return known
	}
	return s.AdditionalProperties
}

func (root *jsonSchema) acceptsText(text string) bool {
	return root.accepts(root, doc.Parse(new(diag.Report), "", []byte(text)))
}

func readSchemas(t *testing.T) (scene, behaviour *jsonSchema) {
	ofScene, ofBehaviour, err := backstage.Schemas()
	if err == nil {
		err = json.Unmarshal(ofScene, &scene)
	}
	if err == nil {
		err = json.Unmarshal(ofBehaviour, &behaviour)
	}
	if err != nil {
		t.Fatal(err)
	}
	return scene, behaviour
}

func TestSchemasAcceptTheBuiltInFiles(t *testing.T) {
	ofScene, ofBehaviour := readSchemas(t)
	if !ofScene.acceptsText(everyKey) || !ofBehaviour.acceptsText(fuzzedBehaviour) {
		t.Error("a file that uses every key is rejected")
	}
	for _, scene := range worlds.BuiltIns() {
		names, _ := fs.Glob(scene.Files, "*.yaml")
		for _, name := range names {
			text, _ := fs.ReadFile(scene.Files, name)
			isBehaviour := strings.Contains(name, ".fsm.")
			if ofBehaviour.acceptsText(string(text)) != isBehaviour || ofScene.acceptsText(string(text)) == isBehaviour {
				t.Errorf("%s of %s must follow its own schema, and not the other", name, scene.Name)
			}
		}
	}
}

func TestSchemasRejectSlips(t *testing.T) {
	ofScene, ofBehaviour := readSchemas(t)
	for schema, slips := range map[*jsonSchema][]string{
		ofScene: {
			"agent: {}", "tick_rate: 0", "duration: soon", "duration: -1", "gravity: [0, 1]", "shapes: {a: {bocks: [1, 1, 1]}}",
			"agents: {a: {behavior: {stats: {}}}}", "agents: {a: {steer: [seek]}}", "timeline: [{time: 1s, sned: a}]",
		},
		ofBehaviour: {
			"states: {a: {prefered_speed: 1}}", "states: {a: {states: {b: {final: 1}}}}", "transitions: [{from: a}]",
			"states: {a: {enter: [send]}}", "states: {a: {enter: [{send: a, within: 2}]}}", "react: {hit: [{sett: {a: 1}}]}",
		},
	} {
		for _, slip := range slips {
			if schema.acceptsText(slip) {
				t.Errorf("%s is accepted", slip)
			}
		}
	}
}

func TestEveryKeyOfTheSchemasHasHelp(t *testing.T) {
	ofScene, _ := readSchemas(t) // which takes in behaviours
	for name, definition := range ofScene.Definitions {
		for _, form := range definition.AnyOf {
			for key, property := range form.Properties {
				if property.Description == "" {
					t.Errorf("%s of %s has none", key, name)
				}
			}
		}
	}
}
