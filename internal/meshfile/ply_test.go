package meshfile

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

const everyPLYHeader = `ply
format %s 1.0
comment before end_header
element camera 1
property list ushort float lens
element vertex 3
property double z
property float32 x
property short y
property char heat
property uchar red
element face 1
property int flags
property list uint8 uint vertex_index
element edge 1
property ushort vertex1
property int64 vertex2
end_header
`

// everyPLY writes the same file in any format.
func everyPLY(format, newline string) string {
	file := []byte(strings.ReplaceAll(fmt.Sprintf(everyPLYHeader, format), "\n", newline))
	orders := map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}
	for _, row := range [][]any{
		{uint16(2), float32(35), float32(50)},
		{0.1, float32(0.5), int16(-300), int8(-1), uint8(255)},
		{0.0, float32(1), int16(0), int8(2), uint8(10)},
		{0.0, float32(0), int16(1), int8(3), uint8(13)},
		{int32(-7), uint8(3), uint32(2), uint32(0), uint32(1)},
		{uint16(1), int64(2)},
	} {
		if format == "ascii" {
			file = fmt.Append(fmt.Append(file, row...), newline)
			continue
		}
		for _, value := range row {
			file, _ = binary.Append(file, orders[format], value)
		}
	}
	return string(file)
}

func TestPLYForms(t *testing.T) {
	want := &geom.Mesh{
		Vertices: []geom.Vec3{{X: 0.5, Y: -300, Z: 0.1}, {X: 1}, {Y: 1}},
		Faces:    [][]int32{{2, 0, 1}},
		Lines:    [][]int32{{1, 2}},
	}
	wantPaint := map[string][]float64{"heat": {-1, 2, 3}, "red": {255, 10, 13}}
	for format := range plyFormats {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			file, err := Read("a.ply", []byte(everyPLY(format, newline)))
			got, paint := file.Mesh, file.Paint
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(paint, wantPaint) {
				t.Errorf("%s with %q: got %v, %v, %v", format, newline, got, paint, err)
			}
		}
	}
}

func TestPaintThatIsNotFiniteIsLeftOut(t *testing.T) {
	file, err := Read("a.ply", []byte(strings.Replace(everyPLY("ascii", "\n"), "255", "nan", 1)))
	paint := file.Paint
	if err != nil || len(paint) != 1 || paint["heat"] == nil {
		t.Errorf("got %v, %v", paint, err)
	}
}

func TestPLYRefusals(t *testing.T) {
	text, raw := everyPLY("ascii", "\n"), everyPLY("binary_little_endian", "\n")
	edit := func(file, old, new string) string { return strings.Replace(file, old, new, 1) }
	checkRefusals(t, "liar.ply", [][2]string{
		{"v 0 0 0\n", `:1: a PLY file must begin with "ply"`},
		{text[:49], `:4: "el" is not a PLY header keyword`},
		{text[:47], ":3: the file is cut short"},
		{edit(text, "ascii", "morse"), `:2: unknown format "morse"`},
		{edit(text, "double", "quad"), `:7: "quad" is not a PLY type`},
		{edit(text, "double z", "double w"), ":6: vertices need properties called x, y and z"},
		{edit(text, "heat", "red"), `:11: there are two properties called "red"`},
		{edit(text, "vertex 3", "vertex -3"), `:6: "-3" is not a count`},
		{edit(text, "camera 1", "void 9000000000000\nelement camera 1"), ":4: this element has no properties"},
		{edit(text, "3 2 0 1", "3 2 0 3"), ":23: face 1 of 1: there is no vertex 3"},
		{edit(text, "3 2 0 1", "3 2 0 0.5"), ":23: face 1 of 1: there is no vertex 0.5"},
		{edit(text, "3 2 0 1", "3 2 0 1 1"), `:23: face 1 of 1: "1" is one value more`},
		{edit(text, "3 2 0 1", "-1 2 0 1"), ":23: face 1 of 1: -1 is not the length of a list"},
		{text + "0 1\n", ":25: there is more data than the header promises"},
		{edit(raw, "vertex 3", "vertex 2000000000"), ":6: the header promises 2000000000 vertices"},
		{raw[:len(raw)-1], fmt.Sprintf(": at byte %d: edge 1 of 1: the file is cut short", len(raw)-10)},
		{raw + "more", fmt.Sprintf(": at byte %d: there is more data", len(raw))},
	})
}

func FuzzPLY(f *testing.F) {
	fuzzFormat(f, "a.ply", everyPLY("ascii", "\n"), everyPLY("binary_little_endian", "\n"), everyPLY("binary_big_endian", "\r\n"))
}
