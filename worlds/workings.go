package worlds

import (
	"iter"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/drape"
)

// workings has the methods that only Jostle's own tools may call.
type workings struct{ *World }

func init() {
	backstage.Of = func(w any) backstage.World { return workings{w.(*World)} }
	backstage.Draped = func(d any) *drape.Drape { return &d.(*Drape).draped }
	backstage.Schemas = schemas
}

// Inspect yields the name of each of an entity's components, with a copy of its value.
func (w workings) Inspect(e ecs.Entity) iter.Seq2[string, any] { return w.state.Inspect(e) }

// Resources yields the name of each resource, with a copy of its values as a slice.
func (w workings) Resources() iter.Seq2[string, any] { return w.state.Resources() }
