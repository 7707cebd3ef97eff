package activate

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/state"
)

const partSize parallel.Grain = 2048

// Break activates the fragments whose time has come: by parting from a partner, by a blow, or by request.
func (s *System) Break() {
	w := s.world
	for _, r := range s.ruins {
		if !r.FragmentGroup.Enabled || r.FragmentGroup.Made == 0 {
			continue
		}
		if slices.Contains(r.moved, true) {
			w.Pool.Run(partSize.Parts(len(r.pairs())), r.measure)
			r.breakPairs()
		}
		r.takeHits()
		r.review()
		r.reweigh()
	}
}

// pairs returns the part of paired that has been made.
func (r *ruin) pairs() []int32 {
	return r.paired[:len(r.paired)/r.Copies*(int(r.FragmentGroup.Made)/(len(r.Fragments)/r.Copies))]
}

func (r *ruin) measurePart(_, part int) {
	for place, end := partSize.Span(part, len(r.pairs())); place < end; place++ {
		i := r.paired[place]
		seat, f := &r.seats[i], &r.fragments[i]
		pending := f.Status < marked || r.fragments[seat.partner].Status < marked
		r.parted[place] = pending && r.anchored(seat) && r.carriedAt(i).Sub(r.carriedAt(seat.partner)).Len() > seat.apart+f.Threshold
	}
}

// anchored reports whether a fragment's chunk and its partner's are both left. One that has been removed
// is nowhere, so nothing parts from it.
func (r *ruin) anchored(s *seat) bool {
	return r.chunks[s.chunk].Entity != 0 && r.chunks[r.seats[s.partner].chunk].Entity != 0
}

// breakPairs frees each by its own partner first, so that one which is also another's starts with its own pair's velocity.
func (r *ruin) breakPairs() {
	for _, own := range [...]bool{true, false} {
		for place, i := range r.pairs() {
			if !r.parted[place] {
				continue
			}
			partner := r.seats[i].partner
			velocity := r.carriedVelocity(i).Lerp(r.carriedVelocity(partner), 0.5)
			if own {
				r.free(i, velocity)
			} else {
				r.free(partner, velocity)
			}
		}
	}
}

// takeHits passes the blows on chunks to the fragments that took them.
func (r *ruin) takeHits() {
	w := r.world
	for _, hit := range w.Hits {
		who := w.Identity.Get(w.World, hit.Body)
		if who == nil || who.Group != r.ChunkGroup.Number {
			continue
		}
		i := r.Chunks[who.Index].Owners[hit.Part]
		if impact := w.Impact.Get(w.World, r.fragments[i].Entity); impact != nil {
			*impact = max(*impact, hit.Impulse)
		}
		if hit.Impulse > r.fragments[i].Impulse {
			r.free(i, r.carriedVelocity(i))
		}
	}
}

// review frees those that have asked, and drops from their chunks those that have been despawned.
func (r *ruin) review() {
	if r.tally.Wanted == 0 && r.tally.Living == int64(r.FragmentGroup.Len()) {
		return
	}
	for i := range int32(r.FragmentGroup.Made) {
		switch f := &r.fragments[i]; {
		case f.Status >= active:
		case !r.world.Alive(f.Entity):
			f.Status = removed
			r.detach(i)
		case f.Status == wanted:
			r.free(i, r.carriedVelocity(i))
		}
	}
	*r.tally = tally{Living: int64(r.FragmentGroup.Len())}
}

// free makes a fragment a body of its own, unless it is one already.
func (r *ruin) free(i int32, velocity geom.Vec3) {
	w, f := r.world, &r.fragments[i]
	if f.Status >= marked || !w.Alive(f.Entity) {
		return
	}
	if r.Rules.Preview {
		f.Status = marked
		return
	}
	f.Status = active
	r.detach(i)
	_ = w.Rigid.Add(w.World, f.Entity, state.Rigid{}) // it is alive
	t, row := w.Locate(f.Entity)
	w.Note(state.Happening{What: state.Activated}, t, row)
	*w.Velocity.At(t, row) = velocity.Scale(float64(f.VelocityScale))
	*w.Spin.At(t, row) = r.chunks[r.seats[i].chunk].Spin.Scale(float64(f.SpinScale))
}

func (r *ruin) detach(i int32) {
	c := r.seats[i].chunk
	owners := r.Chunks[c].Owners
	for part := int(r.Fragments[i].Part); part < len(owners) && owners[part] == i; part++ {
		r.gone[c][part] = true
	}
	r.lighter[c] = true
}

// reweigh gives each chunk that has lost fragments the mass of the rest. Its every point goes on as it was going.
func (r *ruin) reweigh() {
	w := r.world
	for i := range r.chunks {
		c, whole := &r.chunks[i], &r.Chunks[i]
		if !r.lighter[i] {
			continue
		}
		r.lighter[i] = false
		rest := mass.Sum{About: whole.Centre}
		for f := whole.First; f < whole.End; f++ {
			if r.fragments[f].Status < active {
				rest.Add(r.Fragments[f].Properties)
			}
		}
		w.Wake(c.Entity)
		t, row := w.Locate(c.Entity)
		switch left := rest.Total(); {
		case left.Volume > 0:
			at := c.Frame.Apply(left.Centre)
			w.Bulk.At(t, row).Properties = left
			*w.Position.At(t, row), *w.Velocity.At(t, row) = at, c.velocityAt(at)
		case w.Rigid.At(t, row).Motion == state.Dynamic:
			r.retire(c.Entity)
			c.Entity = 0
		default:
			w.Bulk.At(t, row).Volume = 0
		}
	}
}

// retire removes a chunk that has nothing left. One with keys stays, since its fragments' partners still measure from it.
func (r *ruin) retire(e ecs.Entity) {
	w := r.world
	t, row := w.Locate(e)
	w.Note(state.Happening{What: state.Despawned}, t, row)
	_ = w.Despawn(e) // it is alive
	w.Rearranged()
}
