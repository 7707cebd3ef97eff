package touch

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// contact keeps two pieces of soft things apart.
type contact struct {
	slots  [4]int32
	shares [4]float32 // by which their moves add up to that of one piece from the other
	seen   f32.Vec    // that move, when it was made
	normal f32.Vec

	gap, thickness, friction float32
	slack                    float32 // how far they can move before it must be made again
}

// part keeps a patch's pieces from their rivals.
func (s *System) part(p *patch) {
	for i := range p.watches {
		w := &p.watches[i]
		for k, fresh := int32(0), false; k < w.count; k++ {
			c := &w.contacts[k]
			start := c.moved(s.motes.Before)
			if !fresh && square(start) > c.slack*c.slack {
				s.choose(&s.workers[0], p, w)
				k, fresh = -1, true
				continue
			}
			end := c.moved(s.motes.Moved)
			if gap := c.gap + end.Dot(c.normal); gap < 0 {
				was := c.gap + start.Dot(c.normal)
				sunk := f32.Lesser(-2*was/c.thickness, 1)
				s.separate(c, s.depth(was, gap, easeApart*sunk*sunk), end.Sub(start))
			}
		}
	}
}

// moved returns how far one piece has moved from the other since the contact was made.
func (c *contact) moved(motes []state.Mote) f32.Vec {
	return motes[c.slots[0]].Scale(c.shares[0]).Plus(motes[c.slots[1]].Vec, c.shares[1]).
		Plus(motes[c.slots[2]].Vec, c.shares[2]).Plus(motes[c.slots[3]].Vec, c.shares[3]).Sub(c.seen)
}

func (s *System) separate(c *contact, depth float32, step f32.Vec) {
	if depth <= 0 {
		return
	}
	moved, ways := s.motes.Moved, [2]f32.Vec{c.normal, c.normal.Scale(-1)}
	var gives [4]float32
	var ease float32
	var movable [2]float32 // of each side
	for k, slot := range c.slots {
		share := c.shares[k]
		if side := bit(share < 0) & 1; moved[slot].PerMass > 0 && !s.backed(slot, ways[side]) {
			gives[k] = float32(share * moved[slot].PerMass)
			ease, movable[side] = ease+float32(share*gives[k]), movable[side]+f32.Abs(share)
		}
	}
	if movable[0]+movable[1] < leverage {
		return
	}
	push := correction(c.normal, depth, step, c.friction).Scale(1 / ease)
	for k, slot := range c.slots {
		if gives[k] == 0 {
			continue
		}
		g, side := &s.grains[slot], bit(gives[k] < 0)&1
		moved[slot].Vec, g.pushed = moved[slot].Plus(push, gives[k]), [2]float32{s.now, s.now}
		if movable[1-side] == 0 && f32.Abs(c.shares[k]) >= leverage {
			g.prop, g.propped = ways[side], s.now
		}
	}
}
