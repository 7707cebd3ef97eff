package animate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
)

// foothold is one foot, in the world. While it is down, it does not move at all.
type foothold struct {
	At     geom.Vec3 // its print, at the height that clears the ground
	Base   float64   // the height of a straight ramp from its last print to its next
	Offset geom.Vec2 // of At, from where the clips have it
	Aside  geom.Vec2 // as much of that as was meant, to fit it on a stair
	Facing geom.Vec2
	Slope  geom.Vec2
	Step   float64 // how far it is through a shuffle, or 0
	Down   bool
}

// A foot that is left behind shuffles to its place. Lengths are shares of the leg's.
const (
	uneasy, overstretched = 0.1, 0.3 // how far it is left while standing, and at all
	uneasyTurn, mostTurn  = 0.9, 0.6 // the cosines of how far it is left turned
	shuffleTime           = 0.25     // s
	shuffleLift           = 0.06

	flush       = 0.025 // the unevenness that a foot lies flat on
	lookAhead   = 0.3   // how soon a swinging foot rises for a stair
	fastestRise = 4     // a second
	settleLag   = 0.08  // s
)

// place moves a foot to where the clips want its print, unless it is down. It returns how firmly it is planted.
func (k *walker) place(h *foothold, leg *character.Leg, tread *character.Tread, want geom.Vec2) float64 {
	down, dt := tread.Down > 0.5, k.world.Dt
	switch {
	case !k.Known:
		*h = foothold{Facing: geom.Vec2(k.facing)}
		k.land(h, leg, want)
		h.Down = down
	case h.Down && down && !k.strained(h, want):
		h.Offset = h.At.Flat().Sub(want)
		if tread.Flat < 0.5 { // a toe that drags shows less than hips that dip for it
			strain := h.Offset.Sub(h.Aside)
			drag := strain.Limit(uneasy * k.size).Sub(strain).Scale(ease(dt, settleLag/2))
			if to := h.At.Add(drag.At(h.Slope.Dot(drag))); drag != (geom.Vec2{}) && math.Abs(k.seenFrom(to.Flat(), geom.Vec2{})-to.Y) < float64(flush*k.size) {
				h.At, h.Offset = to, h.Offset.Add(drag)
			}
		}
		// It pivots on the spot rather than wring the leg.
		if own := k.facing.local(h.Facing); own.Z < mostTurn {
			h.Facing = k.facing.world(geom.Vec2{X: math.Copysign(math.Sqrt(1-mostTurn*mostTurn), own.X), Z: mostTurn})
		}
	case h.Step > 0 || h.Down && down:
		before := h.Step
		h.Step, h.Offset = min(h.Step+float64(dt/shuffleTime), 1), h.At.Flat().Sub(want)
		share := 1 - figure.Smooth(1-h.Step)/figure.Smooth(1-before)
		if k.swing(h, leg, want, geom.Vec2{}, share, share); h.Step == 1 {
			if h.Step = 0; down {
				k.land(h, leg, h.At.Flat())
			}
		}
	default:
		ahead := k.way.Scale(tread.Ahead)
		moved := want.Sub(h.At.Flat().Sub(h.Offset)).Len() + float64(0.1*k.size*dt)
		share := moved / (moved + ahead.Len())
		if k.swing(h, leg, want, ahead, share, min(share, ease(dt, settleLag))); down {
			k.land(h, leg, h.At.Flat())
		}
	}
	if !h.Down {
		return 0
	}
	if tread.Flat > 0.99 {
		return 1
	}
	return tread.Flat
}

// strained reports whether a foot that is down should shuffle. Unless it must, it waits for the others to be down.
func (k *walker) strained(h *foothold, want geom.Vec2) bool {
	strain := h.At.Flat().Sub(want).Sub(h.Aside).Len() / k.size
	if strain > overstretched {
		return true
	}
	for i := range k.Holds {
		if k.Holds[i].Step > 0 {
			return false
		}
	}
	return k.way == geom.Vec2{} && (strain > uneasy || h.Facing.Dot(geom.Vec2(k.facing)) < uneasyTurn)
}

// swing carries a foot a share of the way to the height of its landing, which is ahead of
// where it is wanted, and takes away another share of its offset. It keeps the foot clear of the ground.
func (k *walker) swing(h *foothold, leg *character.Leg, want, ahead geom.Vec2, share, settle float64) {
	dt := k.world.Dt
	h.Facing = h.Facing.Lerp(geom.Vec2(k.facing), max(settle, ease(dt, settleLag))).Unit()
	landing, slope := k.fit(leg, want.Add(ahead), h.Facing)
	h.Aside = landing.Flat().Sub(want.Add(ahead))
	h.Offset, h.Slope, h.Base = h.Offset.Lerp(h.Aside, settle), h.Slope.Lerp(slope, share), geom.Lerp(h.Base, landing.Y, share)

	at, along := want.Add(h.Offset), h.Facing.Scale(k.scale)
	under, _ := k.ground(at)
	clear := max(h.Base, k.seenFrom(at, along.Scale(-leg.Heel)), k.seenFrom(at, along.Scale(leg.Toe).Add(ahead.Limit(lookAhead*k.size))))
	most := float64(fastestRise * k.size * dt)
	if ahead != (geom.Vec2{}) {
		most += float64(at.Sub(h.At.Flat()).Len() / 4)
	}
	h.At, h.Down = at.At(max(geom.Clamp(clear, h.At.Y-most, h.At.Y+most), under)), false
}

// seenFrom returns the height at a point of the plane of the ground at an offset from it.
func (k *walker) seenFrom(p, offset geom.Vec2) float64 {
	height, slope := k.ground(p.Add(offset))
	return height - slope.Dot(offset)
}

func (k *walker) land(h *foothold, leg *character.Leg, at geom.Vec2) {
	h.At, h.Slope = k.fit(leg, at, h.Facing)
	moved := h.At.Flat().Sub(at)
	h.Base, h.Offset, h.Aside, h.Down = h.At.Y, h.Offset.Add(moved), h.Aside.Add(moved), true
}

// fit returns the nearest print along a foot's length at which its toe is not in a stair, nor its
// heel, and its ball does not hang over an edge. If there is none, it returns the one given.
func (k *walker) fit(leg *character.Leg, at, facing geom.Vec2) (geom.Vec3, geom.Vec2) {
	along, margin := facing.Scale(k.scale), float64(flush*k.size)
	for _, shift := range [...]float64{0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45, -0.6} {
		p := at.Add(along.Scale(shift * (leg.Heel + leg.Toe)))
		height, slope := k.ground(p)
		gap := func(offset float64) float64 {
			ground, _ := k.ground(p.Add(along.Scale(offset)))
			return height + slope.Dot(along.Scale(offset)) - ground
		}
		if toe := gap(leg.Toe); toe > -margin && gap(-leg.Heel) > -margin && (toe < margin || gap(leg.Toe/2) < margin) {
			return p.At(height), slope
		}
	}
	height, slope := k.ground(at)
	return at.At(height), slope
}

// lie returns the rotation of a foot that lies flat on its slope.
func (h *foothold) lie() geom.Quat {
	yaw := geom.Quat{Y: h.Facing.X, W: 1 + h.Facing.Z}
	if h.Facing.Z < 0 {
		yaw = geom.Quat{Y: 1 - h.Facing.Z, W: h.Facing.X}
	}
	return geom.Quat{X: -h.Slope.Z, Z: h.Slope.X, W: 1 + math.Sqrt(1+h.Slope.Dot(h.Slope))}.Mul(yaw).Unit()
}
