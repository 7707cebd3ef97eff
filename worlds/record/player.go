package record

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/track"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

// Player shows a recording's track, without simulating. It is a [worlds.View].
//
// Positions are within a millimetre, and a velocity is the last tick's move over its length.
// After an error its frame has no entities, until a Goto succeeds.
type Player struct {
	cursor cursor
	assets *stash.Reader
	layout layout
	in     wire.Reader
	at     int64 // -1 if nothing has been read

	setting setting
	events  []worlds.Event
	scratch track.Scratch
	sheets  map[int]*sheet // by number
	present []*sheet       // in this frame

	picture
}

type sheet struct {
	track.Sheet
	sheetHeader
	mesh *geom.Mesh // of a skin
	seen int64      // 1 + the last frame that had it
}

// Play returns a player at frame 0.
func (r *Recording) Play() (*Player, error) {
	p := &Player{cursor: cursor{Recording: r}, assets: r.newAssets(), at: -1}
	p.layout = newLayout(r.manifest.TickRate, catalogue{reader: p.assets, fail: p.in.Fail})
	if err := p.Goto(0); err != nil {
		return nil, err
	}
	return p, nil
}

// At returns the number of the present frame.
func (p *Player) At() int64 { return p.at }

// Tick returns the present frame's.
func (p *Player) Tick() int64 { return p.frame.Tick }

// TickRate returns how many ticks make a second.
func (p *Player) TickRate() float64 { return p.cursor.manifest.TickRate }

// Groups counts the members of each group, in the scene's order.
func (p *Player) Groups() []worlds.Group { return p.frame.Groups }

// Frame returns the present frame. It is good until the next Step or Goto.
func (p *Player) Frame() *worlds.Frame { return &p.frame }

// Events is [worlds.World.Events] for the step to the present frame. A track has no Struck events.
func (p *Player) Events(only ...worlds.EventKind) iter.Seq[worlds.Event] {
	return func(yield func(worlds.Event) bool) {
		for _, e := range p.events {
			if (len(only) == 0 || slices.Contains(only, e.Kind)) && !yield(e) {
				return
			}
		}
	}
}

// Step goes on by a frame. After the last it returns io.EOF.
func (p *Player) Step() error {
	if p.at+1 == p.cursor.Frames() {
		return io.EOF
	}
	return p.Goto(p.at + 1)
}

// Goto goes to any frame, forward or back.
func (p *Player) Goto(frame int64) error {
	r := p.cursor.Recording
	if err := r.has(frame); err != nil || frame == p.at {
		return err
	}
	key := r.reelOf(frame)
	for r.reels[key].kind == moreBlock {
		key--
	}
	if first := r.reels[key].first; frame < p.at || p.at < first {
		p.at, p.sheets, p.setting = first-1, map[int]*sheet{}, setting{}
		p.assets.Forget()
	}
	for p.in.Err = nil; p.at < frame && p.in.Err == nil; {
		p.at++
		e, err := p.cursor.entry(p.at)
		if p.in.Fail(err); err == nil {
			p.read(e.track, p.at == frame)
		}
	}
	if p.in.Err == nil {
		p.develop()
	}
	if p.in.Err != nil {
		err := fmt.Errorf("the recording's track cannot be read at tick %d: %w", r.Tick(p.at), p.in.Err)
		p.at, p.frame.Entities, p.frame.Surfaces, p.frame.Softs, p.events = -1, nil, nil, nil, nil
		return err
	}
	return nil
}

// read takes in one frame of the track.
func (p *Player) read(data []byte, wanted bool) {
	in := &p.in
	in.Rest, p.events, p.present = data, nil, p.present[:0]
	if changed := in.Bytes(); len(changed) > 0 {
		had := p.setting.Channels
		p.setting = setting{}
		in.Fail(p.assets.Read(changed, &p.setting))
		in.Require(had == nil || had == p.setting.Channels)
	}
	if events := in.Bytes(); len(events) > 0 && wanted {
		in.Fail(p.assets.Read(events, &p.events))
	}
	in.Require(p.setting.Channels != nil)
	for len(in.Rest) > 0 {
		p.readSheet(*p.setting.Channels)
	}
}

func (p *Player) readSheet(specs [][]track.Spec) {
	in := &p.in
	h := sheetHeader{
		number: in.UpTo(math.MaxInt32), kind: in.UpTo(min(len(specs), kinds) - 1), rows: in.UpTo(math.MaxInt32),
		of: in.Uint(), form: in.UpTo(math.MaxInt32),
	}
	if p.sheets[h.number] == nil {
		p.sheets[h.number] = &sheet{sheetHeader: h}
	}
	s := p.sheets[h.number]
	if !in.Require(s.kind == h.kind && s.seen <= p.at) {
		return
	}
	// Rows that do not change take no room, so their number is held to something that does.
	switch s.sheetHeader, s.seen = h, p.at+1; h.kind {
	case skins:
		var err error
		s.mesh, err = stash.Asset[geom.Mesh](p.assets, h.form)
		in.Fail(err)
		in.Require(s.mesh != nil && (h.rows == 0 || h.rows == len(s.mesh.Vertices)))
	case pellets:
		in.Require(h.of < uint64(len(p.setting.Surfaces)) && p.setting.Surfaces[h.of] != nil && h.rows <= len(p.setting.Surfaces[h.of].Centres))
	default:
		in.Require(h.rows-s.Rows() <= len(in.Rest) && h.rows <= state.MaxEntities)
	}
	if in.Err == nil {
		s.Read(in, &p.scratch, specs[h.kind], h.rows)
		p.present = append(p.present, s)
	}
}
