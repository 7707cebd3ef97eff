package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const lawless = "./testdata/fused"

// simulation lists the packages that can reach a result. The rest draw, print, measure or write source files.
func simulation(t *testing.T) []listed {
	return slices.DeleteFunc(list(t, module+"..."), func(p listed) bool {
		generates := slices.ContainsFunc(p.Imports, func(path string) bool { return within(path, "github.com/mmcloughlin/avo") })
		return generates || within(p.name(), "internal/raster", "internal/chart", "internal/gifstream", "internal/looks", "internal/paint", "internal/take", "worlds/export", "cmd", "bench")
	})
}

var (
	fusedInstruction = regexp.MustCompile(`\(([^()]+:\d+)\)\s+FN?M(ADD|SUB)[SD]\s`)
	functionStart    = regexp.MustCompile(`^(\S+) STEXT`)
)

// fusions returns where the compiler fuses a product into a sum, as it does on arm64 and with GOAMD64=v3.
// Its flags are those of the arm64 build in "make portable", so that the two share one compilation.
func fusions(t *testing.T, packages []listed) (places []string) {
	build := exec.Command("go", "build", "-o", os.DevNull, "-buildmode=default", "-gcflags="+module+"...=-S -dwarf=false")
	for _, p := range packages {
		build.Args = append(build.Args, p.ImportPath)
	}
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, listing)
	}
	function := ""
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, " STEXT") {
			function = functionStart.FindString(line)
		} else if strings.Contains(line, "\tF") {
			if match := fusedInstruction.FindStringSubmatch(line); match != nil {
				places = append(places, match[1]+", in "+function)
			}
		}
	}
	return places
}

func TestNoProductIsFused(t *testing.T) {
	if len(fusions(t, list(t, lawless))) == 0 {
		t.Fatal("a known fusion was not found")
	}
	for _, place := range fusions(t, simulation(t)) {
		t.Errorf("%s: wrap the product in float64() or float32()", place)
	}
}

// exact is the functions of package math that agree on every target.
var exact = strings.Fields(`Abs Ceil Copysign Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Ilogb
	Inf IsInf IsNaN Ldexp Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Round RoundToEven Signbit Sqrt Trunc`)

// unportable returns the uses of other functions of math, and of what else may differ from run to run.
func unportable(t *testing.T, packages []listed) (uses []string) {
	files := token.NewFileSet()
	for _, p := range packages {
		for _, path := range p.Imports {
			if within(path, "math/rand", "math/cmplx", "crypto/rand") || within(path, "gonum.org") && !within(path, "gonum.org/v1/gonum/graph") {
				uses = append(uses, p.name()+" imports "+path)
			}
		}
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if name, ok := ofMath(node); ok && !slices.Contains(exact, name) && !constant.MatchString(name) {
					uses = append(uses, files.Position(node.Pos()).String()+": math."+name)
				}
			}
		}
	}
	return uses
}

var constant = regexp.MustCompile(`^(Max.+|Min.+|Smallest.+|Pi|Phi|E|Sqrt.+|Ln\d+|Log\d+E)$`)

func ofMath(node ast.Node) (string, bool) {
	if selector, ok := node.(*ast.SelectorExpr); ok {
		owner, ok := selector.X.(*ast.Ident)
		return selector.Sel.Name, ok && owner.Name == "math"
	}
	return "", false
}

func TestOnlyExactMathsIsUsed(t *testing.T) {
	if len(unportable(t, list(t, lawless))) != 1 {
		t.Fatal("a known use was not found")
	}
	for _, use := range unportable(t, simulation(t)) {
		t.Errorf("%s, which differs between targets; geom and random have their own", use)
	}
}
