// Package backstage declares what package worlds does for the viewer, the recorder and the exports, and
// not for games. Package worlds imports it, and sets its functions as the program starts.
package backstage

import (
	"iter"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/drape"
)

var (
	// Of returns the workings of a *worlds.World.
	Of func(world any) World
	// Draped returns all that went into a *worlds.Drape.
	Draped func(of any) *drape.Drape
	// Schemas returns the JSON Schemas of scene files and behaviour files, with which editors complete keys.
	Schemas func() (ofScene, ofBehaviour []byte, err error)
)

// World is the methods that are not promised. Each has its comment in package worlds. It is also a [Scanner].
type World interface {
	Field(expression string) (Field, error)
	Explain(ecs.Entity) Explanation
	Diagram(group string) (fsm.Diagram, bool)
	Overlay(strokes []Stroke, of Overlay) []Stroke
	Walkable() *geom.Mesh
	Profile(spent map[string]time.Duration)
	Inspect(ecs.Entity) iter.Seq2[string, any]
	Resources() iter.Seq2[string, any]
}

// Field reads an expression of any type, most often just a name, for any entity that it applies to.
type Field interface {
	// Columns names its parts: itself, or NAME.x, NAME.y and so on.
	Columns() []string
	// Append appends one of its columns for an entity as text, or nothing if it does not
	// apply. A number reads back exactly, true is 1, and an entity is its ID, or -1.
	Append(text []byte, e ecs.Entity, column int) []byte
	// Number returns it for an entity, if it applies and is a number or a truth; or its length, if it is a vector.
	Number(ecs.Entity) (float64, bool)
}
