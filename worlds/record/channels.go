package record

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/worlds"
)

// A track is sheets of rows, each of one of these kinds. The file states each kind's channels by
// name, so they may be added to, reordered or made finer, but a name never changes its meaning.
const (
	people  = iota // entities
	bodies         // entities
	others         // entities
	skins          // the vertices of one entity
	pellets        // the faces of one surface
	blends         // these four are the agents of the last sheet of people
	footings
	gazes
	ragdolls
	kinds
)

func kindOf(look worlds.Look) int {
	switch look {
	case worlds.LookPerson:
		return people
	case worlds.LookBody:
		return bodies
	}
	return others
}

const (
	millimetre = 1.0 / 1024 // so that a point is within 0.85 mm
	shade      = 1.0 / 256
	paceStep   = 1.0 / 256 // of its root

	// Steps of a flattened turn, which put a point within a millimetre at 0.6 m from the centre, and at 9 m.
	coarseTurn = 1.0 / (1 << 11)
	fineTurn   = 1.0 / (1 << 15)
)

// turnSteps is by kind of entity.
var turnSteps = [skins]float64{people: coarseTurn, bodies: fineTurn, others: coarseTurn / 4}

type (
	entity  = worlds.Entity
	channel = track.Channel[entity]
)

// vertex is a row of a skin.
type vertex struct {
	at    geom.Vec3
	depth float32
}

// layout is the channels of every kind.
type layout struct {
	motion   *motion // from which some of those of entities are given
	entities [skins][]channel
	bare     []channel // those of people, for a batch that has no colours
	skins    []track.Channel[vertex]
	pellets  []track.Channel[float32]
	acts     [kinds - blends]actPart
}

func newLayout(tickRate float64, assets catalogue) layout {
	m := new(motion)
	id := track.Bits("id", 0, func(e *entity) *uint64 { return &e.ID })
	id.Key = true
	strides := track.Bits("strides", 0, func(e *entity) *uint64 { return &e.Stride.Count }).Given(m.strides[:])
	strides.Smooth = true
	pace := track.Real("pace.root", paceStep, func(e *entity) *float32 { return &e.Stride.Pace }).Given(m.pace[:])
	// These are what a stamp covers.
	seldom := track.Seldom(
		id,
		track.Bits("id.high", 1, func(e *entity) *uint64 { return &e.ID }),
		track.Whole("index", func(e *entity) *uint32 { return &e.Index }),
		track.Real("radius", millimetre/16, func(e *entity) *float64 { return &e.Radius }),
		asset("ramp", assets, func(e *entity) **worlds.Ramp { return &e.Ramp }),
		asset("character", assets, func(e *entity) **character.Character { return &e.Character }),
		track.Real("scale", millimetre/4, func(e *entity) *float32 { return &e.Stride.Scale }),
	)
	colours := []channel{
		track.Bits("color", 0, func(e *entity) *color.RGBA { return &e.Color }),
		track.Real("level", shade, func(e *entity) *float32 { return &e.Level }),
	}
	common := func(kind int, colours []channel, more ...channel) []channel {
		turn := turnSteps[kind]
		return slices.Concat(seldom, []channel{
			track.Whole("state", func(e *entity) *int32 { return &e.State }).Given(m.state[:]),
			track.Rated("x", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.X }, func(e *entity) *float64 { return &e.Velocity.X }).Given(m.x[:]),
			track.Rated("y", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.Y }, func(e *entity) *float64 { return &e.Velocity.Y }).Given(m.y[:]),
			track.Rated("z", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.Z }, func(e *entity) *float64 { return &e.Velocity.Z }).Given(m.z[:]),
			track.Smooth("turn.x", turn, func(e *entity) *float64 { return &e.Orientation.X }).Given(m.turnX[:]),
			track.Smooth("turn.y", turn, func(e *entity) *float64 { return &e.Orientation.Y }).Given(m.turnY[:]),
			track.Smooth("turn.z", turn, func(e *entity) *float64 { return &e.Orientation.Z }).Given(m.turnZ[:]),
		}, colours, more)
	}
	return layout{
		motion: m,
		bare:   common(people, track.Seldom(slices.Clone(colours)...), pace, strides),
		entities: [...][]channel{
			people: common(people, colours, pace, strides),
			bodies: common(bodies, colours,
				asset("model", assets, func(e *entity) **worlds.Model { return &e.Model }),
				track.Flag("marked", func(e *entity) *bool { return &e.Marked })),
			others: common(others, colours,
				track.Real("normal.x", millimetre, func(e *entity) *float64 { return &e.Normal.X }),
				track.Real("normal.y", millimetre, func(e *entity) *float64 { return &e.Normal.Y }),
				track.Real("normal.z", millimetre, func(e *entity) *float64 { return &e.Normal.Z }),
				track.Smooth("hop", shade, func(e *entity) *float32 { return &e.Hop })),
		},
		skins: []track.Channel[vertex]{
			track.Smooth("x", millimetre, func(v *vertex) *float64 { return &v.at.X }),
			track.Smooth("y", millimetre, func(v *vertex) *float64 { return &v.at.Y }),
			track.Smooth("z", millimetre, func(v *vertex) *float64 { return &v.at.Z }),
			track.Real("depth", millimetre, func(v *vertex) *float32 { return &v.depth }),
		},
		pellets: []track.Channel[float32]{track.Smooth("growth", shade, func(growth *float32) *float32 { return growth })},
		acts:    actParts(),
	}
}

func (l *layout) specs() (all [][]track.Spec) {
	for _, channels := range l.entities {
		all = append(all, track.Specs(channels))
	}
	all = append(all, track.Specs(l.skins), track.Specs(l.pellets))
	for _, part := range l.acts {
		all = append(all, part.specs())
	}
	return all
}
