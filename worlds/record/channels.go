package record

import (
	"image/color"
	"math"
	"math/bits"
	"slices"
	"unsafe"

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

	// Steps of a flattened turn, which put a point within a millimetre at 0.6 m from the centre, and at 9 m.
	coarseTurn = 1.0 / (1 << 11)
	fineTurn   = 1.0 / (1 << 15)
)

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
	entities [skins][]channel
	skins    []track.Channel[vertex]
	pellets  []track.Channel[float32]
	acts     [kinds - blends]actPart
}

func newLayout(tickRate float64, assets catalogue) layout {
	id := track.Bits("id", 0, func(e *entity) *uint64 { return &e.ID })
	id.Key = true
	strides := track.Bits("strides", 0, func(e *entity) *uint64 { return &e.Stride.Count })
	strides.Smooth = true
	// These are what narrow stamps.
	seldom := track.Seldom(
		id,
		track.Bits("id.high", 1, func(e *entity) *uint64 { return &e.ID }),
		track.Whole("index", func(e *entity) *uint32 { return &e.Index }),
		track.Real("radius", millimetre/16, func(e *entity) *float64 { return &e.Radius }),
		asset("ramp", assets, func(e *entity) **worlds.Ramp { return &e.Ramp }),
		asset("character", assets, func(e *entity) **character.Character { return &e.Character }),
		track.Real("scale", millimetre/4, func(e *entity) *float32 { return &e.Stride.Scale }),
	)
	common := func(turn float64, more ...channel) []channel {
		return slices.Concat(seldom, []channel{
			track.Whole("state", func(e *entity) *int32 { return &e.State }),
			track.Rated("x", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.X }, func(e *entity) *float64 { return &e.Velocity.X }),
			track.Rated("y", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.Y }, func(e *entity) *float64 { return &e.Velocity.Y }),
			track.Rated("z", millimetre, tickRate, func(e *entity) *float64 { return &e.Position.Z }, func(e *entity) *float64 { return &e.Velocity.Z }),
			track.Smooth("turn.x", turn, func(e *entity) *float64 { return &e.Orientation.X }),
			track.Smooth("turn.y", turn, func(e *entity) *float64 { return &e.Orientation.Y }),
			track.Smooth("turn.z", turn, func(e *entity) *float64 { return &e.Orientation.Z }),
			track.Bits("color", 0, func(e *entity) *color.RGBA { return &e.Color }),
			track.Real("level", shade, func(e *entity) *float32 { return &e.Level }),
		}, more)
	}
	return layout{
		entities: [...][]channel{
			people: common(coarseTurn,
				track.Real("pace.root", 1.0/256, func(e *entity) *float32 { return &e.Stride.Pace }),
				strides),
			bodies: common(fineTurn,
				asset("model", assets, func(e *entity) **worlds.Model { return &e.Model }),
				track.Flag("marked", func(e *entity) *bool { return &e.Marked })),
			others: common(coarseTurn/4,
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

// strideShift leaves 512 steps in a stride.
const strideShift = 23

// narrow puts entities into the form that the channels hold, and returns a checksum of what seldom changes.
func narrow(batch []entity) (stamp uint64) {
	mix := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db) // as in wyhash
		return high ^ low
	}
	for i := range batch {
		e := &batch[i]
		e.Orientation = flatten(e.Orientation)
		e.Stride.Count >>= strideShift
		e.Stride.Pace = float32(math.Sqrt(float64(e.Stride.Pace))) // since a pose changes fastest as it nears 0
		who := mix(e.ID, uint64(e.Index)<<32|uint64(math.Float32bits(e.Stride.Scale)))
		assets := mix(uint64(uintptr(unsafe.Pointer(e.Character))), uint64(uintptr(unsafe.Pointer(e.Ramp))))
		stamp = mix(stamp+who, assets+math.Float64bits(e.Radius))
	}
	return stamp
}

// widen undoes narrow.
func widen(e *entity) {
	e.Orientation, e.Stride.Count = unflatten(e.Orientation), uint64(int32(e.Stride.Count))<<strideShift
	e.Stride.Pace *= e.Stride.Pace
}

// flatten returns a turn as the three numbers of its stereographic projection, which are equally fine for every turn.
func flatten(q geom.Quat) geom.Quat {
	scale := 1 / (q.W + 1)
	if q.W < 0 {
		scale = 1 / (q.W - 1)
	}
	return geom.Quat{X: q.X * scale, Y: q.Y * scale, Z: q.Z * scale}
}

func unflatten(p geom.Quat) geom.Quat {
	v := geom.Vec3{X: p.X, Y: p.Y, Z: p.Z}
	scale := 2 / (1 + v.Dot(v))
	return geom.Quat{X: v.X * scale, Y: v.Y * scale, Z: v.Z * scale, W: scale - 1}
}
