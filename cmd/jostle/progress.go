package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressBar shows how far some work has come. The zero value shows nothing, and one
// that cannot be drawn is no reason to stop.
type progressBar struct{ *progressbar.ProgressBar }

// newProgress returns a bar that shows only if out is a terminal.
func newProgress(out io.Writer, steps int64, unit string) progressBar {
	file, ok := out.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || steps == 0 {
		return progressBar{}
	}
	return progressBar{progressbar.NewOptions64(steps,
		progressbar.OptionSetWriter(out), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit))}
}

func (p progressBar) shown() bool { return p.ProgressBar != nil }

func (p progressBar) step() {
	if p.shown() {
		_ = p.Add(1)
	}
}

func (p progressBar) clear() {
	if p.shown() {
		_ = p.Clear()
	}
}

// writingProgress returns what shows how much of a large file has been written.
func writingProgress(out io.Writer) func(done, total int64) {
	const megabyte, least = 1e6, 50
	var bar progressBar
	return func(done, total int64) {
		if !bar.shown() && total >= least*megabyte {
			bar = newProgress(out, total/megabyte, "MB")
		}
		if bar.shown() {
			_ = bar.Set64(done / megabyte)
		}
	}
}
