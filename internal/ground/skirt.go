package ground

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// skirt swings a blocked way to one side, +1 being the Perp side, until it
// clears a corner that the disc can get round, and adds the turn there. It
// returns the first wall that stood between the disc and a corner, if any did.
func (d *detour) skirt(from int, w *wall, side float64) (between *wall) {
	p, swung := d.turns[from].at.Flat(), 0.0
	corner, least := w.outerEnd(p, d.radius, side)
	for range mostCorners {
		if corner.Flat().Sub(d.turns[0].corner).Len() > horizon {
			break
		}
		if next, joined := d.beyond(corner, p, side); joined {
			corner = next
			continue
		}
		t, blocker := d.pass(from, corner, side)
		if blocker == nil {
			d.add(t, side)
			break
		}
		between = cmp.Or(between, blocker)
		next, grazing := blocker.outerEnd(p, d.radius, side)
		swing := bearing(least, grazing, side)
		if swing <= swung {
			break // it has come full circle
		}
		corner, swung = next, swing
	}
	return between
}

// pass returns the turn that goes straight from another past one side of a
// corner, or else the wall that is in the way.
func (d *detour) pass(from int, corner geom.Vec3, side float64) (t turn, blocker *wall) {
	last := &d.turns[from]
	p := last.at.Flat()
	// Leave a berth if there is room for one, and otherwise graze the corner.
	for _, room := range [2]float64{d.radius + berth, d.radius + leeway} {
		heading, abreast := tangent(p, corner.Flat(), room, side)
		var distance float64
		blocker, distance = d.firstWall(last.at, heading, abreast+float64(2*room), d.radius, d.off)
		spare := distance - abreast
		if spare <= room/2 {
			continue
		}
		past := p.Add(heading.Scale(abreast + float64(spare/2)))
		t = turn{corner: corner.Flat(), at: past.At(corner.Y), heading: heading, before: from}
		t.walked = last.walked + t.corner.Sub(last.corner).Len()
		if from != 0 {
			t.walked += d.arc(last.heading, heading)
		}
		toGoal := d.goal.Sub(t.corner)
		t.estimate = t.walked + d.arc(heading, toGoal.Unit()) + toGoal.Len()
		return t, nil
	}
	return turn{}, blocker
}

// arc returns roughly how far the disc goes round a corner to change its heading.
func (d *detour) arc(from, to geom.Vec2) float64 { return float64(d.radius * to.Sub(from).Len()) }

// beyond looks for walls that leave no room to pass between them and a corner.
// It returns the end of theirs that is furthest to the side as seen from p.
func (d *detour) beyond(corner geom.Vec3, p geom.Vec2, side float64) (next geom.Vec3, joined bool) {
	at, width := corner.Flat(), float64(2*d.radius)
	grazing, _ := tangent(p, at, d.radius, side)
	widest := 1e-9
	d.wallsNear(disc(at, width), d.off, func(w *wall) {
		if w.front(p) < -skin || w.nearest(at).Flat().Sub(at).Len() >= width || !d.onStorey(w, corner) {
			return
		}
		end, heading := w.outerEnd(p, d.radius, side)
		if swing := bearing(grazing, heading, side); swing > widest && swing < 2 {
			next, joined, widest = end, true, swing
		}
	})
	return next, joined
}

// outerEnd returns the end of the wall that a disc at p must swing further to one side to miss.
func (w *wall) outerEnd(p geom.Vec2, radius, side float64) (end geom.Vec3, grazing geom.Vec2) {
	pastA, _ := tangent(p, w.a, radius, side)
	pastB, _ := tangent(p, w.b, radius, side)
	if side*pastA.Cross(pastB) > 0 {
		return w.end(1), pastB
	}
	return w.end(-1), pastA
}

// tangent returns the unit heading from p that passes a corner on one side with
// the given room, and how far along it the corner is abreast. From too near the
// corner, it goes round it.
func tangent(p, corner geom.Vec2, room, side float64) (heading geom.Vec2, abreast float64) {
	toCorner := corner.Sub(p)
	abreast = math.Sqrt(max(toCorner.Dot(toCorner)-float64(room*room), 0))
	return toCorner.Scale(abreast).Add(toCorner.Perp().Scale(side * room)).Unit(), abreast
}

// bearing grows from 0 to 4 as b swings a full circle from a, to one side. It orders angles without measuring them.
func bearing(a, b geom.Vec2, side float64) float64 {
	x, z := a.Dot(b), float64(side*a.Cross(b))
	cosine := x / (math.Abs(x) + math.Abs(z))
	if z < 0 {
		return 3 + cosine
	}
	return 1 - cosine
}
