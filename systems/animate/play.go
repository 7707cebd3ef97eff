package animate

import (
	"math"

	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// Cue is a clip key: the plays to choose among on entering a state, and how to start one.
type Cue struct {
	Choices     []Choice
	Rate, Start func(*formula.Context) float64
	Fade        float64 // seconds, if the transition has no blend
}

// Choice is a play of the character, or character.None to go by speed.
type Choice struct {
	Play   int
	Weight func(*formula.Context) float64
}

// defaultFade is the seconds in which one clip gives way to another, unless the scene says.
const defaultFade = 0.2

// player is what an agent remembers of its blend.
type player struct {
	Entered     int64 // when it entered the state that it last heeded,
	State       uint32
	Faded, Fade uint32  // ticks so far, and in all
	Played      float64 // loops since it entered

	Next    character.Layer // chosen, and yet to start if it has weight
	Recount bool
}

var clipLot = random.Named("clip")

// cue chooses the next layer if the agent has entered a state.
func (s *System) cue(ctx *formula.Context, c *Cast, p *player, first bool) {
	cue, blend := s.role(ctx, c).Cue, uint32(0)
	if b := s.world.Behaviour.At(ctx.Table, ctx.Row); b != nil && (first || b.Entered != p.Entered || uint32(b.State) != p.State) {
		// A clip that the last state shared with this one goes on.
		shared := !first && uint32(b.State) != p.State && c.Roles[p.State].Cue == cue
		if p.Entered, p.State, p.Recount, blend = b.Entered, uint32(b.State), true, b.Blend; shared {
			return
		}
	} else if !first {
		return
	}
	p.Next = character.Layer{Move: character.None, Weight: 1, Rate: 1}
	fade := defaultFade
	if cue != nil {
		// Ranges are drawn anew on each entry.
		moment, era := ctx.Moment, ctx.Era
		ctx.Moment = uint64(clipLot.With(uint64(s.world.Clock.Tick)))
		ctx.Era = ctx.Moment
		p.Next.Move, fade = int32(cue.pick(ctx, s.world.Key(ctx).With(ctx.Moment).Unit())), cue.Fade
		p.Next.Rate, p.Next.Phase = float32(cue.Rate(ctx)), float32(cue.Start(ctx))
		ctx.Moment, ctx.Era = moment, era
	}
	if p.Faded, p.Fade = 0, blend; blend == 0 {
		p.Fade = uint32(min(s.world.Ticks(fade), math.MaxUint32))
	}
}

// pick chooses by weight, from a lot between 0 and 1. It reads each weight once.
func (c *Cue) pick(ctx *formula.Context, lot float64) int {
	chosen, total := c.Choices[0].Play, 0.0
	for _, choice := range c.Choices {
		weight := choice.Weight(ctx)
		if !(weight > 0) {
			continue
		}
		total += weight
		if share := weight / total; lot < share {
			chosen, lot = choice.Play, lot/share
		} else {
			lot = (lot - share) / (1 - share)
		}
	}
	return chosen
}

// start puts the chosen layer first, with no weight yet, so that the pose stays as it
// is however many blends are under way. A loop that is still fading out is taken up again.
func (p *player) start(c *character.Character, blend *character.Blend) {
	if p.Recount {
		p.Played, p.Recount = 0, false
	}
	if p.Next.Weight == 0 {
		return
	}
	next, loops := p.Next, p.Next.Move == character.None || !c.Move(int(p.Next.Move)).Hold
	p.Next, next.Weight = character.Layer{}, 0
	if next.Move == character.None || c.Move(int(next.Move)).Strides > 0 {
		next.Phase = 0
	}
	spare := len(blend) - 1
	for i, l := range blend {
		if l.Weight > 0 && l.Move == next.Move && loops {
			spare, next.Phase, next.Weight = i, l.Phase, l.Weight
			break
		}
		if l.Weight < blend[spare].Weight {
			spare = i
		}
	}
	copy(blend[1:], blend[:spare])
	blend[0] = next
	total := float32(0)
	for _, l := range blend {
		total += l.Weight
	}
	if total == 0 {
		blend[0].Weight, total = 1, 1
	}
	for i := range blend {
		blend[i].Weight /= total
	}
}

// fade gives the first layer a tick's more weight, which the rest lose in proportion.
func (p *player) fade(blend *character.Blend) {
	if blend[0].Weight == 1 && blend[1].Weight == 0 {
		return
	}
	kept := 0.0
	if p.Faded+1 < p.Fade {
		// By symmetry, this is the share that is left.
		left := func(faded uint32) float64 { return figure.Smooth(float64(p.Fade-faded) / float64(p.Fade)) }
		kept = left(p.Faded+1) / left(p.Faded)
		p.Faded++
	}
	blend[0].Weight = 1
	for i := 1; i < len(blend); i++ {
		if blend[i].Weight = float32(float64(blend[i].Weight) * kept); blend[i].Weight == 0 {
			blend[i] = character.Layer{}
		}
		blend[0].Weight -= blend[i].Weight
	}
	blend[0].Weight = max(blend[0].Weight, 1e-6)
}

// advance moves on each layer that keeps its own time, and counts the loops of the first.
func (p *player) advance(c *character.Character, blend *character.Blend, strides, dt float64) {
	for i := range blend {
		l, gained := &blend[i], strides
		if l.Weight == 0 {
			continue
		}
		if l.Move != character.None {
			m := c.Move(int(l.Move))
			if m.Strides > 0 {
				gained /= float64(m.Strides)
			} else {
				gained = float64(l.Rate) * dt / max(m.Duration, dt)
				phase := float64(l.Phase) + gained
				if l.Phase = float32(phase - math.Floor(phase)); m.Hold {
					l.Phase = float32(min(phase, 1))
				}
			}
		}
		if i == 0 {
			p.Played += gained
		}
	}
}

// loops returns how many times the first layer has played through.
func (p *player) loops(c *character.Character, first *character.Layer) float64 {
	const rounding = 1e-5 // so that 30 ticks make a second
	if first.Move != character.None && c.Move(int(first.Move)).Hold {
		return math.Floor(float64(first.Phase) + rounding)
	}
	return math.Floor(p.Played + rounding)
}
