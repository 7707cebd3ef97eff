package worlds

import (
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"
)

// Profile has each Step add the time that it spends in each system to a map, by the system's name. Nil ends that.
func (w workings) Profile(spent map[string]time.Duration) {
	if w.stopwatch = nil; spent != nil {
		w.stopwatch = &stopwatch{spent: spent, names: map[uintptr]string{}}
	}
}

type stopwatch struct {
	spent map[string]time.Duration
	names map[uintptr]string // of phases, by their code
	lap   time.Time
}

// run does one phase of a tick.
func (w *World) run(phase func()) {
	if w.stopwatch == nil {
		phase()
		return
	}
	w.stopwatch.time(phase)
}

// time charges a phase to the package that it is from. Phases within it pay for themselves.
func (s *stopwatch) time(phase func()) {
	s.lap = time.Now()
	phase()
	now, code := time.Now(), reflect.ValueOf(phase).Pointer()
	if s.names[code] == "" {
		s.names[code], _, _ = strings.Cut(path.Base(runtime.FuncForPC(code).Name()), ".")
	}
	s.spent[s.names[code]] += now.Sub(s.lap)
	s.lap = now
}
