package worlds

import (
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/action"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/schema"
	"github.com/jostle/jostle/systems/steer"
)

func schemas() (ofScene, ofBehaviour []byte, err error) {
	if ofScene, err = schemaOf[sceneFile]("Jostle scene"); err == nil {
		ofBehaviour, err = schemaOf[fsm.File]("Jostle behaviour")
	}
	return ofScene, ofBehaviour, err
}

// anySettings is the keys that a state may have, for each kind of entity. Where kinds share a key, the last describes it.
var anySettings = []reflect.Type{
	reflect.TypeFor[lawSettings](), reflect.TypeFor[softSettings](), reflect.TypeFor[bodySettings](), reflect.TypeFor[sandSettings](),
	reflect.TypeFor[ballSettings](), reflect.TypeFor[walkerSettings](), reflect.TypeFor[agentSettings](),
}

func schemaOf[File any](title string) ([]byte, error) {
	g := schema.New()
	name, ref := schema.Of("string"), schema.Ref
	g.Kinds = map[string]func() *jsonschema.Schema{
		"name":  func() *jsonschema.Schema { return name },
		"shape": func() *jsonschema.Schema { return schema.Either(name, g.For(reflect.TypeFor[scene.Shape]())) },
		"expression": func() *jsonschema.Schema {
			return schema.Either(schema.Of("number"), schema.Of("boolean"), schema.Of("null"), schema.List(ref("expression")), g.Kind("shape"))
		},
		"colour": func() *jsonschema.Schema { return schema.Either(name, schema.List(g.Kind("expression"))) },
		"tint": func() *jsonschema.Schema {
			return schema.Either(g.Kind("colour"), g.For(reflect.TypeFor[scene.Ramp]()))
		},
		"leg": func() *jsonschema.Schema { return schema.Either(name, schema.List(name)) },
		"clips": func() *jsonschema.Schema {
			return schema.Either(name, schema.List(name), schema.Map(g.Kind("expression")))
		},
		"clip":        func() *jsonschema.Schema { return schema.Either(g.For(reflect.TypeFor[clipFile]()), g.Kind("clips")) },
		"points":      func() *jsonschema.Schema { return schema.Either(name, schema.List(g.Kind("expression"))) },
		"assignments": func() *jsonschema.Schema { return schema.Map(jsonschema.TrueSchema) },
		"destination": func() *jsonschema.Schema { return schema.Either(name, schema.Map(g.Kind("expression"))) },
		"reactions":   func() *jsonschema.Schema { return schema.Map(schema.OneOrList(g.Kind("action"))) },
		"behaviour":   func() *jsonschema.Schema { return schema.Either(name, g.For(reflect.TypeFor[fsm.File]())) },
		"steering":    func() *jsonschema.Schema { return g.For(reflect.TypeFor[steer.Entry]()) },
		"action":      func() *jsonschema.Schema { return g.For(reflect.TypeFor[action.Definition]()) },
	}
	g.Rests = map[string][]reflect.Type{"settings": anySettings, "cue actions": {reflect.TypeFor[action.Definition]()}}
	return json.MarshalIndent(g.Root(reflect.TypeFor[File](), title), "", "  ")
}
