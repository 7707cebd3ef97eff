package main

import "github.com/jostle/jostle/systems/constrain/internal/model"

// Triangles and tetrahedra are as rigid as possible: their strain is ‖F − R‖,
// where F takes the rest shape to the present one, and R is the nearest rotation.

// restore pushes on the strain, given the columns of F − R and the gradient of half its square.
func (e *element) restore(off []vec, g gradient, squeeze number, stiffening *number) {
	square := off[0].Dot(off[0])
	for _, column := range off[1:] {
		square = square.Add(column.Dot(column))
	}
	strain := square.Sqrt()
	perStrain, stiffness := strain.AtLeast(shortest).Inverse(), e.stiffness(strain, squeeze)
	if stiffening != nil {
		stiffness = stiffness.Mul(square.AtMost(100).Mul(*stiffening).Plus(1))
	}
	// A whole step against a strain that is hard to move would overshoot in those that are easy, and jitter for ever.
	least := e.rest(e.Rests - e.Corners).Mul(e.perMass[0])
	for corner := 1; corner < e.Corners; corner++ {
		least = least.Add(e.rest(e.Rests - e.Corners + corner).Mul(e.perMass[corner]))
	}
	push := e.push(stiffness, strain, e.ease(g).Mul(perStrain).Mul(perStrain).Greater(least), e.rate(g).Mul(perStrain))
	e.move(g, push.Mul(perStrain))
}

func (e *element) triangle() {
	xx, xy, yy := e.rest(0), e.rest(1), e.rest(2)
	first := e.edge(1)
	u, v := first.Scale(xx), first.Scale(xy).Plus(e.edge(2), yy)

	// R is F over the root of FᵀF, which in two dimensions has a closed form.
	uu, uv, vv := u.Dot(u), u.Dot(v), v.Dot(v)
	area := uu.Mul(vv).Sub(uv.Mul(uv)).AtLeast(1e-8).Sqrt()
	scale := uu.Add(vv).Add(area.Add(area)).Sqrt().Mul(area).Inverse()
	across := uv.Mul(scale)
	offU := u.Minus(u, vv.Add(area).Mul(scale)).Plus(v, across)
	offV := v.Minus(v, uu.Add(area).Mul(scale)).Plus(u, across)

	e.restore([]vec{offU, offV}, gradientOf(offU.Scale(xx).Plus(offV, xy), offV.Scale(yy)), area.Plus(-1), nil)
	e.scatter()
}

func (e *element) tet() {
	mix := func(of [3]vec, first, stride int) vec {
		return of[0].Scale(e.rest(first)).Plus(of[1], e.rest(first+stride)).Plus(of[2], e.rest(first+2*stride))
	}
	edges := [3]vec{e.edge(1), e.edge(2), e.edge(3)}
	squeeze := edges[0].Cross(edges[1]).Dot(edges[2]).Mul(e.rest(model.PerVolume)).Plus(-1)
	f := [3]vec{mix(edges, 0, 3), mix(edges, 1, 3), mix(edges, 2, 3)}
	r := e.turn(f)
	off := [3]vec{f[0].Sub(r[0]), f[1].Sub(r[1]), f[2].Sub(r[2])}
	stiffening := e.rest(model.Stiffening)
	e.restore(off[:], gradientOf(mix(off, 0, 1), mix(off, 3, 1), mix(off, 6, 1)), squeeze, &stiffening)
	e.keepVolume()
	e.scatter()
}

// turn takes one step from the last rotation toward F's, and returns its columns (Müller et al. 2016).
// It is always a true rotation, so a tetrahedron that is inside out is pushed back.
func (e *element) turn(f [3]vec) [3]vec {
	v, w := vec{e.Row(e.Turn(0)), e.Row(e.Turn(1)), e.Row(e.Turn(2))}, e.Row(e.Turn(3))
	r := columns(v, w)
	torque := r[0].Cross(f[0]).Add(r[1].Cross(f[1])).Add(r[2].Cross(f[2]))
	trace := r[0].Dot(f[0]).Add(r[1].Dot(f[1])).Add(r[2].Dot(f[2]))
	// At 3/2 of the paper's step, it is Newton's for small strains, so a spinning solid feels no drag.
	half := torque.Scale(e.Constant(0.75).Div(trace.Abs().AtLeast(2)))
	v, w = v.Add(half.Cross(v)).Plus(half, w), w.Sub(half.Dot(v))
	scale := v.Dot(v).Add(w.Mul(w)).AtLeast(shortest).Sqrt().Inverse()
	v, w = v.Scale(scale), w.Mul(scale)
	for i, x := range append(v[:], w) {
		e.Write(e.Turn(i), x)
	}
	return columns(v, w)
}

// columns returns those of a unit quaternion's matrix.
func columns(v vec, w number) [3]vec {
	twice, one := v.Add(v), func(a, b number) number { return a.Add(b).From(1) }
	xx, yy, zz := v[0].Mul(twice[0]), v[1].Mul(twice[1]), v[2].Mul(twice[2])
	xy, yz, zx := v[0].Mul(twice[1]), v[1].Mul(twice[2]), v[2].Mul(twice[0])
	spin := twice.Scale(w)
	return [3]vec{
		{one(yy, zz), xy.Add(spin[2]), zx.Sub(spin[1])},
		{xy.Sub(spin[2]), one(zz, xx), yz.Add(spin[0])},
		{zx.Add(spin[1]), yz.Sub(spin[0]), one(xx, yy)},
	}
}

func (e *element) keepVolume() {
	a, b, c := e.edge(1), e.edge(2), e.edge(3)
	g, perVolume := gradientOf(b.Cross(c), c.Cross(a), a.Cross(b)), e.rest(model.PerVolume)
	stiffness := e.rest(model.VolumeStiffness).Mul(perVolume)
	strain := a.Dot(g.at[0]).Mul(perVolume).Plus(-1)
	e.move(g, stiffness.Mul(strain).Div(e.ease(g).Mul(perVolume).Mul(stiffness).Plus(1)))
}
