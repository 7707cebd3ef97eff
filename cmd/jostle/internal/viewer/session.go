package viewer

import (
	"context"
	"path/filepath"
	"slices"
	"time"
)

const (
	// slice is how long the session keeps to one kind of work, so that it stays quick to answer.
	slice = 20 * time.Millisecond
	// shortestFrame is the least time between a tab's messages.
	shortestFrame = 14 * time.Millisecond
	// mostLag is how far playing may fall behind before the time is given up as lost.
	mostLag = 200 * time.Millisecond
)

// session is what all tabs share. Only its own goroutine touches it; others ask.
type session struct {
	Options
	jobs  chan func(*session)
	ended chan struct{}

	tape      *tape
	tickRate  float64
	starts    int // how often a tape has been put in
	chronicle chronicle
	meter     meter
	editor    editor
	trouble   error // in reading the tape

	at      int64 // the frame that is shown
	playing bool
	begun   bool // a tab has been open
	speed   float64
	due     time.Time // for the next frame
	tabs    []*tab
}

func newSession(options Options) (*session, error) {
	s := &session{Options: options, jobs: make(chan func(*session)), ended: make(chan struct{}), speed: 1}
	if options.Recording == nil {
		return s, s.restart()
	}
	t, err := recordedTape(options.Recording, options.Threads)
	if err == nil {
		s.insert(t, t.player.TickRate())
	}
	return s, err
}

func (s *session) title() string { return filepath.Base(s.Name) }

// restart loads the scene anew. After an error, the one that it had runs on.
func (s *session) restart() error {
	w, err := s.Load()
	if err != nil {
		return err
	}
	t, err := liveTape(w, s.Threads)
	if err != nil {
		return err
	}
	if s.tape != nil {
		s.playing = s.playing || s.tape.fault != nil
		s.tape.close()
	}
	s.insert(t, w.TickRate())
	s.meter.attach(w)
	s.editor.follow(w.Source())
	for _, warning := range w.Warnings() {
		s.print(warning)
	}
	return nil
}

func (s *session) insert(t *tape, tickRate float64) {
	s.tape, s.tickRate, s.at, s.trouble, s.due = t, tickRate, 0, nil, time.Now()
	s.chronicle = chronicle{quiet: int64(2 * tickRate)}
	s.starts++
	s.changed()
}

// ask has the session do a job, and reports whether it will.
func (s *session) ask(ctx context.Context, job func(*session)) bool {
	select {
	case s.jobs <- job:
		return true
	case <-ctx.Done():
	case <-s.ended:
	}
	return false
}

func (s *session) run(ctx context.Context) {
	defer func() { s.tape.close() }()
	defer close(s.ended)
	if s.tape.live != nil {
		defer s.watch(ctx)()
	}
	timer := time.NewTimer(0)
	for {
		select {
		case job := <-s.jobs:
			job(s)
		case <-timer.C:
		case <-ctx.Done():
			return
		}
		s.drain()
		s.advance()
		busy := s.catchUp()
		rest := s.serve()
		if s.playing {
			rest = min(rest, time.Until(s.due))
		}
		if busy {
			rest = 0
		}
		timer.Reset(rest)
	}
}

// drain does the jobs that are waiting, so that of many seeks only the last is drawn.
func (s *session) drain() {
	for end := time.Now().Add(slice); time.Now().Before(end); {
		select {
		case job := <-s.jobs:
			job(s)
		default:
			return
		}
	}
}

// advance plays the frames that are due.
func (s *session) advance() {
	start := time.Now()
	if start.Sub(s.due) > mostLag {
		s.due = start.Add(-mostLag)
	}
	for s.playing && !s.due.After(start) && time.Since(start) < slice {
		s.due = s.due.Add(time.Duration(float64(time.Second) / (s.tickRate * s.speed)))
		s.playing = s.forward()
	}
}

// forward goes on by a frame, and reports whether it could.
func (s *session) forward() bool {
	t := s.tape
	s.changed()
	if s.at == t.last {
		if t.live == nil || t.fault != nil {
			return false
		}
		if err := s.meter.time(t.step); err != nil {
			s.print(err)
			return false
		}
		for _, r := range s.readers() {
			if r.next() == t.last {
				s.read(r)
			}
		}
	}
	s.at++
	return true
}

// catchUp does a slice of the work that the tabs are waiting for, and reports whether there is more.
func (s *session) catchUp() (more bool) {
	t := s.tape
	for _, r := range s.readers() {
		for end := time.Now().Add(slice / 4); r.next() <= t.last && s.trouble == nil && time.Now().Before(end); s.changed() {
			s.read(r)
		}
		more = more || r.next() <= t.last && s.trouble == nil
	}
	wanted := slices.ContainsFunc(s.tabs, (*tab).inspects)
	for end := time.Now().Add(slice); wanted && t.world(s.at) == nil && t.unsure == nil; {
		if time.Now().After(end) {
			return true
		}
		if t.approach(s.at); t.arrived(s.at) || t.unsure != nil {
			s.changed()
		}
	}
	return more
}

// serve sends a message to each tab that is ready for one, and returns how long the next must wait.
func (s *session) serve() (rest time.Duration) {
	rest = time.Hour
	for _, t := range s.tabs {
		if !t.ready || !t.stale || len(t.outbox) > 0 {
			continue
		}
		if wait := time.Until(t.next); wait > 0 {
			rest = min(rest, wait)
			continue
		}
		// However quick a tab is, drawing for it takes at most half of the time.
		start := time.Now()
		t.ready, t.stale = false, false
		t.outbox <- s.message(t)
		t.next = start.Add(max(shortestFrame, 2*time.Since(start)))
	}
	return rest
}

func (s *session) changed() {
	for _, t := range s.tabs {
		t.stale = true
	}
}

func (s *session) join(t *tab) {
	if s.tabs = append(s.tabs, t); !s.begun {
		s.begun, s.playing, s.due = true, !s.Paused, time.Now()
	}
}

func (s *session) leave(t *tab) {
	s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
}
