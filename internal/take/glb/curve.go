package glb

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/internal/spool"
)

// value is a vector, a rotation or a colour.
type value [4]float32

// grain is how a curve's values are kept.
type grain struct {
	width     int
	tolerance float32 // for each number
	turns     bool    // it is a rotation
}

// packed reports whether 16 bits are fine enough.
func (g grain) packed() bool { return g.turns && g.tolerance > 4./math.MaxInt16 }

// track is one property through time. It has no curve for as long as it keeps its first value.
type track struct {
	first value
	seen  float32 // when it last had that
	begun bool
	curve *curve
}

// curve is the keys of a track. It keeps only those that straight lines need, to pass within the
// tolerance of every sample. That is the swinging door of Bristol (1990), which needs no history.
type curve struct {
	grain
	times, values *spool.Run
	keys          int
	start         float32
	key, last     sample // the latest key, and the latest sample
	low, high     value  // the slopes from that key which are good for the samples since
}

type sample struct {
	time  float32
	value value
}

func (t *track) add(s *spool.Spool, g grain, time float32, v value) {
	if !t.begun {
		t.first, t.begun = v, true
	}
	if t.curve == nil {
		if g.turns {
			v = v.beside(t.first)
		}
		if v.near(t.first, g.tolerance) {
			t.seen = time
			return
		}
		t.curve = &curve{grain: g, times: s.New(), values: s.New(), start: t.seen, last: sample{t.seen, t.first}}
		t.curve.keep()
	}
	t.curve.add(time, v)
}

func (v value) near(w value, within float32) bool {
	for i := range v {
		if d := v[i] - w[i]; d > within || d < -within {
			return false
		}
	}
	return true
}

// beside returns whichever quaternion for a rotation is nearer to another.
func (v value) beside(w value) value {
	if v[0]*w[0]+v[1]*w[1]+v[2]*w[2]+v[3]*w[3] < 0 {
		return value{-v[0], -v[1], -v[2], -v[3]}
	}
	return v
}

func (c *curve) add(time float32, v value) {
	if time <= c.last.time { // after days, a float32 cannot tell one tick from the next
		return
	}
	if c.turns {
		v = v.beside(c.last.value)
	}
	for i := range c.width {
		if slope := (v[i] - c.key.value[i]) / (time - c.key.time); slope < c.low[i] || slope > c.high[i] {
			c.keep()
			break
		}
	}
	for i := range c.width {
		rise, span := v[i]-c.key.value[i], time-c.key.time
		c.low[i], c.high[i] = max(c.low[i], (rise-c.tolerance)/span), min(c.high[i], (rise+c.tolerance)/span)
	}
	c.last = sample{time, v}
}

// keep makes a key of the latest sample.
func (c *curve) keep() {
	const steepest = math.MaxFloat32
	c.key, c.keys = c.last, c.keys+1
	c.low, c.high = value{-steepest, -steepest, -steepest, -steepest}, value{steepest, steepest, steepest, steepest}
	var buffer [16]byte
	c.times.Add(binary.LittleEndian.AppendUint32(buffer[:0], math.Float32bits(c.key.time)))
	data := buffer[:0]
	for _, x := range c.key.value[:c.width] {
		if c.packed() {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(x)*math.MaxInt16))))
		} else {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
	}
	c.values.Add(data)
}

// The ways from one key to the next.
const linear, stepped = "", "STEP"

// animate adds a track's channel, if it has changed.
func (d *document) animate(t *track, target object, interpolation string) {
	c := t.curve
	if c == nil {
		return
	}
	if c.last.time > c.key.time {
		c.keep()
	}
	values := accessor{place: d.splice(c.values), ComponentType: float32s, Type: [...]string{3: "VEC3", 4: "VEC4"}[c.width], Count: c.keys}
	if c.packed() {
		values.ComponentType, values.Normalized = int16s, true
	}
	d.channel(timesAt(d.splice(c.times), c.keys, c.start, c.key.time), values, target, interpolation)
}

func timesAt(at *place, count int, first, last float32) accessor {
	return accessor{place: at, ComponentType: float32s, Type: "SCALAR", Count: count, Min: []float32{first}, Max: []float32{last}}
}

func (d *document) channel(times, values accessor, target object, interpolation string) {
	sampler := object{"input": d.add("accessors", times), "output": d.add("accessors", values)}
	if interpolation != linear {
		sampler["interpolation"] = interpolation
	}
	d.add(channels, object{"sampler": d.add(keySamplers, sampler), "target": target})
}

func property(node int, path string) object { return object{"node": node, "path": path} }
