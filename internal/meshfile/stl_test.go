package meshfile

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

const textSTL = `solid one half
facet normal nan nan nan
  outer loop
    vertex 0 0 0
    vertex 1 0 0
    vertex 1 1 0
  endloop
endfacet
endsolid
solid
facet normal 0 0 1
  outer loop
    vertex 0 0 0
    vertex 1.0e+00 1 0
    vertex 0 1 0.5
  endloop
endfacet
endsolid the other
`

func binarySTL(title string, claimed uint32) string {
	file := binary.LittleEndian.AppendUint32([]byte(title+strings.Repeat(" ", 80-len(title))), claimed)
	for _, facet := range [][12]float32{{0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0}, {0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0.5}} {
		file, _ = binary.Append(file, binary.LittleEndian, facet)
		file = append(file, 0, 0)
	}
	return string(file)
}

func TestSTLForms(t *testing.T) {
	want := &geom.Mesh{Vertices: []geom.Vec3{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1, Z: 0.5}}, Faces: [][]int32{{0, 1, 2}, {0, 2, 3}}}
	for _, file := range []string{
		textSTL, strings.ToUpper(textSTL), binarySTL("", 2), binarySTL("solid part\n", 2), binarySTL("solid", 2) + "\r\n\x00",
	} {
		if got := mustRead(t, "a.stl", []byte(file)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v", got)
		}
	}
}

func TestSTLRefusals(t *testing.T) {
	edit := func(file, old, new string) string { return strings.Replace(file, old, new, 1) }
	checkRefusals(t, "a.stl", [][2]string{
		{binarySTL("solid", 4e9), ": at byte 80: the header promises 4000000000 triangles"},
		{binarySTL("", 1), ": at byte 80: the header promises 1 triangles, which take 134 bytes, but the file has 184"},
		{edit(binarySTL("", 2), "\x00\x00\x00\x3f", "\x00\x00\x80\x7f"), ": at byte 170: the vertex (0, 1, +Inf) must be finite"},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("0", 64), ": this is a Git LFS pointer"},
		{edit(textSTL, "endsolid the other\n", ""), ":17: the file is cut short"},
		{edit(textSTL, "endfacet\n", ""), ":10: the facet before this one has no endfacet"},
		{edit(textSTL, "vertex 1 0 0", ""), ":8: a face needs at least 3 vertices"},
		{edit(textSTL, "vertex 1 0 0", "vertex 1 0 0 0"), ":5: a vertex has 3 numbers"},
		{edit(textSTL, "vertex 1 0 0", "vortex 1 0 0"), `:5: "vortex" is not an STL keyword`},
	})
}

func FuzzSTL(f *testing.F) { fuzzFormat(f, "a.stl", textSTL, binarySTL("solid", 2)) }
