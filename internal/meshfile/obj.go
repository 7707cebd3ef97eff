package meshfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jostle/jostle/internal/textfile"
)

// objReader reads Wavefront OBJ.
type objReader struct {
	*builder
	words
	corners []int32
	early   []earlyUse // in rising order of vertex
}

// earlyUse is a vertex that was named before it was defined.
type earlyUse struct{ vertex, line int }

func readOBJ(b *builder, name string, data []byte) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	r := objReader{builder: b, words: words{name: name, unread: text}}
	for r.nextLine() {
		if err := r.statement(); err != nil {
			return r.place(err)
		}
	}
	for _, use := range r.early {
		if use.vertex > len(b.vertices) {
			r.line = use.line
			return r.place(fmt.Errorf("there is no vertex %d: the file has %d", use.vertex, len(b.vertices)))
		}
	}
	return nil
}

// next returns the statement's next word, following a \ to the next line and stopping at a comment.
func (r *objReader) next() string {
	for {
		word := r.word()
		if before, _, comment := strings.Cut(word, "#"); comment {
			r.rest = ""
			return before
		}
		word, continued := strings.CutSuffix(word, `\`)
		if continued && r.rest == "" && r.unread != "" {
			r.rest, r.unread, _ = strings.Cut(r.unread, "\n")
			r.rest = strings.TrimSpace(r.rest)
			r.line++
		}
		if word != "" || !continued {
			return word
		}
	}
}

func (r *objReader) statement() error {
	switch keyword := strings.ToLower(r.next()); keyword {
	case "v":
		return r.vertex()
	case "f", "fo":
		return r.path(r.addFace)
	case "l":
		return r.path(r.addLine)
	case "curv", "curv2", "surf":
		return errors.New("free-form curves and surfaces cannot be read; export them as polygons or polylines")
	case "mtllib", "maplib", "shadow_obj", "trace_obj": // here a last \ ends a Windows path
		return nil
	case "", "vt", "vn", "vp", "vc", "vw", "p", "g", "o", "s", "mg", "usemtl", "usemap", "lod", "bevel",
		"c_interp", "d_interp", "ctech", "stech", "cstype", "deg", "bmat", "step":
		for r.next() != "" {
		}
		return nil
	default:
		// To skip a mangled vertex would shift the number of every later one.
		return fmt.Errorf("%.40q is not an OBJ statement", keyword)
	}
}

func (r *objReader) vertex() error {
	p, err := parsePoint(r.next)
	if err != nil {
		return err
	}
	for word := r.next(); word != ""; word = r.next() { // a weight or a colour
		if _, err := parseNumber(word); err != nil {
			return err
		}
	}
	return r.addVertex(p)
}

func (r *objReader) path(add func([]int32) error) error {
	r.corners = r.corners[:0]
	for word := r.next(); word != ""; word = r.next() {
		vertex, err := r.corner(word)
		if err != nil {
			return err
		}
		r.corners = append(r.corners, vertex)
	}
	return add(r.corners)
}

// corner returns the vertex, counted from 0, of v, v/vt, v//vn or v/vt/vn.
func (r *objReader) corner(word string) (int32, error) {
	first, _, _ := strings.Cut(word, "/")
	parsed, err := strconv.ParseInt(first, 10, 32)
	n, defined := int(parsed), len(r.vertices)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a vertex number", word)
	case n == 0:
		return 0, errors.New("there is no vertex 0: OBJ counts from 1")
	case n < -defined:
		return 0, fmt.Errorf("there is no vertex %d: only %d come before this line", n, defined)
	case n < 0:
		return int32(defined + n), nil
	case n > defined && (len(r.early) == 0 || n > r.early[len(r.early)-1].vertex):
		r.early = append(r.early, earlyUse{n, r.line})
	}
	return int32(n - 1), nil
}
