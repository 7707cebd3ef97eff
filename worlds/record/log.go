package record

import (
	"fmt"

	"github.com/jostle/jostle/internal/stash"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/worlds"
)

// Log reads what happened in a recording. It leaves the rest of the track alone, so is far quicker than a Player.
type Log struct {
	cursor cursor
	assets *stash.Reader
}

// Log returns a reader of the recording's events and commands.
func (r *Recording) Log() *Log { return &Log{cursor{Recording: r}, r.newAssets()} }

// At returns the commands that the step to a frame began with, and what happened in it.
func (l *Log) At(frame int64) (commands []worlds.Command, events []worlds.Event, err error) {
	if err := l.cursor.has(frame); err != nil {
		return nil, nil, err
	}
	e, err := l.cursor.entry(frame)
	if err != nil {
		return nil, nil, err
	}
	in := wire.Reader{Rest: e.track}
	in.Bytes() // the setting
	if data := in.Bytes(); len(data) > 0 {
		in.Fail(l.assets.Read(data, &events))
	}
	if in.Err != nil {
		return nil, nil, fmt.Errorf("the recording's events cannot be read at tick %d: %w", l.cursor.Tick(frame), in.Err)
	}
	return e.commands, events, nil
}
