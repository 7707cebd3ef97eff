package state

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/store"
)

// Workings is what the entities' store does for the engine alone.
type Workings = store.Workings[ecs.World, ecs.Table, ecs.Query, ecs.Entity, ecs.ID]

// WorkingsOf returns a store's.
func WorkingsOf(w *ecs.World) Workings { return store.Open(w).(Workings) }

// newHandles makes the components that games read.
func newHandles(w *ecs.World) components.Handles {
	return components.Handles{
		Identity:    ecs.Register[components.Identity](w, "identity"),
		Position:    ecs.Register[geom.Vec3](w, "position"),
		Velocity:    ecs.Register[geom.Vec3](w, "velocity"),
		Orientation: ecs.Register[geom.Quat](w, "orientation"),
		Agent:       ecs.Register[components.Agent](w, "agent"),
		Behaviour:   ecs.Register[components.Behaviour](w, "behaviour"),
		Walker:      ecs.Register[components.Walker](w, "walker"),
		Hop:         ecs.Register[components.Hop](w, "hop"),
		Ball:        ecs.Register[components.Ball](w, "ball"),
		Sand:        ecs.Register[components.Sand](w, "sand"),
		Body:        ecs.Register[components.Body](w, "body"),
		Spin:        ecs.Register[geom.Vec3](w, "spin"),
	}
}
