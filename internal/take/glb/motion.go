package glb

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/spool"
)

// node is one of glTF's.
type node struct {
	Name        string    `json:"name"`
	Children    []int     `json:"children,omitempty"`
	Mesh        *int      `json:"mesh,omitempty"`
	Skin        *int      `json:"skin,omitempty"`
	Translation []float32 `json:"translation,omitempty"`
	Rotation    []float32 `json:"rotation,omitempty"`
	Scale       []float32 `json:"scale,omitempty"`
	Weights     []float32 `json:"weights,omitempty"`
	Extras      object    `json:"extras,omitempty"`
}

// motion is a node's transform through time.
type motion struct{ at, turn, scale track }

var scaleGrain = grain{width: 3, tolerance: 1e-5}

func vector(v geom.Vec3) value { return value{float32(v.X), float32(v.Y), float32(v.Z)} }

func rotation(q geom.Quat) value {
	return value{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

// move adds a pose. Its tolerances are in metres, and in the numbers of a quaternion.
func (m *motion) move(s *spool.Spool, time float32, p geom.Pose, near, straight float64) {
	m.at.add(s, grain{width: 3, tolerance: float32(near)}, time, vector(p.At))
	m.turn.add(s, grain{4, float32(straight), true}, time, rotation(p.Turn))
}

// rest has a node stand in a pose while no animation plays, as far as its keys will undo that.
// Importers take that for a skeleton's rest pose.
func (m *motion) rest(p geom.Pose) {
	if m.at.curve != nil {
		m.at.first = vector(p.At)
	}
	if m.turn.curve != nil {
		m.turn.first = rotation(p.Turn.Unit())
	}
}

// addMoving adds a node, as it is at first, and its channels.
func (d *document) addMoving(n node, m *motion, scaling string) int {
	if m.at.first != (value{}) {
		n.Translation = m.at.first[:3]
	}
	if m.turn.begun && m.turn.first != (value{3: 1}) {
		n.Rotation = m.turn.first[:]
	}
	if !m.scale.first.near(value{1, 1, 1}, scaleGrain.tolerance) {
		n.Scale = m.scale.first[:3]
	}
	number := d.add("nodes", n)
	d.animate(&m.at, property(number, "translation"), linear)
	d.animate(&m.turn, property(number, "rotation"), linear)
	d.animate(&m.scale, property(number, "scale"), scaling)
	return number
}

// presence is the motion of a node that comes and goes. While it is away, its scale is 0.
type presence struct {
	motion
	shot  int // the last that it was in, from 1
	size  float32
	grows bool
}

// enter shows it in the present shot.
func (w *Writer) enter(p *presence, size float32) {
	if p.shot != w.shots-1 {
		p.scale.add(w.spool, scaleGrain, w.before, value{})
	}
	p.grows = p.grows || p.shot > 0 && size != p.size
	p.shot, p.size = w.shots, size
	p.scale.add(w.spool, scaleGrain, w.time, value{size, size, size})
	w.present = append(w.present, p)
}

// dismiss hides those that were in the last shot and have not entered this one.
func (w *Writer) dismiss() {
	for _, p := range w.lately {
		if p.shot != w.shots {
			p.scale.add(w.spool, scaleGrain, w.time, value{})
		}
	}
	w.lately, w.present = w.present, w.lately[:0]
}

func (d *document) addPresent(n node, p *presence) int {
	if p.grows {
		return d.addMoving(n, &p.motion, linear)
	}
	return d.addMoving(n, &p.motion, stepped)
}

// diary is a whole number through time: its first value, and each change.
type diary struct {
	first, last int
	begun       bool
	since, seen float32 // when it took the last value, and when it last had it
	changes     *spool.Run
}

type entry struct {
	Time  float32
	Value int32
}

// add notes a value. With holds, a value that has lasted is noted again as it ends.
func (d *diary) add(s *spool.Spool, time float32, v int, holds bool) {
	if !d.begun {
		*d = diary{first: v, last: v, begun: true, since: time, seen: time}
	}
	if v != d.last && time > d.seen {
		if d.changes == nil {
			d.changes = s.New()
			d.note(d.since)
		}
		if holds && d.seen > d.since {
			d.note(d.seen)
		}
		d.last, d.since = v, time
		d.note(time)
	}
	d.seen = time
}

func (d *diary) note(time float32) {
	var buffer [8]byte
	d.changes.Add(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(buffer[:0], math.Float32bits(time)), uint32(d.last)))
}

func (d *diary) entries() (all []entry) {
	if d.changes == nil {
		return []entry{{d.since, int32(d.first)}}
	}
	for data := d.changes.Bytes(); len(data) > 0; data = data[8:] {
		all = append(all, entry{math.Float32frombits(binary.LittleEndian.Uint32(data)), int32(binary.LittleEndian.Uint32(data[4:]))})
	}
	return all
}
