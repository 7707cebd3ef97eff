package record

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/stash"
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
	Softs    []worlds.Soft
	Measures []worlds.Measure
}

// sheetHeader says what a sheet's rows are at one tick.
type sheetHeader struct {
	number int // which stands for the same sheet until the next key frame
	kind   int
	rows   int
	of     uint64 // the group of entities, the ID of a skin's entity, or the surface of pellets
	form   int    // the look of entities, or the asset of a skin's mesh

	stamp uint64 // of entities, for the writer alone
}

func (h sheetHeader) appendTo(out []byte) []byte {
	for _, n := range [...]int{h.number, h.kind, h.rows, int(h.of), h.form} {
		out = wire.AppendCount(out, n)
	}
	return out
}

// camera writes the track.
type camera struct {
	tickRate float64
	lenses   []*lens // by worker

	lock   sync.Mutex // over these, which lenses share
	assets *stash.Writer
	sheets map[sheetKey]*numberedSheet
	used   int // sheets, since the key frame
	meshes map[meshKey]*geom.Mesh

	setting          setting
	written, encoded []byte // the setting as it last was, and as it is
	events           []worlds.Event
	growth           []float32
}

type sheetKey struct {
	kind  int
	of    uint64
	table *ecs.Table
	row   int
}

type numberedSheet struct {
	track.Sheet
	number int // 0 until it is used
}

func newCamera(assets *stash.Writer, tickRate float64) *camera {
	c := &camera{tickRate: tickRate, assets: assets, sheets: map[sheetKey]*numberedSheet{}, meshes: map[meshKey]*geom.Mesh{}}
	c.addLens()
	c.setting.Channels = new(c.lenses[0].layout.specs())
	return c
}

func (c *camera) addLens() {
	c.lenses = append(c.lenses, &lens{camera: c, sheets: map[sheetKey]*numberedSheet{}, layout: newLayout(c.tickRate, catalogue{number: c.number})})
}

func (c *camera) number(asset any) int {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.assets.Number(asset)
}

func (c *camera) sheet(key sheetKey) *numberedSheet {
	c.lock.Lock()
	defer c.lock.Unlock()
	s := c.sheets[key]
	if s == nil {
		s = new(numberedSheet)
		c.sheets[key] = s
	}
	if s.number == 0 {
		c.used++
		s.number = c.used
	}
	return s
}

// reset makes the next frame a key frame.
func (c *camera) reset() {
	maps.DeleteFunc(c.sheets, func(_ sheetKey, s *numberedSheet) bool { return s.number == 0 })
	for _, s := range c.sheets {
		s.number = 0
		s.Reset()
	}
	for _, l := range c.lenses {
		clear(l.sheets)
	}
	c.used, c.written = 0, c.written[:0]
}

// shoot appends a frame: its setting if that has changed, its events if it has any, and its sheets. It returns the world's digests too.
func (c *camera) shoot(out []byte, w *worlds.World) (_ []byte, hash uint64, digests []worlds.Digest) {
	world := backstage.Of(w).(scanner)
	for len(c.lenses) < world.Pool().Workers() {
		c.addLens()
	}
	frame, hash, digests := world.Scan(func(b *batch) { c.lenses[b.Worker].shoot(world, b) })
	for i := range frame.Surfaces {
		if s, l := &frame.Surfaces[i], c.lenses[0]; s.Centres != nil {
			c.growth = frame.Pellets(c.growth[:0], s)
			addSheet(l, new(batch), sheetHeader{kind: pellets, of: uint64(i)}, l.layout.pellets, c.growth)
		}
	}
	out = c.appendEvents(c.appendSetting(out, &frame), w)
	for _, l := range c.lenses {
		out, l.out = append(out, l.out...), l.out[:0]
	}
	return out, hash, digests
}

func (c *camera) appendSetting(out []byte, frame *worlds.Frame) []byte {
	s := &c.setting
	s.Groups, s.Scenery, s.Surfaces = frame.Groups, frame.Scenery, reuse.Resized(s.Surfaces, len(frame.Surfaces))
	s.Softs, s.Measures = frame.Softs, frame.Measures
	for g := range s.Groups {
		s.Groups[g].Count = 0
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
	if c.events, c.encoded = slices.AppendSeq(c.events[:0], w.Events(tracked...)), c.encoded[:0]; len(c.events) > 0 {
		for i := range c.events {
			c.events[i].Entity, c.events[i].At = 0, geom.Vec3{} // the track has places, by ID
		}
		c.encoded = c.assets.Append(c.encoded, &c.events)
	}
	return wire.AppendBytes(out, c.encoded)
}
