package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// seamless is how far the bones may end from where they began, as a share of the leg's length.
const seamless = 0.02

// unlike returns how far apart the bones of two placed poses are, on average, wherever each stands.
func (c *Character) unlike(a, b []figure.Transform) float64 {
	moved, sum, count := b[c.trunk()].At.Sub(a[c.trunk()].At).Flat().At(0), 0.0, 0.0
	for bone := range a {
		if c.Figure.Bones[bone].Parent != None {
			sum, count = sum+b[bone].At.Sub(a[bone].At).Sub(moved).Len(), count+1
		}
	}
	return sum / max(count, 1) / c.size
}

// trim cuts a capture that was not made to loop down to the part that comes nearest to looping.
func (c *Character) trim(m *Move, poses [][]figure.Transform) {
	const ahead = 3 // poses that are compared as well, so that the two ends also move alike
	last, best := len(poses)-1, math.Inf(1)
	step, whole := 1+last/300, m.Duration
	for from := 0; from < last; from += step {
		for to := from + last/3; to+ahead <= last; to += step {
			if gap := (c.unlike(poses[from], poses[to]) + c.unlike(poses[from+ahead], poses[to+ahead])) / float64(to-from); gap < best {
				best, m.From, m.Duration = gap, whole*float64(from)/float64(last), whole*float64(to-from)/float64(last)
			}
		}
	}
}

// sew finds what each bone must gain over a loop to end as it began.
func (c *Character) sew(m *Move) {
	first, last := make([]figure.Transform, len(c.rest)), make([]figure.Transform, len(c.rest))
	c.sample(m, 0, first)
	c.sample(m, 1, last)
	for i := range first {
		m.seam = append(m.seam, geom.Pose{At: first[i].At.Sub(last[i].At), Turn: first[i].Turn.Mul(last[i].Turn.Inverse())})
	}
}

// sample fills in a move's pose at a phase, relative to parents, and in place.
func (c *Character) sample(m *Move, phase float64, pose []figure.Transform) {
	c.Figure.Rest(pose)
	c.Figure.Clips[m.Clip].Sample(m.From+float64(phase*m.Duration), pose)
	if m.travel != nil {
		travelled := m.travelled(phase).At(0)
		for i := range pose {
			if c.Figure.Bones[i].Parent == None {
				pose[i].At = pose[i].At.Sub(travelled)
			}
		}
	}
	for i, gain := range m.seam {
		pose[i].At = pose[i].At.Add(gain.At.Scale(phase))
		pose[i].Turn = chord(geom.Quat{W: 1}, gain.Turn, phase).Mul(pose[i].Turn).Unit()
	}
}

// film returns a move's placed poses at even phases from 0 to 1.
func (c *Character) film(m *Move) [][]figure.Transform {
	poses := make([][]figure.Transform, 1+int(geom.Clamp(m.Duration*90, 48, 900)))
	for i := range poses {
		poses[i] = make([]figure.Transform, len(c.rest))
		c.sample(m, float64(i)/float64(len(poses)-1), poses[i])
		c.Figure.Place(poses[i], poses[i])
	}
	return poses
}

// settle finds how a character with no idle clip stands: as the mean of its walk, since many rigs rest with their arms out.
func (c *Character) settle() {
	const moments = 16
	c.still = make([]figure.Transform, len(c.rest))
	c.Figure.Rest(c.still)
	if c.walk.move == None || len(c.legs) == MaxLegs {
		return
	}
	pose := make([]figure.Transform, len(c.rest))
	for i := range moments {
		c.sample(&c.moves[c.walk.move], float64(i)/moments, pose)
		shift(c.still, pose, 1/float64(i+1))
	}
	for i := range c.still {
		c.still[i].Turn = c.still[i].Turn.Unit()
	}
	// The legs stand as they do at rest, under the hips.
	for _, leg := range c.legs {
		for bone, b := range c.Figure.Bones {
			if holds(c.Figure, leg.Hip, bone) || holds(c.Figure, bone, leg.Hip) {
				c.still[bone] = b.Rest
			}
		}
	}
}
