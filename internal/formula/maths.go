package formula

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// functions are those that need no world. Angles are in degrees.
var functions = map[string]Function{
	"abs":   of1(math.Abs),
	"sign":  of1(sign),
	"floor": of1(math.Floor),
	"ceil":  of1(math.Ceil),
	"round": of1(math.Round),
	"fract": of1(func(x float64) float64 { return x - math.Floor(x) }),
	"sqrt":  of1(math.Sqrt),
	"exp":   of1(geom.Exp),
	"log":   of1(geom.Log),
	"tanh":  of1(geom.Tanh),
	"sin":   of1(func(x float64) float64 { return geom.Sin(radians(x)) }),
	"cos":   of1(func(x float64) float64 { return geom.Cos(radians(x)) }),
	"tan":   of1(func(x float64) float64 { return geom.Tan(radians(x)) }),
	"asin":  of1(func(x float64) float64 { return geom.Asin(x) / geom.Degree }),
	"acos":  of1(func(x float64) float64 { return geom.Acos(x) / geom.Degree }),
	"atan":  of1(func(x float64) float64 { return geom.Atan(x) / geom.Degree }),
	"atan2": of2("y, x", func(y, x float64) float64 { return geom.Atan2(y, x) / geom.Degree }),
	"pow":   of2("x, power", geom.Pow),
	"mod":   of2("x, divisor", modulo),
	"min":   of2("a, b, ...", func(a, b float64) float64 { return min(a, b) }),
	"max":   of2("a, b, ...", func(a, b float64) float64 { return max(a, b) }),
	"clamp": of3("x, low, high", geom.Clamp),
	"smoothstep": of3("low, high, x", func(low, high, x float64) float64 {
		t := geom.Clamp((x-low)/(high-low), 0, 1)
		return t * t * (3 - float64(2*t))
	}),
	"fit":  {"x, from_low, from_high, to_low, to_high", true, fit},
	"lerp": {"a, b, t", true, lerp},

	"length":    {"vector", true, length},
	"normalize": {"vector", true, normalise},
	"normalise": {"vector", true, normalise},
	"dot":       {"a, b", true, dot},
	"cross":     {"a, b", true, cross},
	"angle":     {"a, b", true, angle},
	"rotate":    {"orientation, vector", true, rotate},

	"random": {"low?, high?", false, uniform},
	"normal": {"mean, deviation", false, normal},
}

func sign(x float64) float64 {
	if x > 0 || x < 0 {
		return math.Copysign(1, x)
	}
	return x
}

func radians(degrees float64) float64 { return float64(math.Mod(degrees, 360) * geom.Degree) }

func of1(f func(float64) float64) Function {
	return Function{"x", true, func(c *Call) Expr {
		x := c.Number(0)
		return OfNumber(func(ctx *Context) float64 { return f(x(ctx)) })
	}}
}

// of2 folds any further arguments in from the left.
func of2(takes string, f func(a, b float64) float64) Function {
	return Function{takes, true, func(c *Call) Expr {
		result := c.Number(0)
		for i := 1; i < len(c.Args); i++ {
			a, b := result, c.Number(i)
			result = func(ctx *Context) float64 { return f(a(ctx), b(ctx)) }
		}
		return OfNumber(result)
	}}
}

func of3(takes string, f func(a, b, c float64) float64) Function {
	return Function{takes, true, func(c *Call) Expr {
		x, y, z := c.Number(0), c.Number(1), c.Number(2)
		return OfNumber(func(ctx *Context) float64 { return f(x(ctx), y(ctx), z(ctx)) })
	}}
}

func fit(c *Call) Expr {
	x, fromLow, fromHigh, toLow, toHigh := c.Number(0), c.Number(1), c.Number(2), c.Number(3), c.Number(4)
	return OfNumber(func(ctx *Context) float64 {
		low := fromLow(ctx)
		return geom.Lerp(toLow(ctx), toHigh(ctx), geom.Clamp((x(ctx)-low)/(fromHigh(ctx)-low), 0, 1))
	})
}

func lerp(c *Call) Expr {
	t := c.Number(2)
	if slices.ContainsFunc(c.Args[:2], spatial) {
		a, b := c.Vector(0), c.Vector(1)
		return OfVector(func(ctx *Context) geom.Vec3 { return a(ctx).Lerp(b(ctx), t(ctx)) })
	}
	if c.Args[0].Type == Any && c.Args[1].Type == Any {
		a, b := c.Vector(0), c.Vector(1)
		return loose(func(ctx *Context) geom.Vec3 { return a(ctx).Lerp(b(ctx), t(ctx)) })
	}
	a, b := c.Number(0), c.Number(1)
	return OfNumber(func(ctx *Context) float64 { return geom.Lerp(a(ctx), b(ctx), t(ctx)) })
}

func length(c *Call) Expr {
	v := c.Vector(0)
	return OfNumber(func(ctx *Context) float64 { return v(ctx).Len() })
}

func normalise(c *Call) Expr {
	v := c.Vector(0)
	return OfVector(func(ctx *Context) geom.Vec3 { return v(ctx).Unit() })
}

func dot(c *Call) Expr {
	a, b := c.Vector(0), c.Vector(1)
	return OfNumber(func(ctx *Context) float64 { return a(ctx).Dot(b(ctx)) })
}

func cross(c *Call) Expr {
	a, b := c.Vector(0), c.Vector(1)
	return OfVector(func(ctx *Context) geom.Vec3 { return a(ctx).Cross(b(ctx)) })
}

func angle(c *Call) Expr {
	a, b := c.Vector(0), c.Vector(1)
	return OfNumber(func(ctx *Context) float64 {
		p, q := a(ctx).Unit(), b(ctx).Unit()
		return geom.Atan2(p.Cross(q).Len(), p.Dot(q)) / geom.Degree
	})
}

func rotate(c *Call) Expr {
	v := c.Vector(1)
	if c.Args[0].Type == Vector {
		angles := c.Vector(0)
		return OfVector(func(ctx *Context) geom.Vec3 { return geom.Euler(angles(ctx).Scale(geom.Degree)).Rotate(v(ctx)) })
	}
	turn := c.As(0, Rotation).Rotation
	return OfVector(func(ctx *Context) geom.Vec3 { return turn(ctx).Rotate(v(ctx)) })
}

func uniform(c *Call) Expr {
	key := c.Draw()
	switch len(c.Args) {
	case 0:
		return OfNumber(func(ctx *Context) float64 { return key(ctx).Unit() })
	case 1:
		return c.Fail("takes both ends, or neither")
	}
	low, high := c.Number(0), c.Number(1)
	return OfNumber(func(ctx *Context) float64 { return key(ctx).Between(low(ctx), high(ctx)) })
}

func normal(c *Call) Expr {
	key, mean, deviation := c.Draw(), c.Number(0), c.Number(1)
	return OfNumber(func(ctx *Context) float64 { return mean(ctx) + float64(deviation(ctx)*key(ctx).Normal()) })
}
