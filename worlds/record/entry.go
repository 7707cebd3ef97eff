package record

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

// entry is what a recording holds of one frame.
type entry struct {
	commands []worlds.Command // that its step began with
	hash     uint64
	parts    int    // the asset that names the digests
	digests  []byte // the low digestSize bytes of each
	track    []byte
}

// digestSize is enough to say which part differs. Whether any does is for the hash to say.
const digestSize = 2

func (e *entry) appendTo(out []byte) []byte {
	out = wire.AppendCount(out, len(e.commands))
	for _, c := range e.commands {
		out = wire.AppendBytes(out, c)
	}
	out = wire.AppendCount(binary.LittleEndian.AppendUint64(out, e.hash), e.parts)
	return wire.AppendBytes(wire.AppendBytes(out, e.digests), e.track)
}

func readEntry(in *wire.Reader) (e entry) {
	for n := in.Count(); n > 0 && in.Err == nil; n-- {
		e.commands = append(e.commands, in.Bytes())
	}
	e.hash, e.parts, e.digests, e.track = in.Fixed(8), in.UpTo(math.MaxInt32), in.Bytes(), in.Bytes()
	return e
}

// cursor reads entries, and keeps those of one reel.
type cursor struct {
	*Recording
	reel    reel
	entries []entry
}

func (c *cursor) entry(frame int64) (*entry, error) {
	if frame < c.reel.first || frame >= c.reel.next() {
		next := c.reels[c.reelOf(frame)]
		entries, err := itemsOf(&c.blocks, next.block, readEntry)
		if err != nil {
			return nil, err
		}
		c.reel, c.entries = next, entries
	}
	return &c.entries[frame-c.reel.first], nil
}

// itemsOf returns all that a block holds.
func itemsOf[T any](blocks *blockReader, b block, read func(*wire.Reader) T) (items []T, err error) {
	data, err := blocks.contents(b)
	if err != nil {
		return nil, err
	}
	in := &wire.Reader{Rest: data}
	for len(in.Rest) > 0 && len(items) < b.count {
		items = append(items, read(in))
	}
	if !in.Require(len(items) == b.count && len(in.Rest) == 0) {
		return nil, b.damaged()
	}
	return items, nil
}
