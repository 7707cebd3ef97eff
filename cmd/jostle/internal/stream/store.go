package stream

import (
	"maps"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// Mesh is one that the page is to keep. With no runs, it is new vertices for one that it has.
type Mesh struct {
	Number                      int
	Vertices, Riggings, Indices Span
	Runs                        []Run
	Textures                    []Texture
}

// Run is some indices that are drawn alike.
type Run struct {
	First, Count int
	Lines        bool
	Texture      int // its place in the mesh's, or -1
	Cutoff       float32
}

// Texture is a PNG or a JPEG.
type Texture struct {
	Image Span
	Wrap  [2]figure.Wrap
}

// held is a mesh that the page has.
type held struct {
	number  int
	centre  geom.Vec3 // the point of the model that is its origin
	members int       // rows for each instance
	bytes   int
	used    int // in which frame
	batched int // likewise
	batch   batch
}

// seat is where a model is among others that share a mesh.
type seat struct {
	pack   *held
	member int
}

// store is the meshes that the page has.
type store struct {
	meshes   map[any]*held // by model, skin or pack
	seats    map[*raster.Model]seat
	frame    int
	made     int
	dropped  int // bytes of vertices
	vertices []raster.Vertex
}

const (
	// keptFrames is how long a mesh outlasts its last use.
	keptFrames = 90
	// mostWaste is how many bytes of meshes may be dropped before whatever made them is likely to be hoarding.
	mostWaste = 128 << 20
)

func (st *store) begin() {
	if st.frame++; st.meshes == nil {
		st.meshes, st.seats = map[any]*held{}, map[*raster.Model]seat{}
	}
}

func (st *store) use(h *held) *held {
	h.used = st.frame
	return h
}

func (st *store) sweep() (dropped []int) {
	stale := func(h *held) bool { return h.used < st.frame-keptFrames }
	for key, h := range st.meshes {
		if stale(h) {
			dropped, st.dropped = append(dropped, h.number), st.dropped+h.bytes
			delete(st.meshes, key)
		}
	}
	if dropped != nil {
		maps.DeleteFunc(st.seats, func(_ *raster.Model, s seat) bool { return stale(s.pack) })
	}
	return dropped
}

// Wasteful reports, once, that many models have gone out of use since it last did.
func (s *Stream) Wasteful() bool {
	if s.store.dropped < mostWaste {
		return false
	}
	s.store.dropped = 0
	return true
}

// model returns a model's mesh, and sends what the page lacks of it.
func (s *Stream) model(m *raster.Model) *held {
	st := &s.store
	h := st.meshes[m]
	if h == nil {
		var mesh raster.Mesh
		mesh.Add(m, m.Centre(), 0)
		h = s.send(m, &mesh, 1)
		h.centre = m.Centre()
	} else if h.used != st.frame {
		if st.vertices = m.AppendPliant(st.vertices[:0], h.centre); len(st.vertices) > 0 {
			s.picture.Meshes = append(s.picture.Meshes, Mesh{Number: h.number, Vertices: put(&s.data, st.vertices)})
		}
	}
	return st.use(h)
}

func (s *Stream) skin(skin *raster.Skin) *held {
	h := s.store.meshes[skin]
	if h == nil {
		var mesh raster.Mesh
		mesh.AddSkin(skin)
		h = s.send(skin, &mesh, 2)
	}
	return s.store.use(h)
}

// flock returns a mesh of many copies of a small model, since a card is slow at instances of a few vertices each.
func (s *Stream) flock(m *raster.Model) *held {
	const copies = 256
	h := s.store.meshes[m]
	if h == nil {
		var mesh raster.Mesh
		for i := range uint16(copies) {
			mesh.Add(m, geom.Vec3{}, i)
		}
		h = s.send(m, &mesh, copies)
	}
	return s.store.use(h)
}

// packFragments joins the models of new fragments into a few meshes. No two are alike, and there may be tens of thousands.
func (s *Stream) packFragments(pieces []raster.Piece, whose []*worlds.Entity) {
	var fresh []*raster.Model
	for i, e := range whose {
		if m := pieces[i].Model; e != nil && e.Model != nil && e.Model.Inner != nil && s.store.seats[m].pack == nil && m.Visible() {
			fresh = append(fresh, m)
		}
	}
	for models := range slices.Chunk(fresh, 4096) {
		var mesh raster.Mesh
		for i, m := range models {
			mesh.Add(m, geom.Vec3{}, uint16(i))
		}
		pack := s.send(new(int), &mesh, len(models))
		for i, m := range models {
			s.store.seats[m] = seat{pack, i}
		}
	}
}

func (s *Stream) send(key any, m *raster.Mesh, members int) *held {
	st := &s.store
	st.made++
	sent := Mesh{Number: st.made, Vertices: put(&s.data, m.Vertices), Riggings: put(&s.data, m.Riggings), Indices: put(&s.data, m.Indices), Runs: []Run{}}
	var textures []*figure.Texture
	for _, run := range m.Runs {
		if run.Texture != nil && !slices.Contains(textures, run.Texture) {
			textures, sent.Textures = append(textures, run.Texture), append(sent.Textures, Texture{put(&s.data, run.Texture.Encoded), run.Texture.Wrap})
		}
		sent.Runs = append(sent.Runs, Run{run.First, run.Count, run.Lines, slices.Index(textures, run.Texture), run.Cutoff})
	}
	s.picture.Meshes = append(s.picture.Meshes, sent)
	st.meshes[key] = &held{number: st.made, members: members, bytes: sent.Vertices.Length}
	return st.use(st.meshes[key])
}
