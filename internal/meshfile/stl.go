package meshfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/textfile"
)

// A binary STL is 80 bytes of anything, a count, and that many records.
const (
	stlHeader = 84
	stlRecord = 50 // a normal and three corners in float32, and two spare bytes
)

// stlReader gives one number to all the corners at a point.
type stlReader struct {
	*builder
	numbers map[geom.Vec3]int32
	corners []int32
}

// readSTL tells the two forms apart by size first, since many binary files begin with "solid" too.
func readSTL(b *builder, name string, data []byte) error {
	r := stlReader{builder: b, numbers: map[geom.Vec3]int32{}}
	var claimed, spare int64 = 0, -1
	if len(data) >= stlHeader {
		claimed = int64(binary.LittleEndian.Uint32(data[stlHeader-4:]))
		spare = int64(len(data)) - stlHeader - claimed*stlRecord
	}
	if spare == 0 {
		return r.readBinary(name, data)
	}
	text, err := textfile.Decode(name, data)
	switch {
	case err == nil:
		return r.readText(words{name: name, unread: text})
	case len(data) < stlHeader || bytes.IndexByte(data[:min(len(data), 1024)], 0) < 0: // text after all
		return err
	case spare > 0 && len(bytes.Trim(data[len(data)-int(spare):], padding)) == 0:
		return r.readBinary(name, data[:len(data)-int(spare)])
	}
	return errorAtByte(name, stlHeader-4, fmt.Errorf("the header promises %d triangles, which take %d bytes, but the file has %d",
		claimed, stlHeader+claimed*stlRecord, len(data)))
}

// padding is what may follow the data of a binary file.
const padding = "\x00\r\n "

func errorAtByte(name string, offset int, err error) error {
	return diag.Errorf(diag.Pos{File: name}, "at byte %d: %v", offset, err)
}

func (r *stlReader) addCorner(p geom.Vec3) error {
	number, found := r.numbers[p]
	if !found {
		number = int32(len(r.vertices))
		if err := r.addVertex(p); err != nil {
			return err
		}
		r.numbers[p] = number
	}
	r.corners = append(r.corners, number)
	return nil
}

func (r *stlReader) endFacet() error {
	corners := r.corners
	r.corners = corners[:0]
	return r.addFace(corners)
}

func (r *stlReader) readBinary(name string, data []byte) error {
	float := func(at int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))) }
	for record := stlHeader; record < len(data); record += stlRecord {
		for at := record + 12; at < record+48; at += 12 {
			if err := r.addCorner(geom.Vec3{X: float(at), Y: float(at + 4), Z: float(at + 8)}); err != nil {
				return errorAtByte(name, at, err)
			}
		}
		if err := r.endFacet(); err != nil {
			return errorAtByte(name, record, err)
		}
	}
	return nil
}

func (r *stlReader) readText(w words) error {
	inSolid := false
	for w.nextLine() {
		var err error
		switch keyword := strings.ToLower(w.word()); keyword {
		case "solid", "endsolid":
			inSolid = keyword == "solid"
		case "facet":
			if len(r.corners) > 0 {
				err = errors.New("the facet before this one has no endfacet")
			}
		case "vertex":
			err = r.textVertex(&w)
		case "endfacet":
			err = r.endFacet()
		case "outer", "endloop", "color":
		default:
			err = fmt.Errorf("%.40q is not an STL keyword", keyword)
		}
		if err != nil {
			return w.place(err)
		}
	}
	if inSolid || len(r.corners) > 0 {
		return w.place(errors.New("the file is cut short: it ends before endfacet or endsolid"))
	}
	return nil
}

func (r *stlReader) textVertex(w *words) error {
	p, err := parsePoint(w.word)
	if err != nil {
		return err
	}
	if extra := w.word(); extra != "" {
		return fmt.Errorf("a vertex has 3 numbers, but %.40q follows them", extra)
	}
	return r.addCorner(p)
}
