package character

import (
	"github.com/jostle/jostle/components/geom"
)

// Tread is what the clips do with a foot at one moment, as if on level ground.
type Tread struct {
	Print geom.Vec2 // where its sole would be if it were laid flat
	Roll  geom.Vec3 // from there to where its sole is
	Hip   geom.Vec3 // where the hip is, less the way from the sole to the ankle
	Along float64   // how far the print is ahead of its mean place, along the gait
	Ahead float64   // how far it has yet to go over the ground before it lands
	Down  float64   // over a half, some of it is still against the ground
	Flat  float64   // at 1, all of it is
}

// A foot that is down is flat up to the first of these sines, and not at all by the second.
const flatTilt, rolledTilt = 0.07, 0.25

// leastFlat is the share of a gait's footfall that counts as flat, even if the foot rolls right through it.
const leastFlat = 0.55

func (t *trace) treads(m *Move, leg *Leg) []Tread {
	n := len(t.down)
	var lows, tilts []float64
	var mean geom.Vec2
	for i, f := range t.footfalls[:n] {
		if mean = mean.Add(f.print.Scale(1 / float64(n))); t.down[i] {
			lows, tilts = append(lows, f.low), append(tilts, f.tilt)
		}
	}
	floor, flat := quantile(lows, 0.5), flatTilt
	if m.Strides > 0 {
		flat = max(flat, quantile(tilts, leastFlat))
	}
	treads := make([]Tread, n+1)
	for i, f := range t.footfalls {
		tread := &treads[i]
		tread.Print, tread.Roll = f.print, f.sole.Sub(f.print.At(min(f.low, floor)))
		if tread.Hip = f.hip; m.Strides > 0 {
			tread.Along = f.print.Sub(mean).Dot(m.Way)
		}
		if t.down[min(i, n-1)] {
			tread.Down, tread.Flat = 1, geom.Clamp(1-(f.tilt-flat)/(rolledTilt-flatTilt), 0, 1)
		}
	}
	for _, swing := range spells(t.down, false) {
		landing := t.footfalls[(swing.start+swing.length)%n].print
		for k := 0; k < swing.length && m.Strides > 0; k++ {
			tread, seconds := &treads[(swing.start+k)%n], m.Duration*float64(swing.length-k)/float64(n)
			tread.Ahead = max(landing.Sub(tread.Print).Dot(m.Way)+float64(m.Speed*seconds), 0)
		}
	}
	if !m.Hold {
		treads[n].Ahead, treads[n].Down, treads[n].Flat = treads[0].Ahead, treads[0].Down, treads[0].Flat
	}
	return treads
}

func (t *Tread) add(u *Tread, weight, timing float64) {
	t.Print, t.Roll = t.Print.Add(u.Print.Scale(weight)), t.Roll.Add(u.Roll.Scale(weight))
	t.Hip = t.Hip.Add(u.Hip.Scale(weight))
	t.Along, t.Ahead = t.Along+float64(u.Along*weight), t.Ahead+float64(u.Ahead*weight)
	t.Down, t.Flat = t.Down+float64(u.Down*timing), t.Flat+float64(u.Flat*timing)
}

// stepping is the least weight at which gaits, and not the clips that they are mixed with, say when a foot is down.
const stepping = 0.15

// say is a gait's part in timing the feet. The heaviest has nearly all, since a walk and a run are seldom flat at once.
func say(weight float64) float64 {
	for range 4 {
		weight *= weight
	}
	return float64(weight)
}

// Treads fills in each foot of some samples. It returns the way that their gaits go, or zero if they are not stepping.
func (c *Character) Treads(samples []Sample, feet *[MaxLegs]Tread) (way geom.Vec2) {
	*feet = [MaxLegs]Tread{}
	gaits, says, resting := 0.0, 0.0, 1.0
	for _, s := range samples {
		if m := &c.moves[s.Move]; m.Strides > 0 {
			gaits, says, way = gaits+s.Weight, says+say(s.Weight), way.Add(m.Way.Scale(s.Weight))
		}
		resting -= s.Weight
	}
	if gaits < stepping {
		gaits, way = 0, geom.Vec2{}
	}
	for _, s := range samples {
		m, timing := &c.moves[s.Move], s.Weight
		if gaits > 0 {
			timing = say(s.Weight) * float64(min(m.Strides, 1)) / says
		}
		for leg, treads := range m.treads {
			i, share := between(len(treads), s.Phase)
			feet[leg].add(&treads[i], s.Weight*(1-share), timing*(1-share))
			feet[leg].add(&treads[i+1], s.Weight*share, timing*share)
		}
	}
	for leg := 0; leg < len(c.legs) && resting > 1e-4; leg++ {
		standing := Tread{Print: c.legs[leg].restingAt.Flat(), Hip: c.rest[c.legs[leg].Hip].At.Add(c.legs[leg].sole)}
		if gaits == 0 {
			standing.Down, standing.Flat = 1, 1
		}
		feet[leg].add(&standing, resting, resting)
	}
	return way.Unit()
}
