package rules

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write api.txt anew")

const apiFile = "../../api.txt"

// promised is the packages that a game imports.
var promised = []string{"components", "components/geom", "ecs", "worlds", "worlds/export", "worlds/figure", "worlds/record"}

// borrowed is the promised members of the types that have an alias in one of those. Where
// a type is not listed or has a *, they include all its fields. Its other members may change.
var borrowed = map[string][]string{
	"worlds.Character": {"Figure", "Playing"},
	"worlds.Stride":    {"Scale"},
	"worlds.Act":       {},
	"worlds.Topology":  {"Faces", "Lines"},
	"figure.Figure":    {"*", "Bone", "Clip", "Palette", "Place", "Rest"},
	"figure.Transform": {"*", "Apply", "Matrix"},
	"figure.Matrix":    {"*", "Apply"},
	"figure.Part":      {"*", "Shade", "Skin"},
	"figure.Clip":      {"*", "Sample"},
}

// surface is all that a game can reach, a line for each name, field and method.
type surface struct {
	lines   []string
	names   map[*types.TypeName]string // by which a game knows the types of other packages
	unnamed []string
}

func loadPromised(t *testing.T) (packages []*types.Package) {
	list := exec.Command("go", "list", "-export", "-deps", "-f={{.ImportPath}}={{.Export}}")
	for _, name := range promised {
		list.Args = append(list.Args, module+name)
	}
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[path] = file
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, name := range promised {
		p, err := from.Import(module + name)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func surfaceOf(packages []*types.Package) *surface {
	s := &surface{names: map[*types.TypeName]string{}}
	var objects []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if o := p.Scope().Lookup(name); o.Exported() {
				objects = append(objects, o)
				if named, ok := types.Unalias(o.Type()).(*types.Named); ok && isType(o) {
					s.names[named.Obj()] = p.Name() + "." + name
				}
			}
		}
	}
	for _, o := range objects {
		s.add(o.Pkg().Name()+"."+o.Name(), o)
	}
	slices.Sort(s.lines)
	return s
}

func isType(o types.Object) bool {
	_, is := o.(*types.TypeName)
	return is
}

func (s *surface) add(name string, o types.Object) {
	named, _ := types.Unalias(o.Type()).(*types.Named)
	if c, ok := o.(*types.Const); ok && named != nil { // a limit or a version may change, but not a member of a set
		s.line(name, c.Type(), " = "+c.Val().String())
		return
	} else if !isType(o) || named == nil {
		s.line(name, o.Type(), "")
		return
	}
	if _, ok := named.Underlying().(*types.Struct); ok {
		s.lines = append(s.lines, name+" struct")
		s.addFields(name, named)
	} else if shape, ok := named.Underlying().(*types.Interface); ok && shape.IsMethodSet() {
		s.lines = append(s.lines, name+" interface")
	} else if call, ok := named.Underlying().(*types.Signature); ok && isOpaque(call) {
		s.lines = append(s.lines, name+" option")
	} else {
		s.line(name, named.Underlying(), "")
	}
	receiver := types.Type(types.NewPointer(named))
	if types.IsInterface(named) {
		receiver = named
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if promises(name, named, method.Obj()) && len(method.Index()) == 1 {
			s.line(name+"."+method.Obj().Name(), method.Obj().Type(), "")
		}
	}
}

// promises reports whether a field or method is part of the API.
func promises(name string, owner types.Type, member types.Object) bool {
	named, _ := owner.(*types.Named)
	if named == nil || slices.Contains(promised, strings.TrimPrefix(named.Obj().Pkg().Path(), module)) || !member.Exported() {
		return member.Exported()
	}
	members, listed := borrowed[name]
	_, isField := member.(*types.Var)
	return slices.Contains(members, member.Name()) || isField && (!listed || slices.Contains(members, "*"))
}

// isOpaque reports whether a function takes just a pointer to what is not exported, as an option does.
func isOpaque(call *types.Signature) bool {
	if call.Params().Len() != 1 {
		return false
	}
	pointer, _ := call.Params().At(0).Type().(*types.Pointer)
	if pointer == nil {
		return false
	}
	named, ok := pointer.Elem().(*types.Named)
	return ok && !named.Obj().Exported()
}

func (s *surface) addFields(name string, of types.Type) {
	fields, ok := of.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for f := range fields.Fields() {
		if promises(name, of, f) {
			s.line(name+"."+f.Name(), f.Type(), "")
		} else if f.Embedded() && !f.Exported() {
			s.addFields(name, f.Type())
		}
	}
}

func (s *surface) line(name string, of types.Type, tail string) {
	s.lines = append(s.lines, name+" "+s.spell(of, name)+tail)
}

// spell writes a type as a game would, without the names of parameters, which are no promise.
func (s *surface) spell(of types.Type, in string) string {
	list := func(n int, at func(int) types.Type) string {
		var parts []string
		for i := range n {
			parts = append(parts, s.spell(at(i), in))
		}
		return strings.Join(parts, ", ")
	}
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		name, home := s.names[of.Obj()], of.Obj().Pkg()
		if name == "" && home != nil && strings.HasPrefix(home.Path(), module) {
			s.unnamed = append(s.unnamed, fmt.Sprintf("%s shows %s.%s", in, home.Name(), of.Obj().Name()))
		}
		if name == "" {
			name, _, _ = strings.Cut(types.TypeString(of, (*types.Package).Name), "[")
		}
		if args := of.TypeArgs(); args.Len() > 0 {
			name += "[" + list(args.Len(), args.At) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + s.spell(of.Elem(), in)
	case *types.Slice:
		return "[]" + s.spell(of.Elem(), in)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", of.Len(), s.spell(of.Elem(), in))
	case *types.Map:
		return "map[" + s.spell(of.Key(), in) + "]" + s.spell(of.Elem(), in)
	case *types.Tuple:
		return "(" + list(of.Len(), func(i int) types.Type { return of.At(i).Type() }) + ")"
	case *types.Signature:
		text := "func"
		if params := of.TypeParams(); params.Len() > 0 {
			text += "[" + list(params.Len(), func(i int) types.Type { return params.At(i).Constraint() }) + "]"
		}
		if text += s.spell(of.Params(), in); of.Variadic() {
			text = strings.TrimSuffix(text, ")") + "...)"
		}
		return strings.TrimSuffix(text+" "+s.spell(of.Results(), in), " ()")
	}
	return types.TypeString(of, (*types.Package).Name)
}

func TestTheAPIIsAsListed(t *testing.T) {
	s := surfaceOf(loadPromised(t))
	for _, slip := range slices.Compact(s.unnamed) {
		t.Errorf("%s, which a game cannot name: hide it, or give it an alias", slip)
	}
	if *update {
		if err := os.WriteFile(apiFile, []byte(strings.Join(s.lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range listed {
		if !slices.Contains(s.lines, line) {
			t.Errorf("this has changed or gone, which breaks games: %s", line)
		}
	}
	for _, line := range s.lines {
		if !slices.Contains(listed, line) {
			t.Errorf("this is new; if it is to be promised for good, run make api: %s", line)
		}
	}
}
