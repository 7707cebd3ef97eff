package meshfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/textfile"
)

// The characters of a map. They are MovingAI's, and those that people draw with.
const (
	openCells    = ".GSE0_ "
	blockedCells = "@OTW#X1█"
	separators   = ",;\t"
)

// mostMapCells is the limit on a map's width times its height.
const mostMapCells = 1 << 24

// Map returns the open cells of a grid map as a floor at y = 0, with the first cell's corner at the origin.
// The map is MovingAI's, or only its rows; those may have commas, semicolons or tabs between their cells.
func Map(name string, data []byte, cellSize float64) (*geom.Mesh, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	r := mapReader{name: name, text: text}
	if err := r.read(); err != nil {
		return nil, err
	}
	mesh := floorOf(r.rows, cellSize)
	if len(mesh.Faces) == 0 {
		return nil, diag.Errorf(diag.Pos{File: name}, "this map has no open cell; draw them as \".\"")
	}
	return mesh, nil
}

type mapReader struct {
	name, text    string
	at            int // where the present line begins
	width, height int // that a header gives, or 0
	rows          [][]bool
}

func (r *mapReader) errorf(offset int, format string, args ...any) error {
	return textfile.ErrorAt(r.name, r.text, r.at+offset, format, args...)
}

// line returns the present line, without its end.
func (r *mapReader) line() string {
	line, _, _ := strings.Cut(r.text[r.at:], "\n")
	return line
}

func (r *mapReader) advance() { r.at = min(r.at+len(r.line())+1, len(r.text)) }

func (r *mapReader) read() error {
	r.text = strings.TrimRight(r.text, " \n"+separators)
	if err := r.readHeader(); err != nil {
		return err
	}
	spaced := r.spaced()
	for ; r.at < len(r.text); r.advance() {
		if len(r.rows) == r.height && r.height > 0 {
			return r.errorf(0, "the map has more than the %d rows that its header gives", r.height)
		}
		if isBlank(r.line()) && (spaced || r.line() == "") {
			continue
		}
		row, err := r.readRow(spaced)
		if err != nil {
			return err
		}
		if int64(len(r.rows)+1)*int64(r.width) > mostMapCells {
			return r.errorf(0, "the map has more than the limit of %d cells", mostMapCells)
		}
		r.rows = append(r.rows, row)
	}
	for i, row := range r.rows { // editors drop the spaces that end a line
		r.rows[i] = append(row, slices.Repeat([]bool{true}, r.width-len(row))...)
	}
	if len(r.rows) < r.height {
		return r.errorf(0, "the map is cut short: it has %d of the %d rows that its header gives", len(r.rows), r.height)
	}
	return nil
}

func isBlank(line string) bool { return strings.Trim(line, " "+separators) == "" }

// readHeader reads the lines that MovingAI puts before the rows, if they are there.
func (r *mapReader) readHeader() error {
	for ; r.at < len(r.text); r.advance() {
		words := strings.Fields(strings.ToLower(r.line()))
		if len(words) == 0 {
			continue
		}
		size := map[string]*int{"width": &r.width, "height": &r.height}[words[0]]
		if size == nil && words[0] != "type" && words[0] != "map" {
			break
		}
		if size != nil {
			if *size, _ = strconv.Atoi(strings.Join(words[1:], " ")); *size < 1 || *size > mostMapCells {
				return r.errorf(0, "the %s must be a whole number from 1 to %d", words[0], mostMapCells)
			}
		}
	}
	if int64(r.width)*int64(r.height) > mostMapCells {
		return r.errorf(0, "a map of %d by %d has more than the limit of %d cells", r.width, r.height, mostMapCells)
	}
	return nil
}

// spaced reports whether spaces are only padding. They are the floor of a drawing that has no other.
func (r *mapReader) spaced() bool {
	return r.height > 0 || strings.ContainsAny(r.text[r.at:], ".0_"+separators) || !strings.Contains(r.text[r.at:], " ")
}

func (r *mapReader) readRow(spaced bool) (row []bool, err error) {
	line := strings.TrimRight(r.line(), " "+separators)
	parted, filled := strings.ContainsAny(strings.TrimSpace(line), separators), false
	for i, c := range line {
		switch upper := unicode.ToUpper(c); {
		case strings.ContainsRune(separators, c) && parted:
			if !filled {
				return nil, r.errorf(i, "this cell is empty; write \".\" or 0 for floor, and \"#\" or 1 for wall")
			}
			filled = false
		case c == ' ' && spaced, c == '\t':
		case filled && parted:
			return nil, r.errorf(i, "a cell is one character: \".\" or 0 for floor, and \"#\" or 1 for wall")
		case strings.ContainsRune(openCells+blockedCells, upper):
			row, filled = append(row, strings.ContainsRune(openCells, upper)), true
		default:
			return nil, r.errorf(i, "%q is not a cell of a map: floor is one of %q, and wall one of %q", c, openCells, blockedCells)
		}
	}
	if r.width == 0 || !spaced {
		r.width = max(r.width, len(row))
	} else if len(row) != r.width {
		hint := ""
		if !parted && strings.Contains(line, " ") {
			hint = `; a space is floor only in a map that has no header, "." or 0`
		}
		return nil, r.errorf(0, "this row has %d cells, and the map is %d wide%s", len(row), r.width, hint)
	}
	return row, nil
}

// floorOf covers the open cells with rectangles: each as wide as it can be, and then as deep. It clears the rows.
func floorOf(rows [][]bool, size float64) *geom.Mesh {
	mesh, numbers := &geom.Mesh{}, map[[2]int]int32{}
	vertex := func(column, row int) int32 {
		number, known := numbers[[2]int{column, row}]
		if !known {
			number = int32(len(mesh.Vertices))
			numbers[[2]int{column, row}] = number
			mesh.Vertices = append(mesh.Vertices, geom.Vec3{X: float64(column), Z: float64(row)}.Scale(size))
		}
		return number
	}
	for top, row := range rows {
		for left := range row {
			right, bottom := left, top
			for right < len(row) && row[right] {
				right++
			}
			for ; right > left && bottom < len(rows) && !slices.Contains(rows[bottom][left:right], false); bottom++ {
				clear(rows[bottom][left:right])
			}
			if right > left {
				mesh.Faces = append(mesh.Faces, []int32{vertex(left, top), vertex(left, bottom), vertex(right, bottom), vertex(right, top)})
			}
		}
	}
	return mesh
}
