package viewer

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/worlds"
)

// inspection is all that is known of the chosen entity.
type inspection struct {
	ID       uint64
	History  []entry
	Complete bool // its history has been read as far as this frame

	// If it is there at this frame, the track has these.
	Group, State       string
	Position, Velocity geom.Vec3
	Radius, Height     float64
	Partial            bool // it is a particle of something that is drawn whole
	Facts              []fact

	// And a whole world has these.
	Why        *backstage.Explanation
	Diagram    *fsm.Diagram
	Components []component
}

// telling is the names of expressions that no component shows plainly.
var telling = strings.Fields("arrived lost claimed stress stretch mass active asleep chunk partner")

type fact struct{ Name, Value string }

type component struct {
	Name   string
	Fields []fact
}

func inspect(h *history, at int64, frame *worlds.Frame, w *worlds.World) *inspection {
	in := &inspection{ID: h.id, History: h.about(at), Complete: h.frames > at}
	e := find(frame, h.id)
	if e == nil {
		return in
	}
	group := frame.Groups[e.Group]
	in.Group, in.Position, in.Velocity, in.Radius = group.Name, e.Position, e.Velocity, e.Radius
	in.Facts = []fact{{"position", text(e.Position)}, {"speed", text(e.Velocity.Len()) + " m/s"}, {"index", text(e.Index)}}
	if in.Partial = e.Look == worlds.LookParticle; e.State >= 0 {
		in.State = group.States[e.State].Name
	}
	if e.Character != nil {
		act := frame.Act(e)
		in.Height, in.Facts = e.Character.Figure.Height*float64(e.Stride.Scale), append(in.Facts, fact{"clip", e.Character.Playing(&act)})
	}
	if w != nil {
		if double := find(w.Frame(), h.id); double != nil {
			in.explain(w, double)
		}
	}
	return in
}

func (in *inspection) explain(w *worlds.World, e *worlds.Entity) {
	in.Why = new(backstage.Of(w).Explain(e.Handle))
	for i := range in.Why.Forces { // JSON has no infinity
		f := &in.Why.Forces[i]
		if f.Weight = geom.Clamp(f.Weight, -math.MaxFloat32, math.MaxFloat32); !f.Acceleration.Finite() {
			f.Acceleration = geom.Vec3{}
		}
	}
	for _, name := range telling {
		if field, err := backstage.Of(w).Field(name); err == nil {
			if x, applies := field.Number(e.Handle); applies {
				in.Facts = append(in.Facts, fact{name, text(x)})
			}
		}
	}
	if diagram, ok := backstage.Of(w).Diagram(in.Group); ok {
		in.Diagram = &diagram
	}
	for name, value := range backstage.Of(w).Inspect(e.Handle) {
		if v := reflect.ValueOf(value); v.Type().Size() > 0 && !strings.HasPrefix(name, "variable ") {
			in.Components = append(in.Components, component{name, fieldsOf(v)})
		}
	}
}

// fieldsOf returns a struct's fields, or any other value as one with no name.
func fieldsOf(v reflect.Value) (fields []fact) {
	if v.Kind() != reflect.Struct || isVector(v.Type()) {
		return []fact{{"", show(v)}}
	}
	for i := range v.NumField() {
		if name := v.Type().Field(i).Name; name != "_" {
			fields = append(fields, fact{name, show(v.Field(i))})
		}
	}
	return fields
}

func isVector(t reflect.Type) bool { return t.NumField() > 0 && t.Field(0).Name == "X" }

func text(value any) string { return show(reflect.ValueOf(value)) }

// show writes out any value that has no pointers.
func show(v reflect.Value) string {
	const mostItems = 8
	var parts []string
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		if x := v.Float(); math.Abs(x) >= 0.001 && math.Abs(x) < 1e9 {
			return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64)
		}
		return strconv.FormatFloat(v.Float()+0, 'g', 3, 64)
	case reflect.Array:
		for i := range min(v.Len(), mostItems) {
			parts = append(parts, show(v.Index(i)))
		}
		if v.Len() > mostItems {
			parts = append(parts, "…")
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for i := range v.NumField() {
			if parts = append(parts, show(v.Field(i))); !isVector(v.Type()) {
				parts[i] = v.Type().Field(i).Name + " " + parts[i]
			}
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return fmt.Sprint(v)
}
