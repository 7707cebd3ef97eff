package figure

import (
	"sort"

	"github.com/jostle/jostle/components/geom"
)

// Clip is a movement of some of a figure's bones.
type Clip struct {
	Name     string
	Duration float64 // seconds; 0 for a still pose
	Tracks   []Track
}

// Track is the keys of one property of one bone, relative to its parent.
type Track struct {
	Bone     int32
	Property Property
	Curve    Curve
	Times    []float32 // at least one, and never descending
	// Values has Property.Width numbers for each key. A cubic key has three times
	// as many: the slope into it, its value, and the slope out, each a second.
	Values []float32
}

// Property is the part of a Transform that a track sets.
type Property uint8

const (
	Move Property = iota
	Turn
	Scale
)

// Width is how many numbers a value has.
func (p Property) Width() int {
	if p == Turn {
		return 4
	}
	return 3
}

// Curve is how a track gets from one key to the next.
type Curve uint8

const (
	Linear Curve = iota
	Step
	Cubic
)

// Sample sets what the clip moves in a pose, and leaves the rest. Each track
// holds still outside its keys, so it is for the caller to loop.
func (c *Clip) Sample(time float64, pose []Transform) {
	for i := range c.Tracks {
		c.Tracks[i].Sample(time, &pose[c.Tracks[i].Bone])
	}
}

// Sample sets the track's property of a transform.
func (t *Track) Sample(time float64, to *Transform) {
	key, share := t.find(time)
	var v geom.Quat
	switch {
	case t.Curve == Cubic:
		v = t.hermite(key, share)
	case t.Curve == Step || share == 0:
		v = t.value(key)
	case t.Property == Turn:
		to.Turn = Slerp(t.value(key), t.value(key+1), share)
		return
	default:
		a, b := t.value(key), t.value(key+1)
		v = geom.Quat{X: geom.Lerp(a.X, b.X, share), Y: geom.Lerp(a.Y, b.Y, share), Z: geom.Lerp(a.Z, b.Z, share)}
	}
	switch t.Property {
	case Move:
		to.At = geom.Vec3{X: v.X, Y: v.Y, Z: v.Z}
	case Scale:
		to.Scale = geom.Vec3{X: v.X, Y: v.Y, Z: v.Z}
	default:
		if v = v.Unit(); geom.Finite(v.W) { // a spline can pass through zero
			to.Turn = v
		}
	}
}

// find returns the last key that is not after a time, and the share of the way to the next.
func (t *Track) find(time float64) (key int, share float64) {
	last := len(t.Times) - 1
	first, end := float64(t.Times[0]), float64(t.Times[last])
	if time >= end {
		return last, 0
	}
	if !(time > first) {
		return 0, 0
	}
	// Most keys are evenly spaced, and need no search.
	key = min(int((time-first)/(end-first)*float64(last)), last-1)
	if time < float64(t.Times[key]) || time >= float64(t.Times[key+1]) {
		key = sort.Search(last, func(i int) bool { return float64(t.Times[i+1]) > time })
	}
	from := float64(t.Times[key])
	return key, (time - from) / (float64(t.Times[key+1]) - from)
}

// value returns the i-th value. A vector's W is 0.
func (t *Track) value(i int) geom.Quat {
	if t.Property == Turn {
		v := t.Values[4*i : 4*i+4]
		return geom.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}
	}
	v := t.Values[3*i : 3*i+3]
	return geom.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// hermite follows the spline of glTF 2.0, appendix C.
func (t *Track) hermite(key int, s float64) (sum geom.Quat) {
	if s == 0 {
		return t.value(3*key + 1)
	}
	span, rest := float64(t.Times[key+1])-float64(t.Times[key]), 1-s
	arrived := Smooth(s)
	// These four follow each other in Values: a value, its slope out, a slope in, and its value.
	for i, weight := range [...]float64{1 - arrived, span * s * rest * rest, -span * s * s * rest, arrived} {
		v := t.value(3*key + 1 + i)
		sum = geom.Quat{X: sum.X + float64(v.X*weight), Y: sum.Y + float64(v.Y*weight), Z: sum.Z + float64(v.Z*weight), W: sum.W + float64(v.W*weight)}
	}
	return sum
}

// Add appends a key that holds the track's property of a transform.
func (t *Track) Add(time float64, key Transform) {
	t.Times = append(t.Times, float32(time))
	switch t.Property {
	case Move:
		t.Values = append(t.Values, float32(key.At.X), float32(key.At.Y), float32(key.At.Z))
	case Scale:
		t.Values = append(t.Values, float32(key.Scale.X), float32(key.Scale.Y), float32(key.Scale.Z))
	default:
		t.Values = append(t.Values, float32(key.Turn.X), float32(key.Turn.Y), float32(key.Turn.Z), float32(key.Turn.W))
	}
}

// Smooth runs from 0 to 1 as u does, and is level at both ends.
func Smooth(u float64) float64 { return float64(u * u * (3 - float64(2*u))) }
