package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/reuse"
)

// Poser is the scratch for posing, of which each goroutine needs its own. The zero value is ready.
type Poser struct {
	local, other, placed []figure.Transform
}

// Pose returns each bone in the figure's frame, at an agent's own time. They are good until the poser's next use.
func (c *Character) Pose(a *Act, time float64, p *Poser) []figure.Transform {
	p.fit(len(c.Figure.Bones))
	if a.Ragdoll != nil {
		time = a.Ragdoll.Since
	}
	var buffer [MaxSamples]Sample
	c.mix(c.Samples(a, time, buffer[:0]), p)
	c.Figure.Place(p.local, p.placed)
	if a.Ragdoll != nil && len(c.limbs) > 0 {
		c.sprawl(a.Ragdoll, p.placed)
		return p.placed
	}
	if a.Footing != nil {
		c.stand(a.Footing, p)
	}
	if a.Gaze != nil && a.Gaze.Weight > 0 && c.head != None {
		c.look(a.Gaze, p)
	}
	return p.placed
}

// Moment returns each bone in the figure's frame, at a phase of one move alone, or standing still for None.
// They are good until the poser's next use.
func (c *Character) Moment(move int, phase float64, p *Poser) []figure.Transform {
	p.fit(len(c.Figure.Bones))
	samples := []Sample{{move, phase, 1}}
	if move == None {
		samples = nil
	}
	c.mix(samples, p)
	c.Figure.Place(p.local, p.placed)
	return p.placed
}

func (p *Poser) fit(bones int) {
	p.local, p.other, p.placed = reuse.Resized(p.local, bones), reuse.Resized(p.other, bones), reuse.Resized(p.placed, bones)
}

// mix leaves the weighted mean of the samples in p.local.
func (c *Character) mix(samples []Sample, p *Poser) {
	if len(samples) == 0 {
		copy(p.local, c.still)
		return
	}
	c.sample(&c.moves[samples[0].Move], samples[0].Phase, p.local)
	total := samples[0].Weight
	for _, s := range samples[1:] {
		c.sample(&c.moves[s.Move], s.Phase, p.other)
		total += s.Weight
		shift(p.local, p.other, s.Weight/total)
	}
	if total < 0.999 {
		shift(p.local, c.still, 1-total)
	} else if len(samples) == 1 {
		return
	}
	for i := range p.local {
		p.local[i].Turn = p.local[i].Turn.Unit()
	}
}

// shift moves a pose a share of the way to another. It leaves the rotations to
// be brought to length 1 at the end, so that the order of mixing does not matter.
func shift(pose, toward []figure.Transform, share float64) {
	for i := range pose {
		t, u := &pose[i], &toward[i]
		t.At, t.Scale, t.Turn = t.At.Lerp(u.At, share), t.Scale.Lerp(u.Scale, share), chord(t.Turn, u.Turn, share)
	}
}

// chord goes straight from one rotation toward another, by the shorter way.
func chord(a, b geom.Quat, share float64) geom.Quat {
	keep := 1 - share
	share = math.Copysign(share, float64(a.X*b.X)+float64(a.Y*b.Y)+float64(a.Z*b.Z)+float64(a.W*b.W))
	return geom.Quat{
		X: float64(a.X*keep) + float64(b.X*share), Y: float64(a.Y*keep) + float64(b.Y*share),
		Z: float64(a.Z*keep) + float64(b.Z*share), W: float64(a.W*keep) + float64(b.W*share),
	}
}

// swing turns a placed bone about its own joint, with all that it holds.
func (c *Character) swing(pose []figure.Transform, top int, by geom.Quat) {
	pivot := pose[top].At
	for _, bone := range c.held[top] {
		t := &pose[bone]
		t.At, t.Turn = pivot.Add(by.Rotate(t.At.Sub(pivot))), by.Mul(t.Turn)
	}
}

// look turns the head toward a gaze, and lets the bone that it is on take a part of that.
func (c *Character) look(g *Gaze, p *Poser) {
	way := geom.Euler(geom.Vec3{X: -float64(g.Pitch), Y: float64(g.Yaw)})
	whole := way.Mul(c.rest[c.head].Turn).Mul(p.placed[c.head].Turn.Inverse())
	whole = chord(geom.Quat{W: 1}, whole, float64(g.Weight)).Unit()
	if c.neck != None {
		part := chord(geom.Quat{W: 1}, whole, 0.4).Unit()
		c.swing(p.placed, c.neck, part)
		whole = whole.Mul(part.Inverse())
	}
	c.swing(p.placed, c.head, whole)
}

// sprawl moves each bone along with the limb that carries it.
func (c *Character) sprawl(r *Ragdoll, pose []figure.Transform) {
	var moves [MaxLimbs]geom.Pose
	for i := range c.limbs {
		from := &pose[c.limbs[i].Bone]
		turn := r.Limbs[i].Turn.Wide().Mul(from.Turn.Inverse())
		moves[i] = geom.Pose{At: r.Limbs[i].At.Wide().Sub(turn.Rotate(from.At)), Turn: turn}
	}
	for bone, limb := range c.owners {
		pose[bone].At, pose[bone].Turn = moves[limb].Apply(pose[bone].At), moves[limb].Turn.Mul(pose[bone].Turn)
	}
}
