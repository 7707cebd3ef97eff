package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

var (
	properties = map[string]figure.Property{"translation": figure.Move, "rotation": figure.Turn, "scale": figure.Scale}
	curves     = map[string]figure.Curve{"": figure.Linear, "LINEAR": figure.Linear, "STEP": figure.Step, "CUBICSPLINE": figure.Cubic}
)

// clips returns the animations, with nodes for bones. Channels that move no node,
// such as those of morph weights, count only toward the duration.
func (f *file) clips() []figure.Clip {
	clips := make([]figure.Clip, len(f.Animations))
	for i, a := range f.Animations {
		clip := &clips[i]
		clip.Name = cmp.Or(a.Name, fmt.Sprint("clip", i))
		for k, channel := range a.Channels {
			at := fmt.Sprintf("animations[%d].channels[%d]", i, k)
			s, samplerAt := item(f, at, "samplers", a.Samplers, channel.Sampler)
			samplerAt = fmt.Sprintf("animations[%d].%s", i, samplerAt)
			times := f.decode(samplerAt+".input", s.Input, "SCALAR").numbers
			if !slices.IsSorted(times) {
				f.fail("%s has times that go backward, in accessors[%d]", samplerAt, *s.Input)
			}
			clip.Duration = max(clip.Duration, float64(times[len(times)-1]))
			property, known := properties[channel.Target.Path]
			if !known || channel.Target.Node == nil {
				continue
			}
			item(f, at, "nodes", f.Nodes, channel.Target.Node)
			curve, known := curves[s.Interpolation]
			if !known {
				f.fail("%s has the interpolation %.20q; expected STEP, LINEAR or CUBICSPLINE", samplerAt, s.Interpolation)
			}
			track := figure.Track{Bone: int32(*channel.Target.Node), Property: property, Curve: curve, Times: times}
			f.fill(&track, samplerAt, s.Output)
			clip.Tracks = append(clip.Tracks, track)
		}
	}
	return clips
}

// fill gives a track its values.
func (f *file) fill(t *figure.Track, at string, output *whole) {
	values, each := f.decode(at+".output", output, fmt.Sprint("VEC", t.Property.Width())), 1
	if t.Curve == figure.Cubic {
		each = 3
	}
	if values.len() != each*len(t.Times) {
		f.fail("%s has %d times, which need %d values, not %d", at, len(t.Times), each*len(t.Times), values.len())
	}
	for key := 0; t.Property == figure.Turn && key < len(t.Times); key++ {
		v := values.at(each*key + each/2)
		q := geom.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}.Unit()
		if !geom.Finite(q.W) {
			f.fail("%s has a rotation of length 0, at key %d", at, key)
		}
		v[0], v[1], v[2], v[3] = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
	}
	t.Values = values.numbers
}
