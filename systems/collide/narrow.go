package collide

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/prefetch"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

const pairsPerPart parallel.Grain = 16 // few, since one pair of compounds can cost as much as hundreds

// A pair keeps its manifolds until it has drifted this far.
const (
	maxDrift      = 4e-3 // m
	maxDriftShare = 0.03 // of the smaller one's radius
)

// coreShare is the size of the ball that guards a body's centre, as a share of the largest that would fit.
const coreShare = 0.75

// touchingGap is the gap within which two bodies are of one island, in metres.
const touchingGap = 0.01

// narrow finds the manifolds of each candidate.
type narrow struct {
	workers   []worker
	found     [][]state.Manifold // by part
	pairs     []state.Pair       // these two change places with the world's
	manifolds []state.Manifold

	measurePart, touchPart func(worker, part int)
}

type worker struct {
	collider.Finder
	encounter collider.Encounter
	core      collider.Shape
	_         [128]byte // keeps the next one's cache lines apart
}

func (n *narrow) init(s *System) {
	n.workers, n.measurePart, n.touchPart = make([]worker, s.w.Pool.Workers()), s.bound, s.touchSome
}

func (s *System) touch() {
	w := s.w
	parts := pairsPerPart.Parts(len(s.candidates))
	for len(s.found) < parts {
		s.found = append(s.found, make([]state.Manifold, 0, pairsPerPart))
	}
	s.pairs, s.manifolds = reuse.Resized(s.pairs, len(s.candidates)), s.manifolds[:0]
	w.Pool.Run(parts, s.touchPart)
	for part, found := range s.found[:parts] {
		for i, end := pairsPerPart.Span(part, len(s.pairs)); i < end; i++ {
			s.pairs[i].First += int32(len(s.manifolds))
		}
		s.manifolds = append(s.manifolds, found...)
	}
	*w.Pairs, s.pairs = s.pairs, *w.Pairs
	*w.Manifolds, s.manifolds = s.manifolds, *w.Manifolds
}

func (s *System) touchSome(worker, part int) {
	candidates, pairs := parallel.Part(pairsPerPart, part, s.candidates), parallel.Part(pairsPerPart, part, s.pairs)
	// Each pair's past is three reads away, in no order. A step for all at once lets the waits overlap.
	var pasts [pairsPerPart]*state.Pair
	for i, c := range candidates {
		if number := s.previous.get(pairKey(c.a, c.b)); number != absent {
			pasts[i] = &(*s.w.Pairs)[number]
			prefetch.One(pasts[i])
		}
	}
	for _, was := range &pasts {
		if was != nil {
			prefetch.All(was.Of(*s.w.Manifolds))
		}
	}
	found := s.found[part][:0]
	for i := range candidates {
		found = s.touchOne(&s.workers[worker], &candidates[i], &pairs[i], pasts[i], found)
	}
	s.found[part] = found
}

// touchOne fills in a candidate's pair, and appends its manifolds. It may have had one in the last tick.
func (s *System) touchOne(k *worker, c *candidate, pair, was *state.Pair, found []state.Manifold) []state.Manifold {
	w := s.w
	a, b := &w.Solids[c.a], &w.Solids[c.b]
	toA, offset := a.Pose.Turn.Inverse(), b.Pose.At.Sub(a.Pose.At)
	moved := toA.Rotate(travel(b, w.Dt).Sub(travel(a, w.Dt)).Sub(a.Spin.Cross(offset).Add(offset.Scale(a.Growth)).Scale(w.Dt)))
	swung := swing(b, b.Spin.Sub(a.Spin).Len()*w.Dt)
	reach := margin + swung + s.leeway(c, moved)
	*pair = state.Pair{
		A: c.a, B: c.b, First: int32(len(found)), Pose: geom.Pose{At: toA.Rotate(offset), Turn: toA.Mul(b.Pose.Turn)},
		Travel: f32.Narrow(moved), Margin: float32(reach),
	}
	var old []state.Manifold
	kept := false
	k.encounter.Last = geom.Vec3{}
	if was != nil {
		old, pair.Axis, pair.PerMass = was.Of(*w.Manifolds), was.Axis, was.PerMass
		if kept = !a.Stirred && !b.Stirred && keep(pair, was, a, b); kept {
			found = append(found, old...)
			follow(found[pair.First:], was.Pose, pair.Pose)
		} else if len(old) > 0 && a.Shape.IsMesh() {
			p := &old[0].Points[0]
			k.encounter.Last = was.Pose.Apply(p.At.Wide()).Add(a.Centre).Sub(old[0].Normal.Wide().Scale(float64(p.Gap)))
		}
	}
	if !kept {
		k.encounter.Remote = 0
		if a.Role.Dynamic() && b.Role.Dynamic() {
			k.encounter.Remote = reach - margin - swung
		}
		k.encounter.Rocking = toA.Rotate(b.Spin.Scale(w.Dt))
		found = k.remake(found, pair, a, b)
		inherit(found[pair.First:], old)
	}
	pair.Count = int32(len(found)) - pair.First
	c.touching = touches(found[pair.First:], moved, touchingGap+swung)
	return found
}

