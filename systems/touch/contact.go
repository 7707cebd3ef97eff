package touch

import (
	"slices"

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

// partAll keeps soft things apart. In a crush, mending one contact breaks the next, so those patches go again.
func (s *System) partAll() {
	const turns = 4
	s.crushed = append(s.crushed[:0], s.busy...)
	for turn := 0; turn < turns && len(s.crushed) > 0; turn++ {
		s.crushed = slices.DeleteFunc(s.crushed, func(p *patch) bool { return !s.part(p) })
		for _, p := range s.crushed {
			s.refend(&s.workers[0], p.scenery, jostled)
		}
	}
}

// part keeps a patch's pieces from their rivals, and reports whether any was far in.
func (s *System) part(p *patch) (crushed bool) {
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
				depth := s.depth(was, gap, easeApart*sunk*sunk)
				s.separate(c, depth, end.Sub(start))
				crushed = crushed || depth > c.thickness/8
			}
		}
	}
	return crushed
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
	var held [2]float32 // the share of each side that is backed
	for k, slot := range &c.slots {
		if side := bit(c.shares[k] < 0) & 1; s.backed(slot, ways[side]) {
			held[side] += f32.Abs(c.shares[k])
		}
	}
	// The side that is better backed stands firm, and backs the other in its turn.
	const neither = 2
	firm := bit(held[1] > held[0]) & 1
	if held[firm] < 0.5 {
		firm = neither
	}
	var gives [4]float32
	var ease, movable float32
	for k, slot := range &c.slots {
		if share := c.shares[k]; moved[slot].PerMass > 0 && bit(share < 0) != firm {
			gives[k] = float32(share * moved[slot].PerMass)
			ease, movable = ease+float32(share*gives[k]), movable+f32.Abs(share)
		}
	}
	if movable < leverage {
		return
	}
	push := correction(c.normal, depth, step, c.friction).Scale(1 / unlevered(ease, gives[:], depth))
	for k, slot := range &c.slots {
		if g := &s.grains[slot]; gives[k] != 0 {
			moved[slot].Vec, g.pushed = moved[slot].Plus(push, gives[k]), [2]float32{s.now, s.now}
			if firm != neither && g.propped != s.now && f32.Abs(c.shares[k]) >= leverage {
				g.prop, g.propped = ways[1-firm], s.now
			}
		}
	}
}
