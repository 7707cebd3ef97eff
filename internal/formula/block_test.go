package formula_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// condition returns one of a, which can be read a block at a time, and of b, which cannot.
func condition(t *rapid.T, depth int) string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "word") }
	switch kind := rapid.IntRange(0, 2*depth).Draw(t, "kind"); kind {
	case 0:
		return fmt.Sprint(pick("a", "a", "b"), " ", pick("<", "<=", ">", ">=", "==", "!="), " ", pick("0", "1", "b", "0..2"))
	case 1:
		return "not (" + pick("a", condition(t, depth-1)) + ")"
	}
	return fmt.Sprintf("(%s) %s (%s)", condition(t, depth-1), pick("and", "or"), condition(t, depth-1))
}

func TestSievesAgreeWithReadingRowByRow(t *testing.T) {
	const first, group = 5, random.Key(9)
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.SampledFrom([]int{1, 7, formula.BlockRows}).Draw(t, "rows")
		lot, values := random.Key(rapid.Uint64().Draw(t, "lot")), [...]float64{-1, 0, 0.5, 1, 1, math.Inf(1), math.NaN()}
		a, b, who := make([]float64, count), make([]float64, count), make([]components.Identity, count)
		for i := range who {
			key := lot.With(uint64(i))
			a[i], b[i], who[i].Index = values[key.Below(7)], values[key.With(0).Below(7)], uint32(3*i)
		}
		compiler := formula.Compiler{
			Report: new(diag.Report),
			Key:    func(ctx *formula.Context) random.Key { return group.With(uint64(who[ctx.Row-first].Index)) },
			Scope: scope{
				"a": {Type: formula.Number, Number: func(ctx *formula.Context) float64 { return a[ctx.Row-first] }, Numbers: func(*formula.Block) []float64 { return a }},
				"b": formula.OfNumber(func(ctx *formula.Context) float64 { return b[ctx.Row-first] }),
			},
		}
		text := condition(t, 3)
		e := compiler.Compile(&doc.Node{Kind: doc.Scalar, Text: text, Key: "it"}, formula.Bool)
		if err := compiler.Report.Err(); err != nil {
			t.Fatal(err)
		}

		var faulted formula.Rows
		ctx := &formula.Context{Fault: func(ctx *formula.Context, _ diag.Pos, _ string) { faulted |= 1 << (ctx.Row - first) }}
		block := &formula.Block{Context: ctx, First: first, Who: who, Group: group}
		among, want := formula.Rows(lot)&block.Rows(), formula.Rows(0)
		for i := range count {
			if ctx.Row = first + i; among>>i&1 != 0 && e.Bool(ctx) {
				want |= 1 << i
			}
		}
		wantFaulted := faulted
		faulted = 0
		if got := e.Sieve()(block, among); got != want || faulted != wantFaulted {
			t.Fatalf("%s holds for %b and faults for %b, want %b and %b", text, got, faulted, want, wantFaulted)
		}
	})
}
