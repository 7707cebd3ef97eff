package backstage

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/store"
)

// Scanner gives a world's frame in batches, with its hash. Its parameters are the types of those names in package worlds.
type Scanner[Frame, Entity, Forms any] interface {
	Pool() *parallel.Pool
	Scan(visit func(*Batch[Entity, Forms])) (rest Frame, hash uint64, parts []store.Digest)
	Describe(*Batch[Entity, Forms])
}

// The most rows of a batch.
const (
	BatchRows = 128 // few enough entities to stay in the nearest cache
	BareRows  = 512 // which are seldom described, and are read faster in long runs
)

// Batch is some entities of one group that lie together. It holds mostly the same ones from tick to tick.
type Batch[Entity, Forms any] struct {
	Entities []Entity // good only after Describe, and not to be kept
	Forms    Forms

	Group  int
	Table  *ecs.Table
	Row    int // of the first
	Worker int // no two calls at once have the same

	// These are the world's own columns, or nil where it has none.
	Who          []components.Identity
	Positions    []geom.Vec3
	Orientations []geom.Quat
	Behaviours   []components.Behaviour
	Agents       []components.Agent
	Strides      []character.Stride

	// Bare says that they are agents of one Character, with no colour and posed by their strides alone. So the columns tell all.
	Bare      bool
	Character *character.Character
}
