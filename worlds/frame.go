package worlds

import (
	"image/color"
	"iter"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Frame is what can be seen of a world at one tick.
type Frame struct {
	Tick     int64
	Time     float64
	Groups   []Group
	Entities []Entity // in order of ID
	Scenery  []Scenery
	Surfaces []Surface
	Softs    []Soft
	Measures []Measure
	Forms
}

// View is what can be watched: a World, or a recording that is being played. Only those implement it, and it may gain methods.
type View interface {
	Tick() int64
	TickRate() float64
	Groups() []Group
	Frame() *Frame
	Events(only ...EventKind) iter.Seq[Event]
}

// Group is a count of a group's members.
type Group struct {
	Name    string
	Count   int
	Lost    int     // how many have found no way to their targets
	States  []State // by number
	Surface int     // the place in Frame.Surfaces of the one that they live on, or -1
}

// State is a count of the members in one state.
type State struct {
	Name  string
	Leaf  bool // it holds no others; only these have members
	Count int
}

// Entity is one entity in a frame.
type Entity struct {
	Handle       ecs.Entity // 0 in a recording
	ID           uint64
	Index        uint32 // its order in its group, as made
	Look         Look
	Group, State int32 // places in Frame.Groups and its States; State is -1 if it has no behaviour
	Position     geom.Vec3
	Velocity     geom.Vec3
	Orientation  geom.Quat
	Radius       float64
	Normal       geom.Vec3 // of the surface that a walker or ball is on
	Hop          float32   // how far a walker is through its hop, from 0 to 1; 0 while it waits
	Model        *Model    // of a body that is seen
	Marked       bool      // a preview has found that this fragment would break away

	// An agent has a character, which never changes, and a stride. Frame.Pose poses it.
	Character *Character
	Stride    Stride

	// Color is clear unless the scene gives one. Where the scene colours by a
	// number, Ramp says which, and Level runs along it from 0 to 1.
	Color color.RGBA
	Level float32
	Ramp  *Ramp
}

// Look is what an entity is drawn as. It is 0 for a chunk, of which the fragments are seen.
type Look uint8

// The looks: of an agent, the two kinds of walker, a ball, a sheet of sand, a body and a particle.
const (
	LookPerson Look = iota + 1
	LookPac
	LookGhost
	LookBall
	LookSand
	LookBody
	LookParticle // of a soft thing, which is drawn whole
)

// Ramp is a number that is shown as colour.
type Ramp struct {
	By        string
	Low, High float64
}

// Scenery is a shape of the terrain, or an obstacle that is switched on.
type Scenery struct {
	Name    string
	Mesh    *geom.Mesh // which is never changed
	Terrain bool
	Color   color.RGBA // clear unless the scene gives one

	// If it has keys, its mesh is scaled and then posed.
	Keyed bool
	Pose  geom.Pose
	Scale float64
}
