package stream

import (
	"math"
	"testing"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestLayoutsAreThoseThatThePageReads(t *testing.T) {
	got := [...]uintptr{unsafe.Sizeof(raster.Vertex{}), unsafe.Sizeof(raster.Rigging{}), unsafe.Sizeof(row{}), unsafe.Sizeof(dress{}), unsafe.Sizeof(stroke{})}
	if got != [...]uintptr{28, 24, 32, 32, 32} {
		t.Errorf("the sizes are %v", got)
	}
}

func send(s *Stream, p *paint.Painter, frame *worlds.Frame) (*Picture, []row) {
	scene := p.Paint(frame)
	s.Begin(frame, scene, p.Whose, false)
	picture, data := s.End()
	return picture, unsafe.Slice((*row)(unsafe.Pointer(unsafe.SliceData(data[picture.Rows.At:]))), picture.Rows.Length/32)
}

func TestEveryAgentOfACrowdIsDrawnOnceWithinTheBudget(t *testing.T) {
	w := scenetest.Load(t, "agents: {people: {spawn: {formation: [150, 150], at: [5000, 0, 0]}}}")
	s, frame := Stream{Camera: Camera{Eye: geom.Vec3{X: 5000, Y: 9}, Forward: geom.Vec3{Z: 1}, Focal: 2000}}, w.Frame()
	picture, rows := send(&s, new(paint.Painter), frame)
	meshes, drawn, skinned, vertices := map[int]Mesh{}, map[uint32]int{}, 0, 0
	for _, m := range picture.Meshes {
		meshes[m.Number] = m
	}
	for _, d := range picture.Draws {
		m := meshes[d.Mesh]
		if last := (*raster.Vertex)(unsafe.Pointer(&s.data[m.Vertices.At+m.Vertices.Length-28])); m.Riggings.Length == 0 && int(last.Member) != d.Stride-1 {
			t.Errorf("a mesh of %d rows ends with member %d", d.Stride, last.Member)
		}
		stride, count := 1, d.Count*d.Stride
		if m.Riggings.Length > 0 {
			stride, count, skinned, vertices = 2, d.Count, skinned+d.Count, vertices+d.Count*m.Vertices.Length/28
		}
		for i := range count {
			r := rows[d.First+i*stride]
			if r.Scale == 0 {
				continue
			}
			drawn[r.Whose]++
			if e := frame.Entities[r.Whose-1]; drawn[r.Whose] > 1 || math.Abs(float64(r.At[0])+picture.Origin.X-e.Position.X) > 0.001 {
				t.Fatalf("%d is at %v, and is drawn at %v", e.ID, e.Position, r.At)
			}
		}
	}
	if len(drawn) != 150*150 || skinned < 2000 || vertices > mostVertices*1.01 || picture.Bones.Length/48 > 2*mostBones {
		t.Errorf("%d are drawn, %d in skins of %d vertices, with %d bones", len(drawn), skinned, vertices, picture.Bones.Length/48)
	}
}

func TestFragmentsShareAMeshThatIsSentOnceAndDroppedWhenUnused(t *testing.T) {
	w := scenetest.Load(t, "bodies: {wall: {shape: {box: [2, 2, 1]}, fracture: {chunks: 2, fragments: 50}}}")
	var s Stream
	var p paint.Painter
	if picture, _ := send(&s, &p, w.Frame()); len(picture.Meshes) != 1 || len(picture.Draws) != 1 {
		t.Fatalf("it begins with %d meshes and %d draws", len(picture.Meshes), len(picture.Draws))
	}
	w.Run(2)
	picture, rows := send(&s, &p, w.Frame())
	drawn := map[uint32]bool{}
	for _, r := range rows {
		drawn[r.Whose] = true
	}
	if picture.Meshes != nil || len(drawn) != 50 {
		t.Errorf("it goes on with %d meshes and %d fragments", len(picture.Meshes), len(drawn))
	}
	p.Shown = make([]bool, len(w.Groups()))
	dropped := 0
	for range 2 * keptFrames {
		picture, _ := send(&s, &p, w.Frame())
		dropped += len(picture.Dropped)
	}
	if dropped != 1 || len(s.store.seats) != 0 {
		t.Errorf("%d meshes are dropped, and %d seats kept", dropped, len(s.store.seats))
	}
}
