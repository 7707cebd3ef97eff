package backstage

import "github.com/jostle/jostle/ecs"

// Scanner gives a world's frame in batches. Its parameters are the types of those names in package worlds.
type Scanner[Frame, Entity, Forms any] interface {
	Scan(visit func(*Batch[Entity, Forms])) Frame
}

// Batch is some entities of one group that lie together. It holds mostly the same ones from tick to tick.
type Batch[Entity, Forms any] struct {
	Entities []Entity // which the visitor may overwrite, and must not keep
	Forms    Forms

	Group  int
	Table  *ecs.Table
	Row    int // of the first
	First  int // how many entities come before it
	Worker int // less than the number of threads; no two calls at once have the same
}
