package meshfile

import (
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

const everyOBJ = `# saved in C:\models\
mtllib C:\models\
o thing \
  with a long name
f 1 2 3
v 0 0 0
v	1 0 0 1.0
  v 1 1e0 0  0.5 0.5 0.5 # painted
v -0.5 +1 \
  .25
vt 0 0
vn 0 0 1
f 1/1 2//1 3/1/1 4
f -1 -2\
-3#backwards
l 1/1 2 -1
`

func TestOBJForms(t *testing.T) {
	want := &geom.Mesh{
		Vertices: []geom.Vec3{{}, {X: 1}, {X: 1, Y: 1}, {X: -0.5, Y: 1, Z: 0.25}},
		Faces:    [][]int32{{0, 1, 2}, {0, 1, 2, 3}, {3, 2, 1}},
		Lines:    [][]int32{{0, 1, 3}},
	}
	for _, text := range []string{everyOBJ, "\uFEFF" + strings.ReplaceAll(everyOBJ, "\n", " \r\n")} {
		if got := mustRead(t, "a.obj", []byte(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v", got)
		}
	}
}

func TestOBJRefusals(t *testing.T) {
	const three = "v 0 0 0\nv 1 0 0\nv 0 0 1\n"
	checkRefusals(t, "torn.obj", [][2]string{
		{three + "f 1 2 9\nf 1 2 10\n", ":4: there is no vertex 9: the file has 3"},
		{three + "f 0 1 2\n", ":4: there is no vertex 0"},
		{three + "f 1 2 -4\n", ":4: there is no vertex -4"},
		{three + "f 1 2 4294967299\n", `:4: "4294967299" is not a vertex number`},
		{three + "\nf 1 2\n", ":5: a face needs at least 3 vertices"},
		{three + "l 1\n", ":4: a line needs at least 2"},
		{"v 1 2\n", ":1: the line ends where a number should be"},
		{"v 1,5 2 3\n", `:1: "1,5" is not a number; decimals need a point`},
		{"v 1 nan 3\n", ":1: the vertex (1, NaN, 3) must be finite"},
		{"v 1 2 3 v 4 5 6\n", `:1: "v" is not a number`},
		{"v1 2 3\n", `:1: "v1" is not an OBJ statement`},
		{three + "curv 0 1 1 2 3\n", ":4: free-form"},
	})
}

func FuzzOBJ(f *testing.F) { fuzzFormat(f, "a.obj", everyOBJ) }
