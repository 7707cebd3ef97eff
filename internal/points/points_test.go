package points

import (
	"bytes"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	m.Run()
}

const people = "x,y,z,goal.x,goal.y,goal.z,top_speed,team,keen\n-2.5,0,0.25,5.5,0,1,1.125,red,true\n3,1,-1.5,-4,0,0.75,2e-1,blue,FALSE\n"

func read(text string) (*Table, error) { return Read("a.csv", []byte(text), 100) }

func TestAsPeopleSaveThem(t *testing.T) {
	want := &Table{
		Positions: []geom.Vec3{{X: -2.5, Z: 0.25}, {X: 3, Y: 1, Z: -1.5}},
		Variables: []Variable{
			{Name: "goal", Vectors: []geom.Vec3{{X: 5.5, Z: 1}, {X: -4, Z: 0.75}}},
			{Name: "top_speed", Numbers: []float64{1.125, 0.2}},
			{Name: "team", Words: []string{"red", "blue"}},
			{Name: "keen", Numbers: []float64{1, 0}},
		},
	}
	swap := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	header, rows, _ := strings.Cut(people, "\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(people, ",", "\t"))
	for form, text := range map[string]string{
		"plain":                 people,
		"Windows":               "\uFEFF" + swap(people, "\n", "\r\n"),
		"UTF-16 with tabs":      wide,
		"decimal commas":        swap(header, ",", ";") + "\n" + swap(rows, ",", ";", ".", ","),
		"tabs, decimal commas":  swap(header, ",", "\t") + "\n" + swap(rows, ",", "\t", ".", ","),
		"semicolons and points": swap(people, ",", ";"),
		"declared separator":    "sep=:\n" + swap(people, ",", ":"),
		"title and gaps":        "\"Start points, x and z\n\n" + swap(strings.ToUpper(header), ",", " , ", "_", " ") + "\n,,\n" + rows + "\n,,,,,\n",
		"quotes":                `"` + strings.TrimSuffix(swap(people, ",", `", "`, "\n", "\"\n\""), `"`),
		"trailing separators":   swap(people, "\n", ",,\n"),
		"empty column":          swap(header, "y,z", "y,note,,z") + "\n" + swap(rows, ",0.25", ",,,0.25", ",-1.5", ",,,-1.5"),
		"pandas":                "," + swap(people, "\n-", "\n0,-", "\n3", "\n1,3"),
		"NumPy":                 "# " + people + "# the end",
		"units":                 swap(people, "x,y,z", "X (m),Y [m],Z(m)"),
		"typeset minus":         swap(people, ",-", ",−"),
	} {
		got, err := read(text)
		if err != nil {
			t.Errorf("%s: %v", form, err)
		} else if got.Lines = nil; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", form, got)
		}
	}
}

