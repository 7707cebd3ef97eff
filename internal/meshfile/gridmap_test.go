package meshfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

// drawing returns how many faces cover each cell of a floor, with # for none.
func drawing(m *geom.Mesh, columns, rows int, size float64) (text string) {
	for i := range columns * rows {
		count, middle := 0, geom.Vec3{X: float64(i%columns) + 0.5, Z: float64(i/columns) + 0.5}.Scale(size)
		for _, f := range m.Faces {
			a, b, c := m.Vertices[f[0]], m.Vertices[f[1]], m.Vertices[f[2]]
			if geom.Bound(a, b, c).Contains(middle) && b.Sub(a).Cross(c.Sub(a)).Y > 0 {
				count++
			}
		}
		if text += string("#.2"[min(count, 2)]); i%columns == columns-1 {
			text += "\n"
		}
	}
	return text
}

var spellingsOfAMap = []string{
	"type octile\nheight 3\nwidth 4\nmap\n.@G.\nS.T.\nW..O\n",
	"\uFEFFType octile\r\nWidth 4\r\nHeight 3\r\nMap\r\n.@..\r\n..@.\r\n@..@",
	"\n.#..\n..#.  \n\n#..#\n\n",
	"  .#..\n  ..#.\n  #..#",
	"0,1,0,0\n0, 0, 1, 0\n1,0,0,1,,\n,,,\n",
	"0;1;0;0\n0;0;1;0\n1;0;0;1",
	".\tx\t.\t.\n.\t.\tx\t.\nx\t.\t.\tx",
	"0 1 0 0\n0 0 1 0\n1 0 0 1",
	"_█__\n__█_\n█__█",
}

func TestMapsAreReadHoweverTheyAreSpelled(t *testing.T) {
	for _, text := range spellingsOfAMap {
		m, err := Map("a.map", []byte(text), 0.5)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := drawing(m, 4, 3, 0.5); got != ".#..\n..#.\n#..#\n" {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
	m, err := Map("a.txt", []byte("# ##\n#  \n    \n## #\n"), 1)
	if err != nil || drawing(m, 4, 4, 1) != "#.##\n#...\n....\n##.#\n" {
		t.Errorf("a floor of spaces is misread: %v", err)
	}
}

func TestBadMapsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no open cell",
		"##\n##":                           "no open cell",
		"...\n..\n...":                     "a.map:2:1: this row has 2 cells, and the map is 3 wide",
		"###\n# #\n#.#":                    "a space is floor only in",
		"...\n.?.":                         "a.map:2:2: '?' is not a cell",
		"0,0,0\n0,,0":                      "a.map:2:3: this cell is empty",
		"0,0,0\n0,10,0":                    "a.map:2:4: a cell is one character",
		"height 3\nwidth 2\nmap\n..\n..":   "it has 2 of the 3 rows",
		"height 1\nwidth 2\nmap\n..\n..":   "a.map:5:1: the map has more than the 1 rows",
		"height tall\nmap\n..":             "a.map:1:1: the height must be a whole number",
		"height 99999\nwidth 99999\nmap\n": "more than the limit",
	} {
		if _, err := Map("a.map", []byte(text), 1); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, not %q", text, err, want)
		}
	}
}

func FuzzMap(f *testing.F) {
	for _, text := range spellingsOfAMap {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Map("a.map", data, 1)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.map") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if size := m.Bounds().Max; size.X*size.Z < 1000 && strings.Contains(drawing(m, int(size.X), int(size.Z), 1), "2") {
			t.Fatal("faces overlap")
		}
	})
}
