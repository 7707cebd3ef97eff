package formula

import (
	"regexp"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// drawn matches what has another value wherever it is written.
var drawn = regexp.MustCompile(`\b(chance|random|normal)\(|\.\.`)

// Terms returns what a sound condition rests on, each as an expression: the
// things that it compares, the truths that it joins, and those of the triggers that it names.
func Terms(condition, triggers *doc.Node) (terms []string) {
	var visit func(ast.Node)
	read := func(n *doc.Node) {
		if n != nil && n.Kind == doc.Scalar {
			tree, _ := parse(new(diag.Report), n)
			visit(tree)
		}
	}
	visit = func(n ast.Node) {
		switch n := n.(type) {
		case nil, *ast.IntegerNode, *ast.FloatNode, *ast.StringNode, *ast.BoolNode:
			return
		case *ast.UnaryNode:
			visit(n.Node)
			return
		case *ast.BinaryNode:
			if slices.Contains([]string{"and", "&&", "or", "||", "<", "<=", ">", ">=", "==", "!="}, n.Operator) {
				visit(n.Left)
				visit(n.Right)
				return
			}
		}
		if text := n.String(); !slices.Contains(terms, text) && !drawn.MatchString(text) {
			terms = append(terms, text)
			read(triggers.Get(text))
		}
	}
	read(condition)
	return terms
}
