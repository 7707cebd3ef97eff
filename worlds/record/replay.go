package record

import (
	"encoding/binary"
	"encoding/json"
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
	m, source, err := r.readSource()
	if errors.Is(err, errCut) {
		return nil, fmt.Errorf("%w before its first tick", err)
	}
	if err != nil {
		return nil, err
	}
	if err := r.scan(); err != nil {
		return nil, err
	}
	if r.World, err = source.Load(with...); err != nil {
		return nil, fmt.Errorf("its scene does not load:\n%w", err)
	}
	if m.Tick > 0 {
		err = r.nextBlock()
	}
	if err == nil {
		err = r.verify(m.Hash)
	}
	if err != nil {
		r.World.Close()
		return nil, err
	}
	return r, nil
}

func (r *Replay) readSource() (m manifest, source worlds.Source, err error) {
	if start, _ := r.blocks.take(int64(len(magic))); string(start) != magic {
		return m, source, errors.New("this is not a Jostle recording")
	}
	kind, data, err := r.blocks.read()
	switch {
	case err != nil:
		return m, source, err
	case kind != manifestBlock || json.Unmarshal(data, &m) != nil && m.Format <= formatVersion:
		return m, source, r.blocks.damaged(int64(len(magic)))
	case m.Format > formatVersion:
		return m, source, fmt.Errorf("it is of format version %d, and this release of Jostle reads up to %d", m.Format, formatVersion)
	case m.Simulation != simulationVersion:
		return m, source, fmt.Errorf("it is of simulation version %d, and this release of Jostle has version %d, so it would go differently", m.Simulation, simulationVersion)
	}
	source = worlds.Source{Scene: m.Scene, Set: m.Set, Files: map[string][]byte{}}
	for _, name := range m.Files {
		start := r.blocks.offset
		if kind, source.Files[name], err = r.blocks.read(); err != nil {
			return m, source, err
		} else if kind != fileBlock {
			return m, source, r.blocks.damaged(start)
		}
	}
	return m, source, nil
}

// scan reads ahead to the end, so that damage is found before anything is played.
func (r *Replay) scan() error {
	for ahead := r.blocks; ; {
		start := ahead.offset
		switch kind, data, err := ahead.read(); {
		case errors.Is(err, errCut):
			r.CutShort = true
			return nil
		case err != nil:
			return err
		case kind == endBlock && ahead.offset == ahead.size:
			return nil
		case kind == ticksBlock:
			for ok := true; len(data) > 0; r.Ticks++ {
				if _, _, data, ok = cutTick(data); !ok {
					return ahead.damaged(start)
				}
			}
		case kind != snapshotBlock:
			return ahead.damaged(start)
		}
	}
}

// cutTick takes one tick from the front of a block.
func cutTick(data []byte) (commands []worlds.Command, hash uint64, rest []byte, ok bool) {
	count, n := binary.Uvarint(data)
	for ; n > 0 && count > 0; count-- {
		var length uint64
		data = data[n:]
		if length, n = binary.Uvarint(data); n <= 0 || length > uint64(len(data)-n) {
			return nil, 0, nil, false
		}
		commands, n = append(commands, data[n:][:length]), n+int(length)
	}
	if n <= 0 || len(data) < n+8 {
		return nil, 0, nil, false
	}
	return commands, binary.LittleEndian.Uint64(data[n:]), data[n+8:], true
}

func (r *Replay) nextBlock() error {
	switch kind, data, err := r.blocks.read(); {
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
	commands, hash, rest, ok := cutTick(r.ticks)
	if r.ticks = rest; !ok {
		return errors.New("the recording has changed since it was opened")
	}
	for _, c := range commands {
		if err := r.World.Queue(c); err != nil {
			return err
		}
	}
	if err := r.World.Step(); err != nil {
		return err
	}
	return r.verify(hash)
}

func (r *Replay) verify(recorded uint64) error {
	if hash := r.World.Hash(); hash != recorded {
		return fmt.Errorf("%w at tick %d: its hash is %016x, and %016x was recorded", ErrDiverged, r.World.Tick(), hash, recorded)
	}
	return nil
}
