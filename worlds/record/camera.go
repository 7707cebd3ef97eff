package record

import (
	"bytes"
	"maps"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

// setting is all of a frame but its entities. A track holds it when it changes.
type setting struct {
	Channels *[][]track.Spec // by kind of sheet
	Groups   []worlds.Group  // without their counts
	Scenery  []worlds.Scenery
	Surfaces []*worlds.Surface
	Measures []worlds.Measure
}

// sheetHeader says what a sheet's rows are at one tick.
type sheetHeader struct {
	number int // from 1, in order of first use since the key frame
	kind   int
	rows   int
	of     uint64 // the group of entities, the ID of a skin's entity, or the surface of pellets
	form   int    // the look of entities, or the asset of a skin's mesh
}

func (h sheetHeader) appendTo(out []byte) []byte {
	for _, n := range [...]int{h.number, h.kind, h.rows, int(h.of), h.form} {
		out = wire.AppendCount(out, n)
	}
	return out
}

// camera writes the track.
type camera struct {
	assets  *stash.Writer
	layout  layout
	scratch track.Scratch
	sheets  map[sheetKey]*numberedSheet
	used    int // sheets, since the key frame

	setting          setting
	written, encoded []byte // the setting as it last was, and as it is
	events           []worlds.Event

	meshes   map[meshKey]*geom.Mesh
	skin     worlds.Skin
	vertices []vertex
	growth   []float32
	acts     []character.Act
}

type sheetKey struct {
	kind  int
	batch worlds.Batch
	of    uint64
}

type numberedSheet struct {
	track.Sheet
	number int // 0 until it is used
}

// meshKey tells the meshes of skins apart by their faces.
type meshKey struct {
	faces    *[]int32
	deformed bool
}

func newCamera(assets *stash.Writer, tickRate float64) *camera {
	c := &camera{assets: assets, layout: newLayout(tickRate, catalogue{writer: assets}), sheets: map[sheetKey]*numberedSheet{}, meshes: map[meshKey]*geom.Mesh{}}
	c.setting.Channels = new(c.layout.specs())
	return c
}

// reset makes the next frame a key frame.
func (c *camera) reset() {
	maps.DeleteFunc(c.sheets, func(_ sheetKey, s *numberedSheet) bool { return s.number == 0 })
	for _, s := range c.sheets {
		s.number = 0
		s.Reset()
	}
	c.used, c.written = 0, c.written[:0]
}

// shoot appends a frame: its setting if that has changed, its events if it has any, and its sheets.
func (c *camera) shoot(out []byte, w *worlds.World) []byte {
	frame, batches := w.Scan()
	out = c.appendEvents(c.appendSetting(out, &frame), w)
	for at, batch := range batches {
		look := batch[0].Look
		for i := range batch {
			narrow(&batch[i])
		}
		h := sheetHeader{kind: kindOf(look), of: uint64(batch[0].Group), form: int(look)}
		out = appendSheet(c, out, at, h, c.layout.entities[h.kind], batch)
		if look == worlds.Person {
			out = c.appendActs(out, &frame, at, batch)
		}
		for i := 0; i < len(batch) && frame.Skin(&batch[i], &c.skin); i++ {
			out = c.appendSkin(out, &batch[i])
		}
	}
	for i := range frame.Surfaces {
		if s := &frame.Surfaces[i]; s.Centres != nil {
			c.growth = frame.Pellets(c.growth[:0], s)
			out = appendSheet(c, out, worlds.Batch{}, sheetHeader{kind: pellets, of: uint64(i)}, c.layout.pellets, c.growth)
		}
	}
	return out
}

func appendSheet[Row any](c *camera, out []byte, at worlds.Batch, h sheetHeader, channels []track.Channel[Row], rows []Row) []byte {
	key := sheetKey{h.kind, at, h.of}
	s := c.sheets[key]
	if s == nil {
		s = new(numberedSheet)
		c.sheets[key] = s
	}
	if s.number == 0 {
		c.used++
		s.number = c.used
	}
	h.number, h.rows = s.number, len(rows)
	return track.Append(h.appendTo(out), &s.Sheet, &c.scratch, channels, rows)
}

func (c *camera) appendSetting(out []byte, frame *worlds.Frame) []byte {
	s := &c.setting
	s.Groups, s.Scenery, s.Surfaces = frame.Groups, frame.Scenery, state.Resized(s.Surfaces, len(frame.Surfaces))
	s.Measures = frame.Measures
	for g := range s.Groups {
		s.Groups[g].Count = 0
		for i := range s.Groups[g].States {
			s.Groups[g].States[i].Count = 0
		}
	}
	for i, now := range frame.Surfaces {
		if had := s.Surfaces[i]; had == nil || had.Sand != now.Sand {
			s.Surfaces[i] = new(now)
		}
	}
	if c.encoded = c.assets.Append(c.encoded[:0], s); bytes.Equal(c.encoded, c.written) {
		return wire.AppendCount(out, 0)
	}
	c.written, c.encoded = c.encoded, c.written
	return wire.AppendBytes(out, c.written)
}

func (c *camera) appendEvents(out []byte, w *worlds.World) []byte {
	if c.events, c.encoded = slices.AppendSeq(c.events[:0], w.Events()), c.encoded[:0]; len(c.events) > 0 {
		c.encoded = c.assets.Append(c.encoded, &c.events)
	}
	return wire.AppendBytes(out, c.encoded)
}

// appendSkin appends the one in hand. It has no rows if it is its mesh, undeformed.
func (c *camera) appendSkin(out []byte, e *entity) []byte {
	skin := &c.skin
	key := meshKey{&skin.Mesh.Faces[0], e.Look != worlds.Ball || skin.Dented}
	if c.meshes[key] == nil {
		c.meshes[key] = &geom.Mesh{Vertices: slices.Clone(skin.Mesh.Vertices), Faces: skin.Mesh.Faces}
	}
	c.vertices = c.vertices[:0]
	for i := 0; key.deformed && i < len(skin.Mesh.Vertices); i++ {
		if c.vertices = append(c.vertices, vertex{at: skin.Mesh.Vertices[i].Sub(c.meshes[key].Vertices[i])}); e.Look == worlds.Sand {
			c.vertices[i].depth = skin.Depths[i]
		}
	}
	return appendSheet(c, out, worlds.Batch{}, sheetHeader{kind: skins, of: e.ID, form: c.assets.Number(c.meshes[key])}, c.layout.skins, c.vertices)
}
