package formula_test

import (
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// TestMain makes every run try the same expressions, unless -rapid.seed or -rapid.checks say otherwise.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "3000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// scope has names that are not constants, so that nothing made of them is folded.
type scope map[string]formula.Expr

func varying(t formula.Type, v formula.Value) formula.Expr {
	return formula.Stored(t, func(*formula.Context) formula.Value { return v })
}

var names = scope{
	"zero":        varying(formula.Number, formula.Scalar(0)),
	"two":         varying(formula.Number, formula.Scalar(2)),
	"seven":       varying(formula.Number, formula.Scalar(7)),
	"yes":         varying(formula.Bool, formula.Scalar(1)),
	"v":           varying(formula.Vector, formula.Point(geom.Vec3{X: 3, Z: 4})),
	"host_number": varying(formula.Any, formula.Scalar(2)),
	"host_vector": varying(formula.Any, formula.Point(geom.Vec3{X: 1, Y: 2, Z: 3})),
	"state":       {Type: formula.Name, Choices: []string{"walk", "run"}, Ref: func(*formula.Context) uint64 { return uint64(random.Named("walk")) }},
}

func (s scope) Name(name string, _ diag.Pos) (formula.Expr, bool) {
	e, ok := s[name]
	return e, ok
}

func (scope) Member(formula.Expr, string) (formula.Expr, bool) { return formula.Expr{}, false }
func (scope) Function(string) (formula.Function, bool)         { return formula.Function{}, false }
func (scope) Place(formula.Expr) formula.Expr                  { return varying(formula.Vector, formula.Value{}) }
func (scope) Literal(*doc.Node) (formula.Expr, bool)           { return formula.Expr{}, false }
func (scope) Intern(name string) uint64                        { return uint64(random.Named(name)) }
func (scope) Names() []string                                  { return []string{"seven"} }

// compile compiles an expression at f:1:1. Each row stands for another entity.
func compile(text string, triggers *doc.Node) (formula.Expr, error) {
	c := formula.Compiler{
		Report: new(diag.Report), Scope: names, Triggers: triggers,
		Key: func(ctx *formula.Context) random.Key { return random.Key(1).With(uint64(ctx.Row)) },
	}
	n := &doc.Node{Kind: doc.Scalar, Text: text, Key: "it", Pos: diag.Pos{File: "f", Line: 1, Column: 1}}
	return c.Compile(n, formula.Any), c.Report.Err()
}

func mustCompile(t *testing.T, text string, triggers *doc.Node) formula.Expr {
	t.Helper()
	e, err := compile(text, triggers)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

// read returns an expression's value, and its first fault.
func read(e formula.Expr) (v formula.Value, fault error) {
	v = e.Value(&formula.Context{Fault: func(_ *formula.Context, at diag.Pos, cause string) {
		if fault == nil {
			fault = diag.Errorf(at, "%s", cause)
		}
	}})
	return v, fault
}

func triggersOf(text string) *doc.Node { return doc.Parse(new(diag.Report), "t", []byte(text)) }
