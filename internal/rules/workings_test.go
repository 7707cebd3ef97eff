package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// isWorkings reports whether a game can import a package that is not promised.
func isWorkings(p listed) bool {
	return within(p.name(), "fsm", "systems") && !strings.Contains(p.name(), "/internal")
}

func parse(t *testing.T, positions *token.FileSet, p listed) (files []*ast.File) {
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// takesInternal reports whether a function has a parameter whose type a game cannot name.
func takesInternal(file *ast.File, f *ast.FuncDecl) (found bool) {
	ast.Inspect(f.Type.Params, func(n ast.Node) bool {
		if of, ok := n.(*ast.SelectorExpr); ok {
			found = found || slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
				imported, _ := strconv.Unquote(spec.Path.Value)
				return strings.HasPrefix(imported, module+"internal/") && path.Base(imported) == of.X.(*ast.Ident).Name
			})
		}
		return true
	})
	return found
}

// A game that could make a system or a chart would come to depend on it.
func TestOnlyWorldsCanUseTheWorkings(t *testing.T) {
	all, positions := list(t, module+"..."), token.NewFileSet()
	users := map[string][]string{} // of each name that follows a dot
	for _, p := range all {
		if !within(p.name(), "internal/backstage", "internal/spawn", "fsm", "systems", "worlds", "cmd/jostle") {
			continue
		}
		for _, file := range parse(t, positions, p) {
			ast.Inspect(file, func(n ast.Node) bool {
				if of, ok := n.(*ast.SelectorExpr); ok && !slices.Contains(users[of.Sel.Name], p.name()) {
					users[of.Sel.Name] = append(users[of.Sel.Name], p.name())
				}
				return true
			})
		}
	}
	for _, p := range slices.DeleteFunc(all, func(p listed) bool { return !isWorkings(p) }) {
		mustBeUsed := func(name *ast.Ident) {
			if name.IsExported() && !slices.ContainsFunc(users[name.Name], func(user string) bool { return user != p.name() }) {
				t.Errorf("%v: no other package uses %s, so do not export it", positions.Position(name.Pos()), name)
			}
		}
		for _, file := range parse(t, positions, p) {
			for _, declaration := range file.Decls {
				switch d := declaration.(type) {
				case *ast.FuncDecl:
					if !d.Name.IsExported() || d.Recv != nil && !receiverOf(d).IsExported() {
						continue
					}
					if d.Recv == nil && !takesInternal(file, d) {
						t.Errorf("%v: a game could call %s, which takes no internal type", positions.Position(d.Pos()), d.Name)
					}
					mustBeUsed(d.Name)
				case *ast.GenDecl:
					for _, spec := range d.Specs {
						v, _ := spec.(*ast.ValueSpec)
						for i := 0; v != nil && i < len(v.Names); i++ {
							if mustBeUsed(v.Names[i]); d.Tok == token.VAR && v.Names[i].IsExported() {
								t.Errorf("%v: a game could use the variable %s", positions.Position(v.Pos()), v.Names[i])
							}
						}
					}
				}
			}
		}
	}
}

func receiverOf(f *ast.FuncDecl) (name *ast.Ident) {
	ast.Inspect(f.Recv.List[0].Type, func(n ast.Node) bool {
		if word, ok := n.(*ast.Ident); ok && name == nil {
			name = word
		}
		return true
	})
	return name
}
