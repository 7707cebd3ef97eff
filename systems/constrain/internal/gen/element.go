package main

import (
	"github.com/jostle/jostle/systems/constrain/internal/model"
	"github.com/jostle/jostle/systems/constrain/internal/trace"
)

type (
	number = trace.Number
	vec    = trace.Vec
)

// element is one lane of a kernel while it is recorded.
type element struct {
	*trace.Kernel
	full    bool
	corners []int // its own, among the lane's particles
	moved   []vec
	perMass []number
}

func (e *element) gather() {
	for particle := range e.Particles {
		moved, perMass := e.Gather("Moved", particle)
		e.corners, e.moved, e.perMass = append(e.corners, particle), append(e.moved, moved), append(e.perMass, perMass)
	}
}

// scatter writes the last particle first, since it may repeat another.
func (e *element) scatter() {
	for particle := e.Particles - 1; particle >= 0; particle-- {
		e.Scatter(particle, e.moved[particle], e.perMass[particle])
	}
}

// eachSide does some work on each side of a lane in turn, as an element with two corners.
func (e *element) eachSide(work func(*element)) {
	for side := range e.Sides {
		a, b := side, (side+1)%e.Particles
		if e.Side = side; e.Layout == model.Tether {
			b = e.Particles - 1
		}
		one := element{e.Kernel, e.full, []int{a, b}, []vec{e.moved[a], e.moved[b]}, []number{e.perMass[a], e.perMass[b]}}
		work(&one)
		e.moved[a], e.moved[b] = one.moved[0], one.moved[1]
	}
}

func (e *element) rest(i int) number { return e.Row(e.Rest(i)) }

// edge returns the way from corner 0 to another.
func (e *element) edge(corner int) vec {
	row := e.Edge(corner)
	return e.moved[corner].Sub(e.moved[0]).Add(vec{e.Row(row), e.Row(row + 1), e.Row(row + 2)})
}

// start begins a tick. It is given the particles' positions in place of their movements.
func (e *element) start() {
	for corner := 1; corner < e.Corners; corner++ {
		for axis, x := range e.moved[corner].Sub(e.moved[0]) {
			e.Write(e.Edge(corner)+axis, x)
		}
	}
	e.Write(model.Load, e.Constant(0))
}

func (e *element) startSides() { e.eachSide((*element).start) }

// gradient is that of a strain at each corner from 1 on. The one at corner 0 is minus their sum.
type gradient struct {
	at  []vec
	sum vec
}

func gradientOf(at ...vec) gradient {
	g := gradient{at, at[0]}
	for _, v := range at[1:] {
		g.sum = g.sum.Add(v)
	}
	return g
}

// ease returns how far a strain changes for a unit push.
func (e *element) ease(g gradient) number {
	ease := g.sum.Dot(g.sum).Mul(e.perMass[0])
	for i, v := range g.at {
		ease = ease.Add(v.Dot(v).Mul(e.perMass[i+1]))
	}
	return ease
}

// rate returns how far a strain has changed in this substep.
func (e *element) rate(g gradient) number {
	step := func(corner int) vec {
		before, _ := e.Gather("Before", e.corners[corner])
		return e.moved[corner].Sub(before)
	}
	first := step(0)
	rate := step(1).Sub(first).Dot(g.at[0])
	for i, v := range g.at[1:] {
		rate = rate.Add(step(i + 2).Sub(first).Dot(v))
	}
	return rate
}

// move takes the corners down a gradient.
func (e *element) move(g gradient, push number) {
	e.moved[0] = e.moved[0].Plus(g.sum, push.Mul(e.perMass[0]))
	for i, v := range g.at {
		e.moved[i+1] = e.moved[i+1].Minus(v, push.Mul(e.perMass[i+1]))
	}
}

// stiffness returns the element's at a strain. It is squeezed where a number is negative.
func (e *element) stiffness(strain, squeeze number) number {
	if !e.full {
		return e.Row(model.Stiffness)
	}
	share := strain.Abs().Mul(e.Law(model.FadeSlope)).Add(e.Law(model.Fade)).AtLeast(0).AtMost(1)
	return squeeze.IfNegative(e.Law(model.Compression), e.Row(model.Stiffness)).Mul(share)
}

