package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/textfile"
)

// plyReader reads the elements vertex, face and edge, and steps over any others.
type plyReader struct {
	*builder
	values      plyValues
	vertexCount int64
	row         [][]float64 // by property: its list, or its one value
	corners     []int32
}

func readPLY(b *builder, name string, data []byte) error {
	text, bodyStart := binaryPLYHeader(data)
	if bodyStart == 0 {
		var err error
		if text, err = textfile.Decode(name, data); err != nil {
			return err
		}
	}
	w := &words{name: name, unread: text}
	header, err := readPLYHeader(w)
	if err != nil {
		return w.place(err)
	}
	r := plyReader{builder: b, values: plyText{w}}
	if header.order != nil {
		if bodyStart == 0 {
			return w.place(errors.New("the header says binary, but the file has been saved as text"))
		}
		r.values = &plyBinary{name: name, data: data, order: header.order, at: bodyStart}
	}
	if vertices := header.element("vertex"); vertices != nil {
		r.vertexCount = vertices.count
	}
	for i := range header.elements {
		if err := r.readElement(name, &header.elements[i]); err != nil {
			return err
		}
	}
	if err := r.values.finish(); err != nil {
		return r.values.place(err)
	}
	maps.DeleteFunc(b.paint, func(_ string, values []float64) bool {
		return slices.ContainsFunc(values, func(v float64) bool { return !geom.Finite(v) })
	})
	return nil
}

// binaryPLYHeader returns the header of a binary file and the offset after it, or else 0.
func binaryPLYHeader(data []byte) (text string, end int) {
	newline := []byte("\n")
	if bytes.HasPrefix(data, []byte("ply\r")) && !bytes.HasPrefix(data, []byte("ply\r\n")) {
		newline = []byte("\r")
	}
	binary := false
	for line := range bytes.SplitAfterSeq(data, newline) {
		end += len(line)
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("format")) {
			if binary = bytes.Contains(line, []byte("binary_")); !binary {
				break
			}
		}
		if binary && string(line) == "end_header" {
			return strings.ReplaceAll(string(data[:end]), string(newline), "\n"), end
		}
	}
	return "", 0
}

func (r *plyReader) readElement(file string, e *plyElement) error {
	if e.count == 0 {
		return nil
	}
	use, err := r.useFor(e)
	if err != nil {
		return diag.Errorf(diag.Pos{File: file, Line: e.line}, "%v", err)
	}
	r.row = make([][]float64, len(e.properties))
	for i := range e.count {
		if err = r.readRow(e); err == nil {
			err = use()
		}
		if err != nil {
			return r.values.place(fmt.Errorf("%.40s %d of %d: %w", e.name, i+1, e.count, err))
		}
	}
	return nil
}

// useFor returns what to do with each of an element's rows.
func (r *plyReader) useFor(e *plyElement) (func() error, error) {
	switch {
	case len(e.properties) == 0:
		return nil, errors.New("this element has no properties")
	case e.name == "vertex":
		return r.useVertices(e)
	case e.name == "face":
		list := max(e.find("vertex_indices", true), e.find("vertex_index", true))
		if list < 0 {
			return nil, errors.New("faces need a list property called vertex_indices")
		}
		if e.count > shape.MaxFaces {
			return nil, fmt.Errorf("the header promises %d faces, and the limit is %d", e.count, shape.MaxFaces)
		}
		return func() error { return r.path(r.addFace, r.row[list]...) }, nil
	case e.name == "edge":
		from, to := e.find("vertex1", false), e.find("vertex2", false)
		if from < 0 || to < 0 {
			return nil, errors.New("edges need properties called vertex1 and vertex2")
		}
		return func() error { return r.path(r.addLine, r.row[from][0], r.row[to][0]) }, nil
	case e.name == "tristrips":
		return nil, errors.New("triangle strips cannot be read; export them as faces")
	}
	return func() error { return nil }, nil
}

func (r *plyReader) useVertices(e *plyElement) (func() error, error) {
	x, y, z := e.find("x", false), e.find("y", false), e.find("z", false)
	if min(x, y, z) < 0 {
		return nil, errors.New("vertices need properties called x, y and z")
	}
	if e.count > shape.MaxVertices {
		return nil, fmt.Errorf("the header promises %d vertices, and the limit is %d", e.count, shape.MaxVertices)
	}
	return func() error {
		for i, p := range e.properties {
			if i != x && i != y && i != z && !p.list() {
				r.paint[p.name] = append(r.paint[p.name], r.row[i][0])
			}
		}
		return r.addVertex(geom.Vec3{X: r.row[x][0], Y: r.row[y][0], Z: r.row[z][0]})
	}, nil
}

func (r *plyReader) readRow(e *plyElement) (err error) {
	if err := r.values.beginRow(); err != nil {
		return err
	}
	for i, p := range e.properties {
		length := 1.0
		if p.list() {
			if length, err = r.values.value(p.length); err != nil {
				return err
			}
			if !wholeBelow(length, shape.MaxVertices) {
				return fmt.Errorf("%g is not the length of a list", length)
			}
		}
		r.row[i] = r.row[i][:0]
		for range int(length) {
			value, err := r.values.value(p.value)
			if err != nil {
				return err
			}
			r.row[i] = append(r.row[i], value)
		}
	}
	return r.values.endRow()
}

func (r *plyReader) path(add func([]int32) error, vertices ...float64) error {
	r.corners = r.corners[:0]
	for _, vertex := range vertices {
		if !wholeBelow(vertex, min(r.vertexCount, shape.MaxVertices)) {
			return fmt.Errorf("there is no vertex %.12g: the file has %d, counted from 0", vertex, r.vertexCount)
		}
		r.corners = append(r.corners, int32(vertex))
	}
	return add(r.corners)
}

func wholeBelow(x float64, limit int64) bool {
	return x >= 0 && x < float64(limit) && x == math.Floor(x)
}
