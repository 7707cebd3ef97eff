// Package stream turns scenes into what one page's graphics card draws. Each mesh
// is sent once; after that a frame is rows of instances, and the bones of near figures.
package stream

import (
	"cmp"
	"image/color"
	"math"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// Stream is what one page has been sent. The zero value is that of a page which has had nothing.
type Stream struct {
	Camera Camera

	staging raster.Staging
	store   store
	crowd   crowd
	placed  bool // the origin has been chosen
	picture Picture
	data    Data

	batches []*batch
	bones   [][3][4]float32
	strokes []stroke
}

// Camera is where the page looks from, which decides the levels of detail.
type Camera struct {
	Eye, Forward geom.Vec3
	Focal        float64 // in pixels
}

// pixels returns how many a metre spans at a point.
func (c *Camera) pixels(at geom.Vec3) float64 { return c.Focal / max(at.Sub(c.Eye).Len(), 1e-6) }

// Picture is one frame's drawing. The page's protocol.js has the same types.
type Picture struct {
	Origin  geom.Vec3 // that all positions are from, so that float32 will do
	Floor   bool
	Base    *float64  // the height of the floor or table, if there is one
	Subject *geom.Box // what is worth looking at, when that is asked for

	Meshes  []Mesh // that are new, or have new vertices
	Dropped []int
	Draws   []Draw
	Rows    Span
	Bones   Span
	Strokes Span
	Thinned bool // some strokes were left out
}

// Draw is some instances of a mesh.
type Draw struct {
	Mesh, Count   int
	First, Stride int // its first row, and how many each instance has
	Style
}

// Style is how a mesh is drawn.
type Style struct {
	Ground bool // it has a grid and contours
	Hollow bool // faces seen from behind are cut away
	Film   bool // it is a clear tint over what it lies on
}

// Data is the arrays of a message.
type Data []byte

// Span is where an array is in Data, in bytes.
type Span struct{ At, Length int }

// put adds an array as it lies in memory, which is little-endian wherever a browser runs.
func put[T any](d *Data, values []T) Span {
	for len(*d)%4 != 0 {
		*d = append(*d, 0)
	}
	var one T
	span := Span{len(*d), len(values) * int(unsafe.Sizeof(one))}
	*d = append(*d, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), span.Length)...)
	return span
}

// row places one instance. A skinned figure has a second, which is a dress.
type row struct {
	At    [3]float32
	Scale float32
	Turn  [4]int16
	Color color.RGBA
	Whose uint32 // the low bits of 1 + its entity's ID, or 0
}

// batch is the instances of one mesh in one frame.
type batch struct {
	*held
	Style
	rows []row
}

// Begin starts a picture with a painted frame. If wanted, it says what is worth looking at.
func (s *Stream) Begin(frame *worlds.Frame, scene *raster.Scene, whose paint.Owners, subject bool) {
	s.picture, s.data = Picture{Origin: s.picture.Origin, Floor: scene.Floor}, s.data[:0]
	s.batches, s.bones, s.strokes = s.batches[:0], s.bones[:0], s.strokes[:0]
	s.store.begin()
	plinth, base, staged := s.staging.Dress(scene)
	if staged && geom.Finite(base) {
		s.picture.Base = &base
	}
	if subject || !s.placed {
		box := s.staging.Subject(scene)
		if !s.placed || box.Centre().Sub(s.picture.Origin).Len() > 1000 {
			s.placed, s.picture.Origin = true, box.Centre()
		}
		if subject {
			s.picture.Subject = &box
		}
	}
	s.AddProp(plinth, Style{}, nil)
	for i, p := range scene.Props {
		s.AddProp(p, Style{Ground: p.Ground, Hollow: p.Mount == raster.Hollow}, whose.Props[i])
	}
	s.packFragments(scene.Pieces, whose.Pieces)
	for i := range scene.Pieces {
		s.addPiece(&scene.Pieces[i], whose.Pieces[i])
	}
	s.addFigures(frame, scene.Figures, whose.Figures)
}

// AddProp adds a mesh that is in world space.
func (s *Stream) AddProp(p raster.Prop, style Style, whose *worlds.Entity) {
	if p.Model.Visible() {
		h := s.model(p.Model)
		s.batchOf(h, style).add(s.row(h.centre, geom.Quat{W: 1}, 1, p.Color, whose))
	}
}

func (s *Stream) addPiece(p *raster.Piece, whose *worlds.Entity) {
	scale, turn := cmp.Or(p.Scale, 1)*s.staging.Share(p.Position, s.Camera.Eye), cmp.Or(p.Orientation, geom.Quat{W: 1})
	if scale == 0 || !p.Position.Finite() {
		return
	}
	if seat, packed := s.store.seats[p.Model]; packed {
		b := s.batchOf(s.store.use(seat.pack), Style{})
		if len(b.rows) == 0 {
			b.rows = append(b.rows, make([]row, b.members)...) // those that are gone have no size
		}
		b.rows[seat.member] = s.row(p.Position, turn, scale, p.Color, whose)
		return
	}
	if !p.Model.Visible() {
		return
	}
	middle := p.Position.Add(turn.Rotate(p.Model.Centre()).Scale(scale))
	if model := p.Model.Seen(math.Abs(scale) * s.Camera.pixels(middle)); model.Visible() {
		h := s.model(model)
		s.batchOf(h, Style{}).add(s.row(p.Position.Add(turn.Rotate(h.centre).Scale(scale)), turn, scale, p.Color, whose))
	}
}

func (b *batch) add(r row) { b.rows = append(b.rows, r) }

func (s *Stream) batchOf(h *held, style Style) *batch {
	b := &h.batch
	if h.batched != s.store.frame {
		h.batched, *b = s.store.frame, batch{h, style, b.rows[:0]}
		s.batches = append(s.batches, b)
	}
	return b
}

func (s *Stream) row(at geom.Vec3, turn geom.Quat, scale float64, colour color.RGBA, whose *worlds.Entity) row {
	const unit = math.MaxInt16
	r := row{At: s.local(at), Scale: float32(scale), Color: colour}
	r.Turn = [4]int16{int16(turn.X * unit), int16(turn.Y * unit), int16(turn.Z * unit), int16(turn.W * unit)}
	if whose != nil {
		r.Whose = uint32(whose.ID + 1)
	}
	return r
}

func (s *Stream) local(p geom.Vec3) [3]float32 {
	p = p.Sub(s.picture.Origin)
	return [3]float32{float32(p.X), float32(p.Y), float32(p.Z)}
}

// End returns the picture and its arrays, which are good until the next Begin.
func (s *Stream) End() (*Picture, Data) {
	p, first := &s.picture, 0
	p.Bones, p.Strokes, p.Rows = put(&s.data, s.bones), put(&s.data, s.strokes), put(&s.data, []row{})
	for _, b := range s.batches {
		for len(b.rows)%b.members != 0 {
			b.add(row{})
		}
		p.Draws = append(p.Draws, Draw{b.number, len(b.rows) / b.members, first, b.members, b.Style})
		p.Rows.Length += put(&s.data, b.rows).Length
		first += len(b.rows)
	}
	p.Dropped = s.store.sweep()
	return p, s.data
}
