package touch

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

// As shares of a probe's radius:
const (
	slide     = 0.25 // how far it may go before the fence that it leans on is found again
	tolerance = 0.25 // how far an obstacle may stand out from a fence
	bulging   = 0.75 // how far one may stand out between particles, before edges and triangles must hold it off
)

// probes is a patch's, by what they meet.
type probes struct {
	obstacles []int32 // those that it is near, while its lists are made
	scenery   []probe // its own particles against fixtures, which any worker can do
	driven    []probe // all else that cannot be pushed
	loose     []probe // against bodies that can
}

// probe is a particle, edge or triangle that is near an obstacle.
// Its places are moves since the tick began, as in Motes, and the obstacle carries them along.
type probe struct {
	piece
	obstacle         int32
	radius, friction float32

	seen         [3]f32.Vec // where its corners were when it last looked
	looked, free float32    // how far from there it looked, and how far it can go and meet only fences
	shares       [3]float32 // of each corner in the point that touches
	count        int32
	fences       [collider.MaxFences]fence
}

type fence struct {
	normal f32.Vec
	gap    float32 // where the probe was seen
	part   int32
}

// listProbes makes a patch's. They have yet to look.
func (s *System) listProbes(v *worker, p *patch) {
	p.scenery, p.driven, p.loose = p.scenery[:0], p.driven[:0], p.loose[:0]
	limit := float64(bulging * s.motes.Radius[p.slots[0]])
	v.round[0] = v.round[0][:0]
	for _, number := range p.obstacles {
		o := &s.obstacles[number]
		near := s.reached(v, p, o)
		if near == [3]uint64{} {
			continue
		}
		bulge, present := o.Shape.Bulge(s.region(o, p.first.from(p.origin), p.last.from(p.origin)), p.span, o.Gone)
		if !present {
			continue
		}
		own, shared := &p.driven, &p.driven
		if o.free() {
			own, shared = &p.loose, &p.loose
		} else if o.Table == nil {
			own = &p.scenery
		}
		for i, slot := range p.points {
			if near[0]>>i&1 != 0 {
				s.addProbe(own, pointOf(slot), number)
			}
		}
		if bulge <= limit {
			continue
		}
		for kind, pieces := range [...][]piece{p.edges, p.pieces} {
			for i := range pieces {
				if near[1+kind]>>i&1 == 0 {
					continue
				}
				if bulge, present := o.Shape.Bulge(s.regionOf(o, p, &pieces[i]), p.span, o.Gone); present && bulge > limit {
					s.addProbe(shared, pieces[i], number)
				}
			}
		}
	}
}

// reached returns a bit for each of a patch's points, edges and pieces that the ball round a body or agent meets.
// A fixture's ball is seldom small enough to be worth a test, so it reaches all.
func (s *System) reached(v *worker, p *patch, o *obstacle) (near [3]uint64) {
	if o.Table == nil {
		return [3]uint64{math.MaxUint64, math.MaxUint64, math.MaxUint64}
	}
	if len(v.round[0]) == 0 {
		for i, slot := range p.points {
			v.round[0] = appendBall(v.round[0], i, new(s.ballOf(p, new(pointOf(slot)))))
		}
		v.round[1], v.round[2] = s.blocksOf(v.round[1][:0], p, p.edges), s.blocksOf(v.round[2][:0], p, p.pieces)
	}
	pace := f32.Narrow(o.travel.Scale(s.step))
	v.query = model.Query{Now: s.now, End: s.end, Nearer: 1, Ball: model.Ball{
		From: f32.Narrow(o.Pose.At.Sub(p.origin)).Minus(pace, s.now), Pace: pace,
		Rest: f32.Vec{X: nothing}, Radius: float32(o.Radius + o.leeway + o.strayed),
	}}
	for kind, blocks := range v.round {
		near[kind] = sift(blocks, &v.query)
	}
	return near
}

func (s *System) regionOf(o *obstacle, p *patch, piece *piece) geom.Box {
	first, last := s.boxesOf(piece.used(), p.origin, p.leeway)
	return s.region(o, first.from(p.origin), last.from(p.origin))
}

func (s *System) addProbe(to *[]probe, piece piece, obstacle int32) {
	m, o := s.motes, &s.obstacles[obstacle]
	var radius, friction, perMass float32
	for _, slot := range piece.used() {
		if !m.Collides[slot] {
			return
		}
		radius, friction, perMass = radius+m.Radius[slot], friction+m.Friction[slot], perMass+m.Moved[slot].PerMass
	}
	if perMass > 0 || o.free() {
		corners := float32(piece.corners)
		friction = f32.Sqrt(friction / corners * float32(o.Friction))
		*to = append(*to, probe{piece: piece, obstacle: obstacle, radius: radius / corners, friction: friction, looked: never, free: never})
	}
}

// carryProbes moves the obstacles to the end of the substep, with all that has been seen of them.
func (s *System) carryProbes() {
	moves := false
	for i := range s.obstacles {
		moves = moves || s.obstacles[i].moves
	}
	if !moves {
		return
	}
	for _, p := range s.grounded {
		s.carry(p.scenery)
	}
	for _, p := range s.busy {
		s.carry(p.driven)
		s.carry(p.loose)
	}
	for i := range s.obstacles {
		if o := &s.obstacles[i]; o.moves {
			o.Pose, o.basis, o.size = o.to, collider.BasisOf(o.to.Turn), o.size+float64(o.Growth*s.step)
		}
	}
}

func (s *System) carry(probes []probe) {
	for i := range probes {
		p := &probes[i]
		o := &s.obstacles[p.obstacle]
		if !o.moves {
			continue
		}
		for k, slot := range p.used() {
			p.seen[k] = p.seen[k].Add(o.carry(s.arm(o, slot, p.seen[k])))
		}
		for k := range p.fences[:p.count] {
			p.fences[k].normal = p.fences[k].normal.Add(o.swung(p.fences[k].normal))
		}
	}
}

// arm returns the way from an obstacle's centre to a particle that has moved so far.
func (s *System) arm(o *obstacle, slot int32, moved f32.Vec) f32.Vec {
	return f32.Narrow(s.motes.Start[slot].Sub(o.Pose.At)).Add(moved)
}