// push returns the step of XPBD (Macklin et al. 2019), and adds it to the load.
// It is written with stiffness and not compliance, so that an element may have none.
func (e *element) push(stiffness, strain, ease, rate number) number {
	var push number
	if e.full {
		damping := stiffness.Div(ease.AtLeast(1e-18)).Sqrt().Mul(e.Law(model.Damping))
		push = stiffness.Mul(strain).Add(damping.Mul(rate)).Div(stiffness.Add(damping).Mul(ease).Plus(1))
	} else {
		push = stiffness.Div(stiffness.Mul(ease).Plus(1)).Mul(strain) // the quotient need not wait for the strain
	}
	e.Write(model.Load, push.Add(e.Row(model.Load)))
	return push
}

const shortest = 1e-12 // m, or strain

func (e *element) spans() {
	e.eachSide((*element).span)
	e.scatter()
}

// span keeps two particles at a distance.
func (e *element) span() {
	g := gradientOf(e.edge(1))
	length := g.sum.Dot(g.sum).Sqrt()
	strain, perLength := length.Sub(e.rest(0)), length.AtLeast(shortest).Inverse()
	push := e.push(e.stiffness(strain, strain), strain, e.perMass[0].Add(e.perMass[1]), e.rate(g).Mul(perLength))
	e.move(g, push.Div(length.AtLeast(shortest)))
}

func (e *element) tethers() {
	e.eachSide((*element).tether)
	last := e.Particles - 1
	e.Scatter(last, e.moved[last], e.perMass[last])
}

// tether keeps corner 1 within a distance of corner 0, which it leaves alone (Kim et al. 2012).
// Its load is how far it has moved the particle.
func (e *element) tether() {
	edge := e.edge(1)
	length := edge.Dot(edge).Sqrt()
	excess := length.Sub(e.rest(0)).AtLeast(0).Mul(e.Row(model.Stiffness))
	e.Write(model.Load, excess.Add(e.Row(model.Load)))
	e.moved[1] = e.moved[1].Minus(edge, excess.Div(length.AtLeast(shortest)))
}

// hinge keeps the angle between two triangles, which share corners 0 and 1 (Bridson et al. 2003).
func (e *element) hinge() {
	axis, a, b := e.edge(1), e.edge(2), e.edge(3)
	square, normalA, normalB := axis.Dot(axis).AtLeast(1e-18), axis.Cross(a), b.Cross(axis)
	length, perSquare := square.Sqrt(), square.Inverse()
	sin, cos := normalA.Dot(b).Mul(length), normalA.Dot(normalB)
	strain := angle(sin.Mul(e.rest(0)).Sub(cos.Mul(e.rest(1))), cos.Mul(e.rest(0)).Add(sin.Mul(e.rest(1))))

	thinnest := square.Mul(square).Times(1e-6).AtLeast(1e-30)
	atA := normalA.Scale(length.Div(normalA.Dot(normalA).Greater(thinnest)))
	atB := normalB.Scale(length.Div(normalB.Dot(normalB).Greater(thinnest)))
	g := gradientOf(atA.Scale(a.Dot(axis).Mul(perSquare).Times(-1)).Minus(atB, b.Dot(axis).Mul(perSquare)), atA, atB)
	e.move(g, e.push(e.stiffness(strain, length), strain, e.ease(g), e.rate(g)))
	e.scatter()
}

// angle is the arctangent of y over x, from the tangent of its quarter. It is within 0.01% up to a right angle.
func angle(y, x number) number {
	for range 2 {
		x = x.Add(x.Mul(x).Add(y.Mul(y)).Sqrt())
	}
	t := y.Div(x.AtLeast(1e-30)).AtLeast(-1).AtMost(1)
	square := t.Mul(t)
	return t.Mul(square.Times(16).Plus(60)).Div(square.Times(9).Plus(15))
}
