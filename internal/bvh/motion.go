package bvh

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// maxFrames is over two hours at 120 a second. Past it, float32 would blur the times of keys.
const maxFrames = 1_000_000

func (r *reader) motion() (clip figure.Clip) {
	r.expect("MOTION")
	r.expect("Frames")
	frames := r.count("frames", maxFrames)
	if frames == 0 || r.columns == 0 {
		r.fail("there is no motion: it has %d frames of %d channels", frames, r.columns)
	}
	r.expect("Frame")
	r.expect("Time")
	step := r.number()
	if step < 1e-6 || step > 60 {
		r.fail("the frame time is %g; expected seconds, above 0 and up to 60", step)
	}
	var moving []int32
	for b, list := range r.channels {
		if list != nil {
			moving = append(moving, int32(b))
			clip.Tracks = append(clip.Tracks, figure.Track{Bone: int32(b), Property: figure.Move}, figure.Track{Bone: int32(b), Property: figure.Turn})
		}
	}
	for frame := 0; frame < frames && r.err == nil; frame++ {
		if r.ended() {
			r.fail("the file ends after %d frames of %d", frame, frames)
		}
		if n := r.wordsInLine(); n != r.columns {
			r.fail("frame %d has %d numbers, and the joints have %d channels", frame, n, r.columns)
		}
		clip.Duration = float64(float32(float64(frame) * step))
		for i, b := range moving {
			key := r.key(b)
			clip.Tracks[2*i].Add(clip.Duration, key)
			clip.Tracks[2*i+1].Add(clip.Duration, key)
		}
	}
	if !r.ended() {
		r.fail("there is more after the %d frames that the file says it has", frames)
	}
	return clip
}

// key reads a bone's part of a frame. A position stands in place of the offset, and
// each rotation is about an axis that those before it have turned.
func (r *reader) key(bone int32) figure.Transform {
	key := r.bones[bone].Rest
	for _, c := range r.channels[bone] {
		if x := r.number(); c.property == figure.Move {
			key.At = key.At.Across(c.axis).Add(c.axis.Scale(x))
		} else {
			key.Turn = key.Turn.Mul(geom.AxisAngle(c.axis, float64(x*geom.Degree)))
		}
	}
	return key
}
