package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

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
