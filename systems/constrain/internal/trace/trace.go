// Package trace records what a kernel does to one element, and writes it out
// twice: as AVX2 for eight lanes, and as plain Go. So the two have the same bits.
package trace

import (
	"slices"

	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// Kernel is a recording.
type Kernel struct {
	Name string
	model.Layout
	Side  int // the one whose rows are read and written
	steps []*step
}

// Number is one that a kernel has read or worked out.
type Number struct{ *step }

type step struct {
	kernel *Kernel
	op     op
	args   []*step
	from   string // the field of model.Work that it reads or writes
	index  int    // of a row, a corner or a part
	value  float32
}

type op uint8

const (
	constant op = iota
	read
	gather // a mote, of which these are the numbers:
	part
	add
	sub
	mul
	div
	greater
	lesser
	sqrt
	abs
	choose
	write
	scatter
)

func (k *Kernel) record(s step, args ...Number) Number {
	s.kernel = k
	for _, a := range args {
		s.args = append(s.args, a.step)
	}
	k.steps = append(k.steps, &s)
	return Number{&s}
}

// Constant returns a number that is the same for all.
func (k *Kernel) Constant(x float32) Number { return k.record(step{op: constant, value: x}) }

// Row reads a row. What it returns must not be used once the row is written.
func (k *Kernel) Row(i int) Number {
	return k.record(step{op: read, from: "Rows", index: k.Side*k.Rows() + i})
}

// Law reads a row of the law.
func (k *Kernel) Law(i int) Number {
	return k.record(step{op: read, from: "Laws", index: k.Side*model.LawRows + i})
}

// Write sets a row.
func (k *Kernel) Write(i int, to Number) {
	k.record(step{op: write, from: "Rows", index: k.Side*k.Rows() + i}, to)
}

// Gather reads the mote at a corner, from Moved or Before.
func (k *Kernel) Gather(from string, corner int) (v Vec, perMass Number) {
	mote := k.record(step{op: gather, from: from, index: corner})
	for axis := range v {
		v[axis] = k.record(step{op: part, index: axis}, mote)
	}
	return v, k.record(step{op: part, index: 3}, mote)
}

// Scatter writes the mote at a corner to Moved.
func (k *Kernel) Scatter(corner int, v Vec, perMass Number) {
	k.record(step{op: scatter, from: "Moved", index: corner}, v[0], v[1], v[2], perMass)
}

func (a Number) apply(op op, more ...Number) Number {
	return a.kernel.record(step{op: op}, append([]Number{a}, more...)...)
}

func (a Number) Add(b Number) Number      { return a.apply(add, b) }
func (a Number) Sub(b Number) Number      { return a.apply(sub, b) }
func (a Number) Mul(b Number) Number      { return a.apply(mul, b) }
func (a Number) Div(b Number) Number      { return a.apply(div, b) }
func (a Number) Sqrt() Number             { return a.apply(sqrt) }
func (a Number) Abs() Number              { return a.apply(abs) }
func (a Number) Plus(x float32) Number    { return a.Add(a.kernel.Constant(x)) }
func (a Number) Times(x float32) Number   { return a.Mul(a.kernel.Constant(x)) }
func (a Number) Greater(b Number) Number  { return a.apply(greater, b) }
func (a Number) AtLeast(x float32) Number { return a.Greater(a.kernel.Constant(x)) }
func (a Number) AtMost(x float32) Number  { return a.apply(lesser, a.kernel.Constant(x)) }
func (a Number) Inverse() Number          { return a.kernel.Constant(1).Div(a) }
func (a Number) From(x float32) Number    { return a.kernel.Constant(x).Sub(a) }

// IfNegative returns one number where a is below zero, and another elsewhere.
func (a Number) IfNegative(then, otherwise Number) Number { return a.apply(choose, then, otherwise) }

// needed returns the steps on which what is written depends.
func needed(steps []*step) []*step {
	used := map[*step]bool{}
	for _, s := range slices.Backward(steps) {
		if used[s] = used[s] || s.op == write || s.op == scatter || s.op == storeHalf; used[s] {
			for _, a := range s.args {
				used[a] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return !used[s] })
}

// Vec is a vector.
type Vec [3]Number

func (a Vec) Add(b Vec) Vec      { return Vec{a[0].Add(b[0]), a[1].Add(b[1]), a[2].Add(b[2])} }
func (a Vec) Sub(b Vec) Vec      { return Vec{a[0].Sub(b[0]), a[1].Sub(b[1]), a[2].Sub(b[2])} }
func (a Vec) Scale(s Number) Vec { return Vec{a[0].Mul(s), a[1].Mul(s), a[2].Mul(s)} }
func (a Vec) Dot(b Vec) Number   { return a[0].Mul(b[0]).Add(a[1].Mul(b[1])).Add(a[2].Mul(b[2])) }

// Plus returns a + b·s.
func (a Vec) Plus(b Vec, s Number) Vec {
	return Vec{a[0].Add(b[0].Mul(s)), a[1].Add(b[1].Mul(s)), a[2].Add(b[2].Mul(s))}
}

// Minus returns a − b·s.
func (a Vec) Minus(b Vec, s Number) Vec {
	return Vec{a[0].Sub(b[0].Mul(s)), a[1].Sub(b[1].Mul(s)), a[2].Sub(b[2].Mul(s))}
}

func (a Vec) Cross(b Vec) Vec {
	axis := func(i, j int) Number { return a[i].Mul(b[j]).Sub(a[j].Mul(b[i])) }
	return Vec{axis(1, 2), axis(2, 0), axis(0, 1)}
}
