package character

import (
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

// share returns how much of a retimed gait there is at a pace. The rest is idling.
func (m *Move) share(pace float32) float32 {
	return f32.Sqrt(f32.Lesser(pace/float32(fullStride*m.Speed), 1))
}

// Follow brings the pace toward a speed over a tick, and returns that speed in the figure's m/s.
func (s *Stride) Follow(speed, dt float32) float32 {
	speed /= s.Scale
	s.follow(speed, dt/(dt+paceTime))
	return speed
}

func (s *Stride) follow(speed, share float32) {
	if s.Pace += float32((speed - s.Pace) * share); s.Pace+speed < stillPace {
		s.Pace = 0
	}
}

// Advance adds strides, which may be negative.
func (s *Stride) Advance(strides float32) {
	const most = 1 << 20
	s.Count += uint64(int64(f32.Lesser(f32.Greater(strides, -most), most) * OneStride))
}

// strideTable is the strides in a metre of the walk and run, at even paces up to that past which it does not change.
type strideTable struct {
	perMetre [1024]float32
	perPace  float32 // entries
}

func (c *Character) tabulate() {
	if c.walk.move == None {
		return
	}
	fastest := 1 / c.walk.slope
	if c.run.move != None {
		fastest = c.run.from + 1/c.run.slope
	}
	t := &c.strides
	t.perPace = float32(len(t.perMetre)-1) / fastest
	for i := range t.perMetre {
		walk, run := c.shares((float32(i) + 0.5) / t.perPace)
		t.perMetre[i] = 1 / (float32(walk*c.walk.length) + float32(run*c.run.length))
	}
}

// Walk advances by a tick the strides of some agents that have no blend, and face the way that
// they go. It is all that a plain crowd pays, so it has a table in place of Cadence's roots and branches.
func (c *Character) Walk(strides []Stride, velocities []geom.Vec3, dt float32) {
	const most = 1 << 40 // so that each conversion is in range
	const last = int64(len(c.strides.perMetre) - 1)
	t, share, tick := &c.strides, dt/(dt+paceTime), dt*OneStride
	for i, v := range velocities[:len(strides)] {
		s, x, z := &strides[i], float32(v.X), float32(v.Z)
		speed := f32.Sqrt(float32(x*x)+float32(z*z)) / s.Scale
		s.follow(speed, share)
		past := int64(f32.Lesser(s.Pace*t.perPace, most)) - last
		entry := last + past&(past>>63) // min, with no branch for a crowd to mispredict
		s.Count += uint64(int64(f32.Lesser(speed*tick*t.perMetre[entry&last], most)))
	}
}

// Cadence returns the strides a second of a blend, which may be nil, at a speed in the figure's m/s.
func (c *Character) Cadence(blend *Blend, pace, speed float32) float32 {
	if blend == nil {
		blend = &bySpeed
	}
	pace = f32.Greater(pace, speed)
	var retimed, length, timed, cadence float32 // two weights, each with its weighted sum
	for i := range blend {
		switch l := &blend[i]; {
		case l.Weight == 0:
		case l.Move == None || c.moves[l.Move].idles:
			walk, run := c.shares(pace)
			retimed += float32(l.Weight * (walk + run))
			length += float32(l.Weight * (float32(walk*c.walk.length) + float32(run*c.run.length)))
		case c.moves[l.Move].Retimed():
			weight := float32(l.Weight * c.moves[l.Move].share(pace))
			retimed, length = retimed+weight, length+float32(weight*float32(c.moves[l.Move].Length))
		case c.moves[l.Move].Strides > 0:
			m := &c.moves[l.Move]
			timed, cadence = timed+l.Weight, cadence+l.Weight*l.Rate*float32(m.Strides)/float32(m.Duration)
		}
	}
	all := retimed + timed
	if length > 0 {
		// A gait that is barely faded in would otherwise have to scurry.
		const leastShare = 0.25
		cadence += retimed * speed / (length / retimed * f32.Greater(all, leastShare))
	}
	return cadence / f32.Greater(all, 1e-9)
}