func TestLinesGapsAndMissingAxes(t *testing.T) {
	got, err := read("title\nz,name,x,to.z,to.x\n1,,2,3,4\n\n5,\"two\nlines\",6,7,8\n9,Nan,0,1,2\n0,,0,0,0")
	want := &Table{
		Positions: []geom.Vec3{{X: 2, Z: 1}, {X: 6, Z: 5}, {Z: 9}, {}},
		Lines:     []int32{3, 5, 7, 8},
		Variables: []Variable{
			{Name: "name", Words: []string{"", "two\nlines", "Nan", ""}},
			{Name: "to", Vectors: []geom.Vec3{{X: 4, Z: 3}, {X: 8, Z: 7}, {X: 2, Z: 1}, {}}},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{"", "a.csv: the file is empty"},
		{"\n1,2,3\n", "a.csv:2: no header names the columns x and z"},
		{"x,y\n1,2\n", "a.csv:1: no header names"},
		{"x,z\n\n", "a.csv: there are no rows"},
		{"x,z,X\n", `a.csv:1:5: there are two columns called "x"`},
		{"x,y (cm),z\n", `a.csv:1:3: positions must be in metres, not "cm"`},
		{"x,z,goal.x\n", "a.csv:1:5: a vector needs both goal.x and goal.z"},
		{"x,z,goal,goal.x,goal.z\n", `a.csv:1:10: "goal" is both a column and a vector`},
		{"x,z\n1,2\n3,4O\n", `a.csv:3:3: column z needs a plain number, not "4O"`},
		{"x,z\n1,true\n", "a.csv:2:3: column z needs a plain number"},
		{"x,z\n1,\n", "a.csv:2:3: column z needs a number, but this cell is empty"},
		{"x,z\nNaN,1\n", "a.csv:2:1: column x needs a finite number"},
		{"x,z\n1e999,1\n", "a.csv:2:1: column x needs a finite number"},
		{"x,z,v\n1,1,-inf\n", "a.csv:2:5: column v needs a finite number"},
		{"x,z,v\n1,1,n/a\n1,1,2\n1,1,3\n", `a.csv:2:5: column v needs a plain number, not "n/a"`},
		{"x,z,v\n1,1,\n1,1,2\n", "a.csv:2:5: column v needs a number, but this cell is empty"},
		{"x,z,v\n1,1,a\n1,1,2\n1,1,b\n", `a.csv:3:5: column v has the number "2", but words elsewhere`},
		{"x,z\n1,5,2,5\n", "a.csv:2:5: this row has more cells than the header's 2; decimal commas"},
		{"x,y,z\n1,5\n", "a.csv:2:3: this row has only 2 of the header's 3 cells"},
		{"x,,z\n1,5,2\n", "a.csv:2:3: this column has no name"},
		{"x,z\n1,\"2\n", "a.csv:2:3: this quote is never closed"},
		{"x,z\n1,\"2\"3\n", "a.csv:2:3: this cell goes on after its closing quote"},
		{"x,z\n\"1,234\",2\n", "a.csv:2:1: 1,234 could have a decimal mark or a thousands separator"},
		{"x;z\n1.234;2,5\n", "a.csv:2:1: 1.234 could have"},
		{"x;z\n1,234;2.5\n", "a.csv:2:1: 1,234 could have"},
		{"x;z\n1.234,5;2\n", "a.csv:2:1: column x needs a plain number"},
		{"x,z\n" + strings.Repeat("1,2\n", 101), "a.csv:102:1: the file has more than 100 rows"},
		{"PK\x03\x04", "a.csv: this is a zip archive or a workbook"},
	} {
		if _, err := read(c[0]); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.40q: got %v", c[0], err)
		}
	}
}

func TestReadsWhatTheStandardLibraryWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t|")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		mark := rapid.SampledFrom([]string{".", ","}).Draw(t, "mark")
		spelling := strconv.FormatFloat(rapid.Float64Range(-1e300, 1e300).Draw(t, "x"),
			rapid.SampledFrom([]byte("efgE")).Draw(t, "format"), rapid.IntRange(-1, 18).Draw(t, "digits"), 64)
		name := "a" + rapid.StringOf(rapid.RuneFrom([]rune("a1,;\"\n\t é"))).Draw(t, "name") + "z"
		_ = w.WriteAll([][]string{{"x", "z", "name"}, {strings.Replace(spelling, ".", mark, 1), "0" + mark + "5", name}})

		got, err := read(file.String())
		want, _ := strconv.ParseFloat(spelling, 64)
		if err != nil || math.Float64bits(got.Positions[0].X) != math.Float64bits(want) || got.Variables[0].Words[0] != name {
			t.Fatalf("%q: got %v, %v", file.String(), got, err)
		}
	})
}

func crowd(rows int) []byte {
	file := []byte("x;y;z;goal.x;goal.z;speed;team\n")
	for i := range rows {
		file = fmt.Appendf(file, "%d,25;0;-%d,5;%d,123456789012345678;7;1,34;\"red\"\n", i, i%977, i%13)
	}
	return file
}

func TestRowsCostNoAllocation(t *testing.T) {
	allocations := func(file []byte) float64 {
		return testing.AllocsPerRun(3, func() {
			if _, err := Read("a.csv", file, math.MaxInt); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(crowd(10)), allocations(crowd(10000)); many > few+5 {
		t.Errorf("%g allocations for 10 rows, %g for 10,000", few, many)
	}
}

func BenchmarkAMillionRows(b *testing.B) {
	file := crowd(1e6)
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read("a.csv", file, 1e6); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{people, "sep=;\nt\nX (m);z;a b\n1,5;2;\"q\"\"\"\n", ",x,z,\n0,1,2,\n", "x\tz\ta\n1\t2\t\n3\t4\tnan"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := read(text)
		if err != nil {
			if problem, ok := errors.AsType[*diag.Problem](err); !ok || !strings.HasPrefix(problem.Error(), "a.csv") {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		rows := len(table.Lines)
		if len(table.Positions) != rows || !geom.Bound(table.Positions...).Max.Finite() {
			t.Fatalf("got %v", table)
		}
		for _, v := range table.Variables {
			n, vectors, words := len(v.Numbers), len(v.Vectors), len(v.Words)
			if v.Name == "" || n+vectors+words != rows || max(n, vectors, words) != rows {
				t.Fatalf("got %v for %d rows", v, rows)
			}
		}
	})
}
