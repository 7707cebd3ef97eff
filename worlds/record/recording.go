// Package record writes a run to a .jrec file, and reads it back.
//
// A recording holds the scene with every file that it used, each command, each tick's hash,
// a snapshot now and then, and a track of what could be seen. A [Replay] simulates it again to
// the bit. A [Player] shows the track without simulating, and so works in every later release.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"sort"
)

// formatVersion changes with the layout.
const formatVersion = 1

type manifest struct {
	Format     int      `json:"format"`
	Simulation int      `json:"simulation"`
	TickRate   float64  `json:"tick_rate"`
	Scene      string   `json:"scene"`
	Files      []string `json:"files"`
	Set        []string `json:"set"`
	Extensions []string `json:"extensions,omitempty"`
}

// Recording is a file that has been checked and indexed. It is a run of frames, numbered from 0:
// the state at which it began, and that after each Step and Restore. Without a Restore, ticks follow frames.
//
// It may serve many goroutines, each with a Player or Replay of its own.
type Recording struct {
	// CutShort says that it has no proper end, as when its program was killed.
	CutShort bool

	manifest manifest
	blocks   blockReader
	files    []block
	assets   []numbered // from 1
	reels    []reel

	snapshot block // that is waiting for its frames
}

// numbered is a block with the number of the first thing in it.
type numbered struct {
	block
	first int64
}

func (n numbered) next() int64 { return n.first + int64(n.count) }

// reel is a block of frames.
type reel struct {
	numbered
	snapshot block // of its first frame, if its kind is not 0
}

// Open checks every byte of a recording of a size, and reads no more of it until that is needed.
func Open(in io.ReaderAt, size int64) (*Recording, error) {
	r := &Recording{blocks: blockReader{in: in, size: size}}
	err := r.blocks.begin()
	if err == nil {
		err = r.readManifest()
	}
	if err == nil {
		err = r.index()
	}
	switch r.CutShort = errors.Is(err, errCut); {
	case r.CutShort && r.reels == nil:
		return nil, fmt.Errorf("%w before its first tick", err)
	case err != nil && !r.CutShort:
		return nil, err
	}
	return r, nil
}

func (r *Recording) readManifest() error {
	b, err := r.blocks.next()
	if err != nil {
		return err
	}
	text, err := r.blocks.contents(b)
	if err != nil {
		return err
	}
	switch m, unreadable := &r.manifest, json.Unmarshal(text, &r.manifest) != nil; {
	case m.Format > formatVersion: // which may be why it is unreadable
		return fmt.Errorf("it is of format version %d, and this release of Jostle reads up to %d", m.Format, formatVersion)
	case unreadable || b.kind != manifestBlock || m.TickRate < 1:
		return b.damaged()
	}
	return nil
}

// index goes through the blocks after the manifest, and checks their order.
func (r *Recording) index() error {
	for {
		before := r.blocks
		b, err := r.blocks.next()
		switch {
		case err != nil:
			r.blocks = before // so that Grow can try that block again
			return err
		case len(r.files) < len(r.manifest.Files):
			if r.files = append(r.files, b); b.kind != fileBlock {
				return b.damaged()
			}
		case b.kind == assetsBlock:
			first := int64(1)
			if len(r.assets) > 0 {
				first = r.assets[len(r.assets)-1].next()
			}
			r.assets = append(r.assets, numbered{b, first})
		case b.kind == snapshotBlock:
			r.snapshot = b
		case b.kind == endBlock && b.end() == r.blocks.size && r.reels != nil:
			return nil
		case r.follows(b, r.snapshot.kind != 0):
			r.reels, r.snapshot = append(r.reels, reel{numbered{b, r.Frames()}, r.snapshot}), block{}
		default:
			return b.damaged()
		}
	}
}

// follows reports whether a block is of frames that can come next.
func (r *Recording) follows(b block, hasSnapshot bool) bool {
	switch {
	case b.count == 0 || b.tick < 0 || b.tick > math.MaxInt64/2:
		return false
	case b.kind == jumpBlock:
		return hasSnapshot
	}
	return (b.kind == keyBlock || b.kind == moreBlock) && r.reels != nil && b.tick == r.Tick(r.Frames()-1)+1
}

// Frames returns how many there are, which is at least 1.
func (r *Recording) Frames() int64 {
	if len(r.reels) == 0 {
		return 0
	}
	return r.reels[len(r.reels)-1].next()
}

// reelOf returns the place of the reel that holds a frame, or of the nearest.
func (r *Recording) reelOf(frame int64) int {
	return sort.Search(len(r.reels)-1, func(i int) bool { return r.reels[i].next() > frame })
}

// Tick returns a frame's.
func (r *Recording) Tick(frame int64) int64 {
	in := r.reels[r.reelOf(frame)]
	return in.tick + frame - in.first
}

// Find returns the first frame that is at a tick.
func (r *Recording) Find(tick int64) (frame int64, err error) {
	for _, in := range r.reels {
		if tick >= in.tick && tick-in.tick < int64(in.count) {
			return in.first + tick - in.tick, nil
		}
	}
	return 0, fmt.Errorf("%d is no tick of the recording, which starts at %d and ends at %d", tick, r.Tick(0), r.Tick(r.Frames()-1))
}

func (r *Recording) has(frame int64) error {
	if frame < 0 || frame >= r.Frames() {
		return fmt.Errorf("there is no frame %d in a recording of %d", frame, r.Frames())
	}
	return nil
}