// leeway returns how much further a pair must look, in case a blow to either drives them together.
// Scenery must be seen from any distance. Between bodies an overlap is soon mended,
// and to look as far would give each piece of flying rubble a contact with all round it.
func (s *System) leeway(c *candidate, moved geom.Vec3) float64 {
	const share = 0.3 // of the smaller one's radius
	a, b := &s.w.Solids[c.a], &s.w.Solids[c.b]
	jolt := max(0, max(s.jolts[c.a], s.jolts[c.b])-float64(moved.Len()/2))
	switch {
	case !a.Role.Dynamic() || !b.Role.Dynamic():
		return jolt
	case a.Shape.IsCompound() || b.Shape.IsCompound():
		return 0 // it would take in too many parts
	}
	return min(jolt, float64(share*b.Radius))
}

// keep reports whether a pair's old manifolds will do, and if so carries on its record of them.
func keep(pair, was *state.Pair, a, b *state.Solid) bool {
	turn := was.Pose.Turn.Inverse().Mul(pair.Pose.Turn)
	angle := 2 * geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}.Len()
	drift := float64(was.Drift) + pair.Pose.At.Sub(was.Pose.At).Len() + float64(angle*b.Radius)
	most := min(maxDrift, maxDriftShare*b.Radius)
	if a.Shape.Rounding() > 0 || b.Shape.Rounding() > 0 {
		most = 1e-9 // a point that lagged behind a rolling ball would drive it on
	}
	if drift > most || pair.Travel.Wide().Sub(was.Travel.Wide()).Len()+float64(pair.Margin-was.Margin) > margin/2 {
		return false
	}
	pair.Travel, pair.Margin, pair.Drift = was.Travel, was.Margin, float32(drift)
	return true
}

// follow brings the gaps up to date with a small move of B.
func follow(manifolds []state.Manifold, from, to geom.Pose) {
	for i := range manifolds {
		m := &manifolds[i]
		normal := m.Normal.Wide()
		shift := to.At.Sub(from.At).Dot(normal)
		tilt := to.Turn.Inverse().Rotate(normal).Sub(from.Turn.Inverse().Rotate(normal))
		for j := range m.Used() {
			m.Points[j].Gap += float32(shift + tilt.Dot(m.Points[j].At.Wide()))
		}
	}
}

// remake appends a pair's manifolds, found afresh.
func (k *worker) remake(found []state.Manifold, pair *state.Pair, a, b *state.Solid) []state.Manifold {
	centre := geom.Pose{At: pair.Pose.At.Add(a.Centre), Turn: pair.Pose.Turn}
	e := &k.encounter
	e.A, e.B, e.GoneA, e.GoneB = a.Shape, b.Shape, a.Gone, b.Gone
	e.Pose = geom.Pose{At: centre.Apply(b.Centre.Scale(-1)), Turn: centre.Turn}
	e.Travel, e.Margin, e.Axis = pair.Travel.Wide(), float64(pair.Margin), pair.Axis.Wide().Unit()
	found = appendPatches(found, k.Touch(e), centre)
	pair.Axis = f32.Narrow(e.Axis)

	// A body that tumbles can roll off its points within a tick. The ball inside it
	// has no corners to roll off, and so keeps its centre out of the scenery.
	if a.Role.Dynamic() || b.Radius == b.Shape.Rounding() || len(found) == int(pair.First) {
		return found
	}
	if depth := float64(coreShare * b.Shape.Depth(b.Centre)); depth > 0 && e.Travel.Len()+e.Margin-margin > depth/2 {
		k.core = collider.Upright(depth, 0)
		e.B, e.Pose = &k.core, centre
		found = appendPatches(found, k.Touch(e), centre)
	}
	return found
}

func appendPatches(found []state.Manifold, patches []collider.Patch, centre geom.Pose) []state.Manifold {
	for i := range patches {
		patch := &patches[i]
		found = append(found, state.Manifold{Normal: f32.Narrow(patch.Normal), Count: int32(patch.Count)})
		m := &found[len(found)-1]
		for j, p := range patch.Points[:patch.Count] {
			m.Points[j] = state.ContactPoint{At: f32.Narrow(centre.Local(p.At)), Gap: float32(p.Gap), PartA: p.PartA, PartB: p.PartB}
		}
	}
	return found
}

// inherit hands each old point's impulse to the nearest new point with much the
// same normal. So the load is kept, however the points are chosen.
func inherit(fresh, old []state.Manifold) {
	const sameWay = 0.9
	for i := range old {
		was := &old[i]
		var heir *state.Manifold
		for _, from := range was.Used() {
			if from.Impulse == 0 {
				continue
			}
			var to *state.ContactPoint
			least := math.Inf(1)
			for j := range fresh {
				m := &fresh[j]
				if m.Normal.Wide().Dot(was.Normal.Wide()) < sameWay {
					continue
				}
				for k, p := range m.Used() {
					if offset := p.At.Wide().Sub(from.At.Wide()); p.Gap < touchingGap && offset.Dot(offset) < least {
						heir, to, least = m, &m.Points[k], offset.Dot(offset)
					}
				}
			}
			if to != nil {
				to.Impulse += from.Impulse
			}
		}
		if heir != nil {
			heir.Friction, heir.Twist = f32.Narrow(heir.Friction.Wide().Add(was.Friction.Wide())), heir.Twist+was.Twist
		}
	}
}

// touches reports whether any point is within a gap, or will be after B's travel.
func touches(manifolds []state.Manifold, moved geom.Vec3, gap float64) bool {
	for i := range manifolds {
		within := gap + max(0, -moved.Dot(manifolds[i].Normal.Wide()))
		for _, p := range manifolds[i].Used() {
			if float64(p.Gap) < within {
				return true
			}
		}
	}
	return false
}
