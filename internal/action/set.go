package action

import (
	"slices"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

type set struct {
	Values *doc.Node `key:",rest" is:"assignments"`
}

func (d *set) compile(_ *Compiler, n *doc.Node, scope state.Scope) Action {
	type assignment struct {
		variable *state.Variable
		value    formula.Expr
	}
	var all []assignment
	if len(d.Values.Items) == 0 {
		scope.Report.Errorf(n.KeyPos, "set needs variables with their values, as in {fear: fear + 1}")
	}
	for _, item := range d.Values.Items {
		if v := scope.Variable(item.Key); v != nil {
			all = append(all, assignment{v, scope.Compile(item, v.Read.Type)})
			continue
		}
		scope.Compile(item, formula.Any) // for its own errors
		if !slices.Contains(scope.Assumed, item.Key) {
			reportUndeclared(item, scope)
		}
	}
	return func(ctx *formula.Context) {
		for i := range all {
			all[i].variable.Write(ctx, all[i].value.Value(ctx))
		}
	}
}

func reportUndeclared(n *doc.Node, scope state.Scope) {
	hint := scope.Report.Suggest(n.Key, scope.VariableNames())
	if _, builtIn := scope.Name(n.Key, n.KeyPos); builtIn || hint == "" {
		hint = `; only what is declared under "vars" can be set`
	}
	scope.Report.Errorf(n.KeyPos, "there is no variable %q%s", n.Key, hint)
}
