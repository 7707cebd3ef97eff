package batch

import (
	"unsafe"

	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// Store is the batches of a plan, as kernels read them. An element has a seat in it: see [Plan.Seats].
type Store struct {
	model.Layout
	Blocks []Block

	stride  int // rows in a side
	corners []model.Corner
	rows    []model.Row
	laws    []model.Row
}

// NewStore returns batches without stiffness, for elements with some corners among slots that begin at first.
func NewStore(layout model.Layout, plan Plan, corners [][]int32, first int32) *Store {
	batches := len(plan.Lanes) / model.Width
	s := &Store{Layout: layout, Blocks: plan.Blocks, stride: layout.Rows()}
	s.corners, s.rows = make([]model.Corner, batches*layout.Particles), aligned(batches*layout.Sides*s.stride)
	for lane, element := range plan.Lanes {
		if element < 0 {
			element = plan.Lanes[lane-lane%model.Width]
		}
		for i, corner := range corners[element] {
			s.corners[lane/model.Width*layout.Particles+i][lane%model.Width] = uint32(first+corner) * model.MoteSize
		}
	}
	return s
}

// aligned returns rows of which none straddles two cache lines.
func aligned(n int) []model.Row {
	const size = unsafe.Sizeof(model.Row{})
	start := unsafe.Pointer(&make([]model.Row, n+1)[0])
	return unsafe.Slice((*model.Row)(unsafe.Add(start, -uintptr(start)%size)), n)
}

// At returns a seat's number in a row.
func (s *Store) At(seat int32, row int) *float32 {
	return &s.rows[int(uint32(seat)/model.Width)*s.stride+row][uint32(seat)%model.Width]
}

// Column is one row of every side.
type Column struct {
	rows   []model.Row
	stride uint32
}

// Column returns one, for reading many seats.
func (s *Store) Column(row int) Column {
	return Column{s.rows[min(row, len(s.rows)):], uint32(s.stride)}
}

// At returns a seat's number.
func (c Column) At(seat int32) float32 {
	return c.rows[uint32(seat)/model.Width*c.stride][uint32(seat)%model.Width]
}

// Rows returns the rows of a seat's side from one on, and its place in them.
func (s *Store) Rows(seat int32, first int) ([]model.Row, uint32) {
	return s.rows[int(uint32(seat)/model.Width)*s.stride+first:], uint32(seat) % model.Width
}

// Law returns a seat's number in a row of its law. There must be laws.
func (s *Store) Law(seat int32, row int) *float32 {
	return &s.laws[int(seat/model.Width)*model.LawRows+row][seat%model.Width]
}

// AddLaws makes room for the laws, which most stores never need.
func (s *Store) AddLaws() {
	if s.laws == nil {
		s.laws = aligned(len(s.rows) / s.stride * model.LawRows)
	}
}

// Work returns a block's, without the particles.
func (s *Store) Work(b Block) model.Work {
	w := model.Work{Count: b.End - b.Start, Corners: s.corners[b.Start*s.Particles:], Rows: s.rows[b.Start*s.Sides*s.stride:]}
	if s.laws != nil {
		w.Laws = s.laws[b.Start*s.Sides*model.LawRows:]
	}
	return w
}
