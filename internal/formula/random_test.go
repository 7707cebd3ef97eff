package formula_test

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/formula"
)

// term is a random expression, with the value that plain Go gives it.
type term struct {
	text    string
	value   float64
	binding int // how tightly its outermost operator binds
}

const (
	choice = iota
	or
	and
	comparison
	sum
	product
	atom
)

var operators = []struct {
	text    string
	binding int
	apply   func(a, b float64) float64
}{
	{"+", sum, func(a, b float64) float64 { return a + b }},
	{"-", sum, func(a, b float64) float64 { return a - b }},
	{"*", product, func(a, b float64) float64 { return a * b }},
	{"/", product, func(a, b float64) float64 { return a / b }},
	{"<", comparison, func(a, b float64) float64 { return formula.Truth(a < b) }},
	{"<=", comparison, func(a, b float64) float64 { return formula.Truth(a <= b) }},
	{">", comparison, func(a, b float64) float64 { return formula.Truth(a > b) }},
	{">=", comparison, func(a, b float64) float64 { return formula.Truth(a >= b) }},
	{"==", comparison, func(a, b float64) float64 { return formula.Truth(a == b) }},
	{"!=", comparison, func(a, b float64) float64 { return formula.Truth(a != b) }},
	{"and", and, func(a, b float64) float64 { return formula.Truth(a != 0 && b != 0) }},
	{"or", or, func(a, b float64) float64 { return formula.Truth(a != 0 || b != 0) }},
}

// at returns the text, in brackets only if its place needs them.
func (t term) at(binding int) string {
	if t.binding < binding {
		return "(" + t.text + ")"
	}
	return t.text
}

func randomTerm(t *rapid.T, depth int) term {
	kind := rapid.IntRange(0, len(operators)+4).Draw(t, "kind")
	if depth == 0 || kind == len(operators)+4 {
		n := rapid.IntRange(0, 9).Draw(t, "n")
		named := []term{{"zero", 0, atom}, {"two", 2, atom}, {"seven", 7, atom}, {"v.x", 3, atom}}
		return rapid.SampledFrom(append(named, term{strconv.Itoa(n), float64(n), atom})).Draw(t, "leaf")
	}
	a, b := randomTerm(t, depth-1), randomTerm(t, depth-1)
	switch kind - len(operators) {
	case 0:
		return term{"-" + a.at(atom), -a.value, product}
	case 1:
		return term{"not " + a.at(comparison), formula.Truth(a.value == 0), and}
	case 2:
		return term{"max(" + a.text + ", " + b.text + ")", max(a.value, b.value), atom}
	case 3:
		c := randomTerm(t, depth-1)
		if a.value != 0 {
			c.value = b.value
		}
		return term{a.at(or) + " ? " + b.at(or) + " : +" + c.at(atom), c.value, choice}
	}
	op := operators[kind]
	if op.text == "/" && b.value == 0 {
		return a
	}
	left := op.binding
	if op.binding == comparison {
		left = sum // or it would be a chain
	}
	return term{a.at(left) + " " + op.text + " " + b.at(op.binding+1), op.apply(a.value, b.value), op.binding}
}

func TestRandomExpressionsAgreeWithGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := randomTerm(t, 4)
		e, err := compile(want.text, nil)
		if err != nil {
			t.Fatalf("%s: %v", want.text, err)
		}
		if got, fault := read(e); fault != nil || math.Abs(got.Number()-want.value) != 0 {
			t.Fatalf("%s is %v (%v), want %v", want.text, got.Number(), fault, want.value)
		}
	})
}
