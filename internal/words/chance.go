package words

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// chance happens at a rate a second, whatever the tick rate.
func chance(c call) formula.Expr {
	rate, dt := c.Number(0), c.world.Dt
	if c.Args[0].Constant {
		if rate(nil) < 0 {
			return c.Fail("needs a rate of at least 0")
		}
		return c.Odds(1 - geom.Exp(float64(-rate(nil)*dt)))
	}
	key := c.Draw()
	return formula.OfBool(func(ctx *context) bool {
		expected, draw := float64(rate(ctx)*dt), key(ctx).Unit()
		// The probability is below what is expected, so most draws need no exponential.
		return draw < expected && draw < 1-geom.Exp(-expected)
	})
}

// noise is one smooth field for the whole world, from -1 to 1. A vector may have a time after it.
func noise(c call) formula.Expr {
	key := c.world.Seed.For(random.Named("noise"))
	axes := [3]func(*context) float64{}
	for i := range axes {
		axes[i] = func(*context) float64 { return 0 }
	}
	if c.Args[0].Type == formula.Vector || c.Args[0].Type == formula.Any && len(c.Args) < 3 {
		if len(c.Args) == 3 {
			return c.Fail("takes a vector and at most one number, or up to three numbers")
		}
		at, time := c.Vector(0), axes[0]
		if len(c.Args) == 2 {
			time = c.Number(1)
		}
		drift := geom.Vec3{X: 0.27, Y: 0.91, Z: 0.31} // mostly out of the ground, so that the pattern changes in place
		return formula.OfNumber(func(ctx *context) float64 { return key.Noise(at(ctx).Add(drift.Scale(time(ctx)))) })
	}
	for i := range c.Args {
		axes[i] = c.Number(i)
	}
	return formula.OfNumber(func(ctx *context) float64 {
		return key.Noise(geom.Vec3{X: axes[0](ctx), Y: axes[1](ctx), Z: axes[2](ctx)})
	})
}
