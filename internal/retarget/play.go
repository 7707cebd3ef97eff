package retarget

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// framesOf returns how many keys a clip is given: about 60 a second.
func framesOf(clip *figure.Clip) int64 { return 1 + int64(math.Ceil(min(clip.Duration*60, maxKeys))) }

// play returns a clip as the target would play it: from over the origin, facing
// the way that the target does at rest, and on the ground.
func (m *matching) play(clip *figure.Clip, frames int) figure.Clip {
	source, target := m.source, m.target
	made := figure.Clip{Name: clip.Name, Duration: clip.Duration}
	for b, leader := range m.leaders {
		if leader >= 0 {
			made.Tracks = append(made.Tracks, figure.Track{Bone: int32(b), Property: figure.Turn})
		}
	}
	first := source.Posed(clip, 0)
	turn, scale := m.bearing(first, source.Posed(clip, clip.Duration)), target.legLength()/source.legLength()
	pose, placed := make([]figure.Transform, len(source.Bones)), make([]figure.Transform, len(target.Bones))
	times, path, lifts := make([]float64, frames), make([]geom.Vec3, frames), make([]float64, frames)
	for frame := range frames {
		times[frame] = clip.Duration * float64(frame) / float64(max(frames-1, 1))
		source.Rest(pose)
		clip.Sample(times[frame], pose)
		source.Place(pose, pose)
		m.follow(pose, turn, placed, made.Tracks, times[frame])
		// The pelvis is what travels, wherever each rig has put the bone of the hips.
		travel := turn.Rotate(source.pelvis(pose).Sub(source.pelvis(first))).Scale(scale)
		shift := travel.Add(target.pelvis(target.rest)).Sub(target.pelvis(placed))
		path[frame], lifts[frame] = placed[target.hips].At.Add(shift), lowest(m.soles, placed)+shift.Y
	}
	// Even a runner has a foot down for a fifth of the time.
	ground, carrier := slices.Sorted(slices.Values(lifts))[frames/5], geom.Pose{Turn: geom.Quat{W: 1}}
	if parent := target.Bones[target.hips].Parent; parent >= 0 {
		carrier = target.rest[parent].Pose
	}
	hips := figure.Track{Bone: target.hips, Property: figure.Move}
	for frame, at := range path {
		// Longer feet would dig in as they roll, so the body rides up on them.
		at.Y -= geom.Clamp(lifts[frame], ground-target.legLength()/3, ground)
		hips.Add(times[frame], figure.Rigid(carrier.Local(at), geom.Quat{}))
	}
	made.Tracks = append(made.Tracks, hips)
	made.Prune(target.Bones)
	return made
}

// bearing returns the turn from the axes of a clip, given its first and last poses, to the target's.
func (m *matching) bearing(first, last []figure.Transform) geom.Quat {
	source := m.source
	stand := source.upright()
	if source.up(first).Y > 0.7 { // some rigs rest lying down, and every clip stands them up
		stand = geom.Quat{W: 1}
	}
	ahead := stand.Rotate(source.across(first)).Cross(vertical).Unit()
	// Hips sway, so one who goes somewhere is better aimed by that.
	travel := stand.Rotate(source.pelvis(last).Sub(source.pelvis(first))).Across(vertical)
	if travel.Len() > source.legLength()/2 && travel.Unit().Dot(ahead) > 0.9 {
		ahead = travel
	} else if axis := nearestAxis(ahead); axis.Dot(ahead) > 0.8 { // it was made to face that way
		ahead = axis
	}
	return m.target.upright().Inverse().Mul(heading(ahead).Inverse()).Mul(stand)
}

// follow places the target's bones by the source's, and adds a key to each one's track.
func (m *matching) follow(leading []figure.Transform, turn geom.Quat, placed []figure.Transform, tracks []figure.Track, time float64) {
	for b, bone := range m.target.Bones {
		parent, local := figure.Rigid(geom.Vec3{}, geom.Quat{W: 1}), bone.Rest
		if bone.Parent >= 0 {
			parent = placed[bone.Parent]
		}
		if leader := m.leaders[b]; leader >= 0 {
			local.Turn = parent.Turn.Inverse().Mul(turn).Mul(leading[leader].Turn).Mul(m.offsets[b]).Unit()
			tracks[0].Add(time, local)
			tracks = tracks[1:]
		}
		placed[b] = parent.Carry(&local)
	}
}

func (b *body) pelvis(pose []figure.Transform) geom.Vec3 {
	return pose[b.legs[0][0]].At.Lerp(pose[b.legs[1][0]].At, 0.5)
}
