package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

// never is a substep that does not come.
const never = -1

// forecast says that a particle will have moved by from + pace·time. Time counts substeps.
type forecast struct{ from, pace f32.Vec }

// grain is what has pushed a particle within a tick.
type grain struct {
	prop    f32.Vec    // the normal of something immovable that it lies on,
	propped float32    // and when it last did so
	pushed  [2]float32 // when it was last nudged, and jostled
}

// Kinds of push.
const (
	nudged  = iota // by anything, since it was kept out of the scenery
	jostled        // by something that can itself be moved
)

func (f *forecast) at(time float32) f32.Vec { return f.from.Plus(f.pace, time) }

// outlook is where a patch is forecast to be.
type outlook struct {
	strayed bool // one of its particles needs a new forecast
	shaken  bool // one has had that in this tick
	stale   bool // its outlook and its lists are out of date

	origin      geom.Vec3
	first, last box     // from the origin, at the start and end of the spell, with its thickness and leeway
	axis        f32.Vec // about which its pieces' normals, or its segments' directions, lie
	spread      float32 // as the longest chord from that

	near     []*patch
	enclosed bool
	ball     model.Ball // round all of it
	ridges   []piece    // the edges that stand out
	creases  []int32    // the numbers of those that are folded past a right angle

	balls, edgeBalls, ridgeBalls []model.Block // round its pieces, its edges and its ridges
}

func square(v f32.Vec) float32 { return v.Dot(v) }

// check notes whether any of a patch's particles has left its forecast.
func (s *System) check(_ *worker, p *patch) {
	moved, forecasts, time, limit := s.motes.Moved, s.forecasts, s.now+1, p.leeway*p.leeway
	p.strayed = false
	for _, slot := range p.points {
		if square(moved[slot].Sub(forecasts[slot].at(time))) > limit {
			p.strayed = true
			return
		}
	}
}

// renew gives new forecasts to a patch's strays and to those that soon will be, or to all.
func (s *System) renew(p *patch, all bool) {
	m, room := s.motes, p.leeway*p.leeway
	for _, slot := range p.points {
		f := &s.forecasts[slot]
		strays := square(m.Moved[slot].Sub(f.at(s.now+1))) > room/8
		if !strays && !all {
			continue
		}
		// Under a load, its constraints push it the same way in every substep, only for a contact to undo that.
		last := m.Before[slot].Sub(s.earlier[slot].Vec)
		if f.pace = m.Step(slot); square(f.pace.Sub(last)) < room/2 {
			f.pace = last
		}
		if f.from = m.Before[slot].Minus(f.pace, s.now); !strays {
			continue
		}
		for _, piece := range p.piecesAt(slot) {
			q := &p.patches[p.homes[piece]]
			q.stale, q.shaken = true, true
		}
	}
	p.stale = true
}

// path returns a particle's forecast, from an origin.
func (s *System) path(slot int32, origin geom.Vec3) (from, pace f32.Vec) {
	f := &s.forecasts[slot]
	return f32.Narrow(s.motes.Start[slot].Sub(origin)).Add(f.from), f.pace
}

// measure brings a patch's outlook up to date.
func (s *System) measure(_ *worker, p *patch) {
	p.origin, p.enclosed = s.motes.Start[p.slots[0]], false
	p.first, p.last = s.boxesOf(p.slots, p.origin, p.leeway)
	s.measureSpread(p)
}

// boxesOf returns boxes round some particles at the start and end of the spell, from an origin.
func (s *System) boxesOf(slots []int32, origin geom.Vec3, leeway float32) (first, last box) {
	var radius float32
	for i, slot := range slots {
		zero, pace := s.path(slot, origin)
		from, to := zero.Plus(pace, s.start), zero.Plus(pace, s.end)
		if i == 0 {
			first, last = box{from, from}, box{to, to}
		}
		first.add(from)
		last.add(to)
		radius = f32.Greater(radius, s.motes.Radius[slot])
	}
	return first.grown(radius + leeway), last.grown(radius + leeway)
}

func (s *System) measureSpread(p *patch) {
	var room [2 * facesPerPatch]f32.Vec
	var sum f32.Vec
	ways := room[:0]
	for i := range p.pieces {
		slots := &p.pieces[i].slots
		a, paceA := s.path(slots[0], p.origin)
		b, paceB := s.path(slots[1], p.origin)
		c, paceC := s.path(slots[2], p.origin)
		b, c, paceB, paceC = b.Sub(a), c.Sub(a), paceB.Sub(paceA), paceC.Sub(paceA)
		for _, time := range [...]float32{s.now, s.end} {
			way := b.Plus(paceB, time)
			if p.pieces[i].corners == 3 {
				way = way.Cross(c.Plus(paceC, time))
			}
			ways, sum = append(ways, way), sum.Add(way)
		}
	}
	// The least cosine is found by its signed square, which needs no roots.
	const tiny = 1e-36
	least := float32(1)
	p.axis = f32.Narrow(sum.Wide().Unit())
	for _, way := range ways {
		along := way.Dot(p.axis)
		least = f32.Lesser(along*f32.Abs(along)/(square(way)+tiny), least)
	}
	cosine := f32.Sqrt(f32.Abs(least))
	if least < 0 {
		cosine = -cosine
	}
	p.spread = f32.Sqrt(2 * (1 - cosine))
}
