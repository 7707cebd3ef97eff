package rigid

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// These are the plain kernels. Those in assembly do the same operations in the same order.

type vec = f32.Vec

func lane(v *model.Vec, i int) vec { return vec{X: v.X[i&7], Y: v.Y[i&7], Z: v.Z[i&7]} }

// couple is the two bodies of one lane.
type couple struct {
	va, wa, vb, wb vec
	perA, perB     float32
	lane           int
}

func (c *couple) load(b *model.Batch, i int, motions []model.Motion) {
	ma, mb := &motions[b.A[i]], &motions[b.B[i]]
	c.va, c.wa, c.perA = vec{X: ma.VX, Y: ma.VY, Z: ma.VZ}, vec{X: ma.WX, Y: ma.WY, Z: ma.WZ}, ma.PerMass
	c.vb, c.wb, c.perB = vec{X: mb.VX, Y: mb.VY, Z: mb.VZ}, vec{X: mb.WX, Y: mb.WY, Z: mb.WZ}, mb.PerMass
	c.lane = i
}

func (c *couple) store(b *model.Batch, motions []model.Motion) {
	if m := &motions[b.A[c.lane]]; c.perA != 0 {
		m.VX, m.VY, m.VZ, m.WX, m.WY, m.WZ = c.va.X, c.va.Y, c.va.Z, c.wa.X, c.wa.Y, c.wa.Z
	}
	if m := &motions[b.B[c.lane]]; c.perB != 0 {
		m.VX, m.VY, m.VZ, m.WX, m.WY, m.WZ = c.vb.X, c.vb.Y, c.vb.Z, c.wb.X, c.wb.Y, c.wb.Z
	}
}

// speed returns how fast B leaves A along a row.
func (c *couple) speed(along vec, r *model.Row) float32 {
	return c.vb.Sub(c.va).Dot(along) + c.wb.Dot(lane(&r.ArmB, c.lane)) - c.wa.Dot(lane(&r.ArmA, c.lane))
}

func (c *couple) push(along vec, r *model.Row, impulse float32) {
	c.va, c.vb = c.va.Minus(along, impulse*c.perA), c.vb.Plus(along, impulse*c.perB)
	c.wa, c.wb = c.wa.Minus(lane(&r.TurnA, c.lane), impulse), c.wb.Plus(lane(&r.TurnB, c.lane), impulse)
}

func (c *couple) twist(b *model.Batch, impulse float32) {
	c.wa, c.wb = c.wa.Minus(lane(&b.TwistA, c.lane), impulse), c.wb.Plus(lane(&b.TwistB, c.lane), impulse)
}

// vacant reports whether a lane is spare. B is never the world.
func vacant(b *model.Batch, i int) bool { return b.B[i] == 0 }

// warmPlain applies the impulses of the last step again.
func warmPlain(batches []model.Batch, motions []model.Motion, _ *model.Pass) {
	var c couple
	for n := range batches {
		b := &batches[n]
		for i := 0; b.Loaded != 0 && i < model.Width && !vacant(b, i); i++ {
			c.load(b, i, motions)
			for j := range b.Points[:b.Count] {
				c.push(lane(&b.Normal, i), &b.Points[j].Row, b.Points[j].Impulse[i])
			}
			c.twist(b, b.TwistImpulse[i])
			for j := range b.Slides {
				c.push(lane(&b.Tangents[j], i), &b.Slides[j], b.Slides[j].Impulse[i])
			}
			c.store(b, motions)
		}
	}
}

// solvePlain corrects each impulse once.
func solvePlain(batches []model.Batch, motions []model.Motion, pass *model.Pass) {
	var c couple
	for n := range batches {
		b := &batches[n]
		for i := 0; b.Loaded == 0 && i < model.Width && !vacant(b, i); i++ {
			if c.load(b, i, motions); c.closing(b, pass) {
				b.Loaded = 1
			}
		}
		for i := 0; b.Loaded != 0 && i < model.Width && !vacant(b, i); i++ {
			c.load(b, i, motions)
			load, leverage := c.press(b, pass)
			c.rub(b, load*b.Friction[i], leverage*b.Friction[i])
			c.store(b, motions)
		}
	}
}

// bias returns the speed at which a point may close. A gap may close within the step, and no more. An overlap is a spring.
func bias(gap float32, pass *model.Pass) float32 {
	if gap > 0 {
		return float32(gap * pass.PerStep)
	}
	return f32.Greater(gap*pass.Rate, pass.Fastest)
}

// closing reports whether any point needs an impulse.
func (c *couple) closing(b *model.Batch, pass *model.Pass) bool {
	i := c.lane & 7
	for j := range b.Points[:b.Count] {
		if p := &b.Points[j]; p.Mass[i]*(c.speed(lane(&b.Normal, i), &p.Row)+bias(p.Gap[i], pass)) < 0 {
			return true
		}
	}
	return false
}

// press solves the points, and returns the sum of their impulses and of their moments.
func (c *couple) press(b *model.Batch, pass *model.Pass) (load, leverage float32) {
	i := c.lane & 7
	normal := lane(&b.Normal, i)
	for j := range b.Points[:b.Count] {
		p := &b.Points[j]
		gap, old := p.Gap[i], p.Impulse[i]
		firmness, give := float32(1), float32(0)
		if !(gap > 0) {
			firmness, give = pass.Firmness, pass.Give
		}
		impulse := f32.Greater(old-float32(old*give)-float32(p.Mass[i]*firmness*(c.speed(normal, &p.Row)+bias(gap, pass))), 0)
		c.push(normal, &p.Row, impulse-old)
		p.Impulse[i] = impulse
		p.Total[i] += float32(impulse * pass.Tally)
		load, leverage = load+impulse, leverage+float32(impulse*p.Lever[i])
	}
	return load, leverage
}

// rub solves friction, up to a limit on its impulse and one on its moment.
func (c *couple) rub(b *model.Batch, most, mostTwist float32) {
	i := c.lane & 7
	old := b.TwistImpulse[i]
	twist := old - float32(b.TwistMass[i]*c.wb.Sub(c.wa).Dot(lane(&b.Normal, i)))
	b.TwistImpulse[i] = f32.Lesser(f32.Greater(twist, 0-float32(mostTwist)), mostTwist)
	c.twist(b, b.TwistImpulse[i]-old)

	along, across, first, second := lane(&b.Tangents[0], i), lane(&b.Tangents[1], i), &b.Slides[0], &b.Slides[1]
	u := first.Impulse[i] - float32(b.SlideMass[i]*c.speed(along, first))
	v := second.Impulse[i] - float32(b.SlideMass[i]*c.speed(across, second))
	length := f32.Sqrt(float32(u*u) + float32(v*v))
	scale := f32.Lesser(most/f32.Greater(length, model.Tiny), 1)
	u, v = float32(u*scale), float32(v*scale)
	c.push(along, first, u-first.Impulse[i])
	c.push(across, second, v-second.Impulse[i])
	first.Impulse[i], second.Impulse[i] = u, v
}

// advancePlain moves the gaps on by a step. To first order that is exact, even for a rolling ball.
func advancePlain(batches []model.Batch, motions []model.Motion, pass *model.Pass) {
	var c couple
	for n := range batches {
		b := &batches[n]
		for i := 0; i < model.Width && !vacant(b, i); i++ {
			c.load(b, i, motions)
			for j := range b.Points[:b.Count] {
				p := &b.Points[j]
				p.Gap[i] += float32(c.speed(lane(&b.Normal, i), &p.Row) * pass.Step)
			}
		}
	}
}
