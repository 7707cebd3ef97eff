package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/sparse"
)

// A strand takes one step of Newton's method for implicit Euler in each substep, so its
// stiffness is as given however short its segments are (compare Deul et al. 2018). With
// a bend it is a beam with a frame at each particle, which branches share.
const (
	rodRigid     = 1e9  // the stiffest that a segment is, for its mass. Doubles resolve no more
	shearPerBend = 12   // how firmly a segment keeps to its frames. At this it is exactly a cubic beam (MacNeal 1978)
	frameInertia = 1e-4 // for its mass and the square of its length. Frames have no momentum
	twistDrag    = 0.01 // of a string's bend, to steady the twist that nothing resists

	// A step that swings a segment further than this has outrun its tension, and is taken again with the new one.
	widestSwing = 0.2 // rad
	mostTries   = 4

	segmentsPerPart = 64
)

// rods is the scratch for solving strands.
type rods struct {
	bundles  []bundle
	systems  []rodWorker
	holds    []hold // by slot
	solveAll func(worker, part int)
}

type rodWorker struct {
	sparse.System
	_ [64]byte
}

// bundle is the strands that a worker takes at once.
type bundle struct {
	thing   *Thing
	strands []strand
}

// hold is what ties do to a particle of a strand: it is pulled back by pull + grip·(how far it moves).
type hold struct {
	grip    sparse.Mat
	pull    geom.Vec3
	clamped bool
	clamp   geom.Quat
	moved   geom.Vec3 // in the last solve
}

// rodSpring is an element of a strand.
type rodSpring struct {
	spring
	rest geom.Vec3 // its length in X, or its curl
	load float64

	way           geom.Vec3 // as it was last assembled; for a curl, at rest
	length        float64
	push, slope   float64 // its force there, and how that grows with its length
	tension, bent float64 // the last force along it, and the last moment
}

func (s *System) bindRods() {
	s.systems = make([]rodWorker, s.w.Pool.Workers())
	s.solveAll = func(worker, part int) {
		for b, i := &s.bundles[part], 0; i < len(b.strands); i++ {
			b.thing.solveStrand(&b.strands[i], &s.systems[worker].System)
		}
	}
}

func (f *family) putRod(i int32, k spring, rest *form) {
	if f.springs[i].spring = k; rest != nil {
		f.springs[i].rest, f.springs[i].way = rest[0], f.thing.direction(i)
	}
}

func (s *System) listRods() {
	s.bundles = s.bundles[:0]
	for _, t := range s.things {
		if !t.Present() || t.strands == nil {
			continue
		}
		strands := state.SoFar(t.Soft, t.strands)
		for start, end, segments := 0, 0, 0; end < len(strands); {
			if segments, end = segments+len(strands[end].segments), end+1; segments >= segmentsPerPart || end == len(strands) {
				s.bundles, start, segments = append(s.bundles, bundle{t, strands[start:end]}), end, 0
			}
		}
		for i, stretch := 0, t.families[0]; i < int(stretch.Made); i++ {
			k := &stretch.springs[i]
			if k.load, k.tension = 0, 0; stretch.alive[i] && stretch.Enabled {
				k.tension = float64(*s.stress.Get(s.w.World, stretch.entities[i])) * s.step * s.step
			}
			if t.bend != nil {
				t.bend.springs[i].load = 0
			}
		}
	}
}

func (s *System) solveRods() {
	s.gripRods()
	s.w.Pool.Run(len(s.bundles), s.solveAll)
	s.releaseRods()
}

func (t *Thing) solveStrand(d *strand, system *sparse.System) {
	s, stretch := t.s, t.families[0].springs
	for try, wild := 0, true; wild && try < mostTries; try++ {
		system.Reset(d.pattern)
		t.addParticles(d, system)
		for i := range d.segments {
			t.addSegment(d, &d.segments[i], system)
		}
		system.Solve(d.pattern)
		wild = false
		for i := range d.segments {
			seg, k := &d.segments[i], &stretch[d.segments[i].number]
			change := system.Right[seg.ends[1]].Sub(system.Right[seg.ends[0]])
			tension, swing, most := k.push+float64(k.slope*change.Dot(k.way)), change.Across(k.way), widestSwing*k.length
			wild = wild || swing.Dot(swing) > most*most && math.Abs(tension) > 2*math.Abs(k.tension)
			k.tension = tension
		}
	}
	for i := range d.segments {
		number := d.segments[i].number
		if stretch[number].load += stretch[number].tension; t.bend != nil {
			t.bend.springs[number].load += t.bend.springs[number].bent
		}
	}
	for i, p := range d.particles {
		slot, node := t.First+p, int32(i)*t.nodesPerParticle()
		moved := &s.w.Motes.Moved[slot]
		moved.Vec, s.holds[slot] = moved.Add(f32.Narrow(system.Right[node])), hold{moved: system.Right[node]}
		if t.bend != nil {
			s.frames[slot] = spun(s.frames[slot], system.Right[node+1])
		}
	}
}
