package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
)

const (
	paceTime = 0.12 // s in which the pace follows the speed
	// Under this share of its own speed a gait takes shorter steps as well as
	// slower ones, each as the root of the speed, as people do.
	fullStride = 0.75
	// A run takes over between these shares of the way from the walk's speed to its own.
	runFrom, runBy = 0.25, 0.55
	stillPace      = 1e-3 // m/s
)

// gait is the walk or run that speed chooses.
type gait struct {
	move        int
	length      float32 // of its stride
	from, slope float32 // its share is (pace − from)·slope, or for the walk the root of that
}

func (c *Character) chooseGaits() {
	c.walk.move, c.run.move = None, None
	for _, i := range [...]int{c.Spec.Walk, c.Spec.Run} {
		if i == None || !c.moves[i].Retimed() {
			continue
		}
		m := &c.moves[i]
		if c.walk.move == None {
			c.walk = gait{i, float32(m.Length), 0, float32(1 / (fullStride * m.Speed))}
		} else if slower := c.moves[c.walk.move].Speed; m.Speed > slower {
			c.run = gait{i, float32(m.Length), float32(geom.Lerp(slower, m.Speed, runFrom)), float32(1 / ((runBy - runFrom) * (m.Speed - slower)))}
		}
	}
}

// shares returns how much of the walk and the run there is at a pace. The rest is idling.
func (c *Character) shares(pace float32) (walk, run float32) {
	run = f32.Lesser(f32.Greater(float32((pace-c.run.from)*c.run.slope), 0), 1)
	return f32.Greater(f32.Sqrt(f32.Lesser(float32(pace*c.walk.slope), 1))-run, 0), run
}

// Follow brings the pace toward a speed over a tick, and returns that speed in the figure's m/s.
func (s *Stride) Follow(speed, dt float32) float32 {
	speed /= s.Scale
	if s.Pace += float32((f32.Abs(speed) - s.Pace) * (dt / (dt + paceTime))); s.Pace < stillPace {
		s.Pace = 0
	}
	return speed
}

// Advance adds strides, which may be negative.
func (s *Stride) Advance(strides float32) {
	const most = 1 << 20
	s.Count += uint64(int64(f32.Lesser(f32.Greater(strides, -most), most) * OneStride))
}

// Walk advances by a tick the stride of an agent that has no blend. Its speed is negative if it backs.
func (c *Character) Walk(s *Stride, speed, dt float32) {
	speed = s.Follow(speed, dt)
	walk, run := c.shares(f32.Greater(s.Pace, f32.Abs(speed)))
	if length := float32(walk*c.walk.length) + float32(run*c.run.length); length > 0 {
		s.Advance(speed * dt / length)
	}
}

// WalkAll is Walk for some agents that face the way that they go.
func (c *Character) WalkAll(strides []Stride, velocities []geom.Vec3, dt float32) {
	for i := range strides {
		x, z := float32(velocities[i].X), float32(velocities[i].Z)
		c.Walk(&strides[i], f32.Sqrt(float32(x*x)+float32(z*z)), dt)
	}
}

// Cadence returns the strides a second of a blend, at a speed in the figure's m/s.
func (c *Character) Cadence(stride Stride, blend *Blend, speed float64) float64 {
	var buffer [MaxSamples]Sample
	var retimed, length, timed, cadence float64
	stride.Pace = max(stride.Pace, float32(math.Abs(speed)))
	for _, s := range c.Samples(&Act{Stride: stride, Blend: blend}, 0, buffer[:0]) {
		if m := &c.moves[s.Move]; m.Retimed() {
			retimed, length = retimed+s.Weight, length+float64(s.Weight*m.Length)
		} else if m.Strides > 0 {
			timed, cadence = timed+s.Weight, cadence+s.Weight*s.rate*float64(m.Strides)/m.Duration
		}
	}
	if retimed > 0 {
		// A gait that is barely faded in would otherwise have to scurry.
		const leastShare = 0.25
		cadence += retimed * speed / (length * max(1, leastShare/(retimed+timed)) * (retimed + timed) / retimed)
	}
	return cadence / max(retimed+timed, 1e-9)
}

// Sample is a moment of a move, and how much of a pose it makes.
type Sample struct {
	Move          int
	Phase, Weight float64 // from 0 to 1

	rate float64
}

// MaxSamples is the most that an act has.
const MaxSamples = MaxLayers + 3

var bySpeed = Blend{{Move: None, Weight: 1}}

// Samples appends the moves that make up an act at an agent's own time. Weight
// that is missing from 1, for want of an idle clip, is that of standing still.
func (c *Character) Samples(a *Act, time float64, to []Sample) []Sample {
	blend := a.Blend
	if blend == nil {
		blend = &bySpeed
	}
	add := func(move int, phase, weight, rate float32) {
		if move != None && weight > 0 {
			to = append(to, Sample{move, c.moves[move].PhaseAt(a.Stride, phase), float64(weight), float64(rate)})
		}
	}
	var idle, moving float32
	walk, run := c.shares(a.Stride.Pace)
	for _, l := range blend {
		switch own := l.Weight; {
		case own == 0:
		case l.Move == None:
			idle, moving = idle+float32(own*(1-walk-run)), moving+own
		case c.moves[l.Move].idles:
			moving += own
			add(int(l.Move), l.Phase, own*(1-walk-run), l.Rate)
		default:
			if m := &c.moves[l.Move]; m.Retimed() {
				own = float32(own * f32.Sqrt(min(a.Stride.Pace/float32(fullStride*m.Speed), 1)))
			}
			idle += l.Weight - own
			add(int(l.Move), l.Phase, own, l.Rate)
		}
	}
	if c.Spec.Idle != None {
		loops := time / max(c.moves[c.Spec.Idle].Duration, 1e-3)
		add(c.Spec.Idle, float32(loops-math.Floor(loops)), idle, 1)
	}
	add(c.walk.move, 0, moving*walk, 1)
	add(c.run.move, 0, moving*run, 1)
	return to
}

// Leading returns the move that an act's state has chosen, or else that its speed does, or None.
func (c *Character) Leading(a *Act) int {
	if a.Blend != nil && a.Blend[0].Move != None && len(c.moves) > 0 {
		return int(a.Blend[0].Move)
	}
	switch walk, run := c.shares(a.Stride.Pace); {
	case run > 0.5:
		return c.run.move
	case walk+run > 0.3:
		return c.walk.move
	}
	return c.Spec.Idle
}

// Playing returns the name of the leading move, or "".
func (c *Character) Playing(a *Act) string {
	if move := c.Leading(a); move != None {
		return c.moves[move].Name
	}
	return ""
}
