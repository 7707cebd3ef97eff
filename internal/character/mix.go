package character

import "math"

// Sample is a moment of a move, and how much of a pose it makes.
type Sample struct {
	Move          int
	Phase, Weight float64 // from 0 to 1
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
	add := func(move int, phase, weight float32) {
		if move != None && weight > 0 {
			to = append(to, Sample{move, c.moves[move].PhaseAt(a.Stride, phase), float64(weight)})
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
			add(int(l.Move), l.Phase, own*(1-walk-run))
		default:
			if m := &c.moves[l.Move]; m.Retimed() {
				own = float32(own * m.share(a.Stride.Pace))
			}
			idle += l.Weight - own
			add(int(l.Move), l.Phase, own)
		}
	}
	if c.Spec.Idle != None {
		loops := time / max(c.moves[c.Spec.Idle].Duration, 1e-3)
		add(c.Spec.Idle, float32(loops-math.Floor(loops)), idle)
	}
	add(c.walk.move, 0, moving*walk)
	add(c.run.move, 0, moving*run)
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
