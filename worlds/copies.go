package worlds

import (
	"fmt"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// copiesKey is for a soft thing or a fractured body, whose solver sets room aside for each copy as the scene loads.
type copiesKey struct {
	MaxCopies int `key:"max_copies" min:"1" max:"1000000" otherwise:"those that the scene is sure to spawn, and up to 256 more if it may spawn others" help:"How many of a soft thing or a fractured body can ever be spawned."`
}

// The room that is kept for spawns which cannot be counted: so many copies, or else so many particles or fragments.
const spareCopies, spareMembers = 256, 1 << 16

// countCopies returns for how many copies of a thing, each of some members, to make room. Past a limit it reports that, and returns 0.
func (b *builder) countCopies(g *group, key copiesKey, members, limit int) int {
	limit = max(limit, 1)
	count, at := key.MaxCopies, g.def.At("max_copies").Pos
	if count == 0 {
		sure, more := b.foresee(g)
		if count, at = sure, g.def.At("spawn").Pos; more {
			count = max(sure, min(sure+max(min(spareCopies, spareMembers/members), 1), limit))
		}
	}
	if count > limit {
		b.report.Errorf(at, "there can be at most %d copies of %s, not %d", limit, g.Name, count)
		return 0
	}
	return max(count, 1)
}

// foresee returns how many of a group the scene is sure to spawn, and whether it may spawn more.
func (b *builder) foresee(g *group) (sure int, more bool) {
	add := func(spawn *doc.Node) {
		count, known := b.countOf(spawn, g)
		sure, more = sure+count, more || !known
	}
	add(g.def.Node.Get("spawn"))
	for _, cue := range b.file.Timeline {
		switch spawn := cue.Node.Get("spawn"); {
		case !spawns(spawn, g):
		case cue.Every != nil || cue.When != nil:
			more = true
		default:
			add(spawn)
		}
	}
	for _, behaviour := range b.allBehaviours() {
		more = more || anyWithin(behaviour, func(n *doc.Node) bool { return n.Key == "spawn" && spawns(n, g) })
	}
	return sure, more
}

// countOf returns how many the keys of a spawn ask for, if that is plain to see. With no keys it is one.
func (b *builder) countOf(spawn *doc.Node, g *group) (count int, known bool) {
	number := func(n *doc.Node) int {
		x, _ := n.Number()
		return int(min(max(x, 0), state.MaxEntities))
	}
	switch written, points, ranks := spawn.Get("count"), spawn.Get("points"), spawn.Get("formation").Each(); {
	case written != nil:
		_, known = written.Number()
		return number(written), known
	case spawn.Get("rate") != nil:
		return 0, false
	case len(ranks) == 2:
		return number(ranks[0]) * number(ranks[1]), true
	case points == nil:
		return 1, true
	default:
		if b.readTable(points, g.Group); b.actions.Tables[points] != nil {
			return len(b.actions.Tables[points].Positions), true
		}
		return len(points.Items), true
	}
}

// spawns reports whether the keys of a spawn action, which may be nil, name a group.
func spawns(action *doc.Node, g *group) bool {
	if named := action.Get("group"); named != nil {
		action = named
	}
	return action != nil && action.Text == g.Name
}

func anyWithin(n *doc.Node, holds func(*doc.Node) bool) bool {
	for _, item := range n.Items {
		if holds(item) || anyWithin(item, holds) {
			return true
		}
	}
	return false
}

// allBehaviours returns those of all the scene's groups, whether or not they have been declared yet.
func (b *builder) allBehaviours() []*doc.Node {
	if b.behaviours != nil {
		return b.behaviours
	}
	b.behaviours = []*doc.Node{}
	var read func(group *doc.Node)
	read = func(group *doc.Node) {
		if n := group.Get("behaviour"); n != nil && n.Kind != doc.Null {
			if n = b.behaviour(n); n != nil {
				b.behaviours = append(b.behaviours, n)
			}
		}
		for _, inner := range [...]string{"membrane", "stretch", "bend"} {
			if n := group.Get(inner); n != nil {
				read(n)
			}
		}
	}
	for _, section := range [...]string{"agents", "walkers", "sand", "balls", "bodies", "soft", "constraints"} {
		for _, name := range b.file.Node.Get(section).Keys() {
			read(b.file.Node.Get(section).Get(name))
		}
	}
	return b.behaviours
}

// sameRoom returns why a world cannot take over from another of the same scene, whose behaviours were different, or nil.
func (w *World) sameRoom(old *World) error {
	for i, kind := range w.view.population.Kinds {
		if was := old.view.population.Kinds[i].Assembly; was != nil && was.Most != kind.Assembly.Most {
			return fmt.Errorf(`this changes the room that %s needs from %d copies to %d; give it "max_copies", and load the scene again`,
				w.groups[i].Name, was.Most, kind.Assembly.Most)
		}
	}
	return nil
}
