package humanoid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A pose is where the hips are, and how each bone is turned from its parent.
type pose struct {
	hips  geom.Vec3
	turns [boneCount]geom.Quat
}

// A tread is a foot: where its ankle is, and the degrees by which it and its toes point down.
type tread struct {
	ankle       geom.Vec3
	pitch, toes float64
	splay       float64 // degrees outward
}

// turn returns a rotation in degrees: nodding forward, leaning right, then turning left.
func turn(nod, lean, yaw float64) geom.Quat {
	return geom.AxisAngle(xyz(0, 1, 0), float64(yaw*geom.Degree)).Mul(geom.Euler(xyz(nod, 0, lean).Scale(geom.Degree)))
}

// wave returns the cosine of a number of whole turns, times a size.
func wave(size, turns float64) float64 { return float64(size * geom.Cos(float64(2*math.Pi*turns))) }

// face turns the neck and head so that the head ends up turned as given, whatever the trunk does.
func (p *pose) face(way geom.Quat) {
	rest := p.turns[hips].Mul(p.turns[spine]).Mul(p.turns[chest]).Inverse().Mul(way)
	p.turns[neck] = figure.Slerp(geom.Quat{W: 1}, rest, 0.5)
	p.turns[head] = p.turns[neck]
}

// swing raises an arm forward and outward and bends its elbow, in degrees.
func (p *pose) swing(s side, forward, outward, bend float64) {
	p.turns[s.bone(upperArm)] = turn(-forward, float64(s)*outward, 0).Mul(turn(0, 0, -float64(s)*bend/5))
	p.turns[s.bone(forearm)] = turn(-bend, 0, 0)
	p.turns[s.bone(hand)] = turn(-5, float64(s)*-5, 0)
}

// plant bends a leg to put its foot at a tread, which is given as for the left.
func (p *pose) plant(s side, t tread) {
	upper, lower := joints[shin].at.Sub(joints[thigh].at), joints[foot].at.Sub(joints[shin].at)
	hip := p.hips.Add(p.turns[hips].Rotate(s.point(joints[thigh].at.Sub(joints[hips].at))))
	reach := s.point(t.ankle).Sub(hip)
	// The law of cosines gives the knee's bend, and the whole leg then swings to the ankle.
	cos := (reach.Dot(reach) - upper.Dot(upper) - lower.Dot(lower)) / (2 * upper.Len() * lower.Len())
	knee := geom.AxisAngle(xyz(1, 0, 0), geom.Acos(min(cos, 1))-geom.Acos(upper.Unit().Dot(lower.Unit())))
	splay := turn(0, 0, float64(s)*t.splay)
	leg := geom.Between(splay.Rotate(upper.Add(knee.Rotate(lower))).Unit(), reach.Unit()).Mul(splay)
	p.turns[s.bone(thigh)], p.turns[s.bone(shin)] = p.turns[hips].Inverse().Mul(leg), knee
	p.turns[s.bone(foot)] = leg.Mul(knee).Inverse().Mul(splay).Mul(turn(t.pitch, 0, 0))
	p.turns[s.bone(toes)] = turn(t.toes-t.pitch, 0, 0)
}

// record makes a looping clip from poses at phases from 0 to 1.
func record(name string, seconds float64, keys int, at func(phase float64) pose) figure.Clip {
	tracks := make([]figure.Track, boneCount+1) // the last moves the hips
	for b := range boneCount {
		tracks[b] = figure.Track{Bone: int32(b), Property: figure.Turn}
	}
	for key := range keys + 1 {
		p := at(float64(key%keys) / float64(keys))
		for i := range tracks {
			tracks[i].Add(seconds*float64(key)/float64(keys), figure.Rigid(p.hips, p.turns[tracks[i].Bone]))
		}
	}
	return figure.Clip{Name: name, Duration: float64(tracks[0].Times[keys]), Tracks: tracks}
}

const idleSeconds = 8

// idle breathes twice, shifts its weight from foot to foot, and looks about.
func idle(phase float64) (p pose) {
	weight, breath := wave(1, phase+0.25), wave(1, 2*phase)
	p.hips = joints[hips].at.Add(xyz(weight, 1, 1).Mul(xyz(0.022, -0.007, 0.012)))
	p.turns[hips] = turn(0, 2*weight, wave(2, phase))
	p.turns[spine] = turn(1+wave(0.5, 2*phase), -2*weight, 0)
	p.turns[chest] = turn(-1.2*breath, -weight, wave(2, phase+0.1))
	p.face(turn(2+wave(1.5, float64(2*phase)+0.2), 0, wave(13, phase+0.15)-wave(3, float64(3*phase)+0.45)))
	for _, s := range []side{left, right} {
		p.swing(s, wave(1.5*float64(s), phase)-2, wave(0.7, 2*phase), 13+breath)
		p.plant(s, tread{ankle: joints[foot].at.Add(xyz(0.018, 0, 0)), splay: 8})
	}
	return p
}
