package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

// excerptFlags are those that export and replay share.
type excerptFlags struct {
	playFlags
	from int64
}

// excerpt is a recording from one frame to its end.
type excerpt struct {
	recordingFile
	first int64
}

// ticks returns how many follow its first frame.
func (e excerpt) ticks() int64 { return e.Frames() - 1 - e.first }

// open returns the excerpt that the flags ask for, unless it could not be written.
func (f *excerptFlags) open(cmd *cobra.Command, name string) (e excerpt, err error) {
	if e.recordingFile, err = openRecording(cmd, name); err != nil {
		return e, err
	}
	if cmd.Flags().Changed("from") {
		if e.first, err = e.Find(f.from); err != nil {
			err = fmt.Errorf("--from %w", err)
		}
	}
	if err == nil {
		err = f.lookAhead(e)
	}
	if err != nil {
		_ = e.Close() // it was only read
	}
	return e, err
}

// lookAhead refuses an animation that would be too large at the fullest of several frames of a recording.
// An output itself can go only by the first.
func (f *playFlags) lookAhead(e excerpt) error {
	var player *record.Player
	for _, name := range f.outputs {
		if kind := extension(name); kind != ".glb" && kind != ".usda" {
			continue
		}
		if player == nil {
			if player = e.fullest(); player == nil {
				return nil // whatever reads it next will say why it cannot
			}
		}
		if _, err := export.New(extension(name), io.Discard, player, export.Options{Every: f.every, Only: f.only, Ticks: e.ticks()}); err != nil {
			return fmt.Errorf("-o %s: %w", name, err)
		}
	}
	return nil
}

// fullest returns a player at whichever has most entities, of frames that are some way apart, or else nil.
func (e excerpt) fullest() *record.Player {
	const looks = 8
	player, err := e.Play()
	best, most := e.first, -1
	for frame := e.first; err == nil && frame < e.Frames(); frame += max(e.ticks()/looks, 1) {
		if err = player.Goto(frame); len(player.Frame().Entities) > most {
			best, most = frame, len(player.Frame().Entities)
		}
	}
	if err != nil || player.Goto(best) != nil {
		return nil
	}
	return player
}
