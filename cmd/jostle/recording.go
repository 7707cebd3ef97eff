package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

// recordingFile is a recording and the file that it reads.
type recordingFile struct {
	*record.Recording
	io.Closer
}

func openRecording(cmd *cobra.Command, name string) (recordingFile, error) {
	file, err := os.Open(name)
	if err != nil {
		return recordingFile{}, err
	}
	var r *record.Recording
	info, err := file.Stat()
	if err == nil {
		r, err = record.Open(file, info.Size())
	}
	if err != nil {
		_ = file.Close() // it was only read
		return recordingFile{}, fmt.Errorf("%s: %w", name, err)
	}
	if r.CutShort {
		cmd.PrintErrf("%s: warning: the recording was cut short; it is whole up to tick %d\n", name, r.Tick(r.Frames()-1))
	}
	return recordingFile{r, file}, nil
}

// start returns the frame of the flag --from, or the first.
func (r recordingFile) start(cmd *cobra.Command, from int64) (frame int64, err error) {
	if !cmd.Flags().Changed("from") {
		return 0, nil
	}
	if frame, err = r.Find(from); err != nil {
		return 0, fmt.Errorf("--from %w", err)
	}
	return frame, nil
}

// lookAhead refuses an animation that would be too large at the fullest of several frames of a recording.
// An output itself can go only by the first.
func (f *playFlags) lookAhead(r recordingFile, first int64) error {
	const looks = 8
	var player *record.Player
	ticks := r.Frames() - 1 - first
	for _, name := range f.outputs {
		if kind := extension(name); kind != ".glb" && kind != ".usda" {
			continue
		}
		if player == nil {
			if player = fullest(r, first, max(ticks/looks, 1)); player == nil {
				return nil // whatever reads it next will say why it cannot
			}
		}
		if _, err := export.New(extension(name), io.Discard, player, export.Options{Every: f.every, Only: f.only, Ticks: ticks}); err != nil {
			return fmt.Errorf("-o %s: %w", name, err)
		}
	}
	return nil
}

// fullest returns a player at whichever has most entities, of frames that are some way apart, or else nil.
func fullest(r recordingFile, first, apart int64) *record.Player {
	player, err := r.Play()
	best, most := first, -1
	for frame := first; err == nil && frame < r.Frames(); frame += apart {
		if err = player.Goto(frame); len(player.Frame().Entities) > most {
			best, most = frame, len(player.Frame().Entities)
		}
	}
	if err != nil || player.Goto(best) != nil {
		return nil
	}
	return player
}
