package record

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/worlds"
)

const (
	present = "there"
	absent  = "missing"
)

// compareWorlds returns the first field that differs: of the entity of least ID, or else of the resources.
func compareWorlds(a, b *worlds.World) *Difference {
	storeA, storeB := backstage.Of(a), backstage.Of(b)
	d := compareEntities(a.Frame(), b.Frame(), func(ea, eb *entity) *Difference {
		return compareNamed(storeA.Inspect(ea.Handle), storeB.Inspect(eb.Handle))
	})
	if d != nil {
		return d
	}
	return compareNamed(storeA.Resources(), storeB.Resources())
}

// compareFrames returns the first thing that can be seen to differ.
func compareFrames(a, b *worlds.Frame) *Difference {
	seen := func(f *worlds.Frame, e *entity) iter.Seq2[string, any] {
		group, state := f.Groups[e.Group], "none"
		if e.State >= 0 {
			state = group.States[e.State].Name
		}
		return func(yield func(string, any) bool) {
			_ = yield("group", group.Name) && yield("state", state) &&
				yield("position", e.Position) && yield("orientation", e.Orientation) && yield("radius", e.Radius)
		}
	}
	return compareEntities(a, b, func(ea, eb *entity) *Difference { return compareNamed(seen(a, ea), seen(b, eb)) })
}

func compareEntities(a, b *worlds.Frame, compare func(a, b *entity) *Difference) *Difference {
	of := func(f *worlds.Frame, e *entity, d *Difference) *Difference {
		d.Group, d.ID = f.Groups[e.Group].Name, e.ID
		return d
	}
	for i := range max(len(a.Entities), len(b.Entities)) {
		switch {
		case i == len(b.Entities) || i < len(a.Entities) && a.Entities[i].ID < b.Entities[i].ID:
			return of(a, &a.Entities[i], &Difference{Field: "the entity", A: present, B: absent})
		case i == len(a.Entities) || a.Entities[i].ID > b.Entities[i].ID:
			return of(b, &b.Entities[i], &Difference{Field: "the entity", A: absent, B: present})
		}
		if d := compare(&a.Entities[i], &b.Entities[i]); d != nil {
			return of(a, &a.Entities[i], d)
		}
	}
	return nil
}

type named struct {
	name  string
	value any
}

func compareNamed(a, b iter.Seq2[string, any]) *Difference {
	var rest []named
	for name, value := range b {
		rest = append(rest, named{name, value})
	}
	for name, value := range a {
		i := slices.IndexFunc(rest, func(n named) bool { return n.name == name && reflect.TypeOf(n.value) == reflect.TypeOf(value) })
		if i < 0 {
			return &Difference{Field: name, A: present, B: absent}
		}
		if d := compareValues(reflect.ValueOf(value), reflect.ValueOf(rest[i].value)); d != nil {
			d.Field = name + d.Field
			return d
		}
		rest = slices.Delete(rest, i, i+1)
	}
	if len(rest) > 0 {
		return &Difference{Field: rest[0].name, A: absent, B: present}
	}
	return nil
}

// compareValues returns the first number that differs in two values of one type, with the path to it.
func compareValues(a, b reflect.Value) *Difference {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if d := compareValues(a.Field(i), b.Field(i)); d != nil {
				d.Field = "." + a.Type().Field(i).Name + d.Field
				return d
			}
		}
	case reflect.Array, reflect.Slice:
		if a.Len() != b.Len() {
			return &Difference{A: fmt.Sprint(a.Len(), " long"), B: fmt.Sprint(b.Len(), " long")}
		}
		for i := range a.Len() {
			if d := compareValues(a.Index(i), b.Index(i)); d != nil {
				if a.Len() > 1 {
					d.Field = fmt.Sprintf("[%d]%s", i, d.Field)
				}
				return d
			}
		}
	default:
		// As text, a NaN equals itself, and the two zeros differ, as they do to a hash.
		if !a.Equal(b) || a.CanFloat() && a.Float() == 0 {
			if textA, textB := fmt.Sprint(a), fmt.Sprint(b); textA != textB {
				return &Difference{A: textA, B: textB}
			}
		}
	}
	return nil
}
