package record

import (
	"errors"
	"fmt"
	"io"

	"github.com/jostle/jostle/worlds"
)

// Replay simulates a recording again, and verifies every tick.
type Replay struct {
	// World is at the recording's start. Watch it and Close it, but leave the stepping to Step.
	World *worlds.World
	// Ticks is how many the recording holds.
	Ticks int64
	// CutShort says that it has no proper end, as when its program was killed.
	CutShort bool

	blocks blockReader
	ticks  []byte // what is left of the present block
}

// ErrDiverged is the error of a replay that does not go as it was recorded.
var ErrDiverged = errors.New("the replay diverges")

// Open checks a whole recording of a size in bytes, and loads its world.
func Open(in io.ReaderAt, size int64, with ...worlds.Option) (*Replay, error) {
	r := &Replay{blocks: blockReader{in: in, size: size}}
	start, err := readOpening(&r.blocks)
	if errors.Is(err, errCut) {
		return nil, fmt.Errorf("%w before its first tick", err)
	}
	if err != nil {
		return nil, err
	}
	if err := r.scan(); err != nil {
		return nil, err
	}
	r.World, err = start.source.Load(with...)
	if err != nil {
		return nil, fmt.Errorf("its scene does not load:\n%w", err)
	}
	if start.Tick > 0 {
		err = r.World.Restore(start.snapshot)
	}
	if err == nil {
		err = r.verify(start.Hash)
	}
	if err != nil {
		r.World.Close()
		return nil, err
	}
	return r, nil
}

// scan reads ahead to the end, so that damage is found before anything is played.
func (r *Replay) scan() error {
	for ahead := r.blocks; ; {
		start := ahead.offset
		kind, data, err := ahead.read()
		switch {
		case errors.Is(err, errCut):
			r.CutShort = true
			return nil
		case err != nil:
			return err
		case kind == endBlock && ahead.offset == ahead.size:
			return nil
		case kind == ticksBlock:
			ticks, ok := countTicks(data)
			if !ok {
				return ahead.damaged(start)
			}
			r.Ticks += ticks
		case kind != snapshotBlock:
			return ahead.damaged(start)
		}
	}
}

func (r *Replay) nextBlock() error {
	kind, data, err := r.blocks.read()
	switch {
	case errors.Is(err, errCut) || kind == endBlock:
		r.blocks.offset = r.blocks.size
		return io.EOF
	case err != nil:
		return err
	case kind == snapshotBlock:
		return r.World.Restore(data)
	default:
		r.ticks = data
		return nil
	}
}

// Step plays one tick. After the last it returns io.EOF.
func (r *Replay) Step() error {
	for len(r.ticks) == 0 {
		if err := r.nextBlock(); err != nil {
			return err
		}
	}
	next, rest, ok := cutTick(r.ticks)
	r.ticks = rest
	if !ok {
		return errors.New("the recording has changed since it was opened")
	}
	for _, c := range next.commands {
		if err := r.World.Queue(c); err != nil {
			return err
		}
	}
	if err := r.World.Step(); err != nil {
		return err
	}
	return r.verify(next.hash)
}

func (r *Replay) verify(recorded uint64) error {
	if hash := r.World.Hash(); hash != recorded {
		return fmt.Errorf("%w at tick %d: its hash is %016x, and %016x was recorded",
			ErrDiverged, r.World.Tick(), hash, recorded)
	}
	return nil
}
