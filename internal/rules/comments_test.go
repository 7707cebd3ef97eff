package rules

import (
	"go/ast"
	"go/doc"
	"go/token"
	"testing"
)

// uncommented returns a package's exported names that have no doc comment. One on a group of constants serves them all.
func uncommented(t *testing.T, p listed) (names []string) {
	positions := token.NewFileSet()
	page, err := doc.NewFromFiles(positions, parse(t, positions, p), p.ImportPath)
	if err != nil {
		t.Fatal(err)
	}
	need := func(name, comment string) {
		if comment == "" {
			names = append(names, name)
		}
	}
	need("the package", page.Doc)
	values, functions := append(page.Consts, page.Vars...), page.Funcs
	for _, of := range page.Types {
		need(of.Name, of.Doc)
		values, functions = append(append(values, of.Consts...), of.Vars...), append(append(functions, of.Funcs...), of.Methods...)
	}
	for _, f := range functions {
		need(f.Recv+" "+f.Name, f.Doc)
	}
	for _, v := range values {
		for _, spec := range v.Decl.Specs {
			spec := spec.(*ast.ValueSpec)
			need(spec.Names[0].Name, v.Doc+spec.Doc.Text()+spec.Comment.Text())
		}
	}
	return names
}

func TestEveryNameOfTheAPIHasAComment(t *testing.T) {
	for _, name := range promised {
		for _, bare := range uncommented(t, list(t, module+name)[0]) {
			t.Errorf("%s: %s has no doc comment", name, bare)
		}
	}
}
