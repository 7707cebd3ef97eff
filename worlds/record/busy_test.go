package record

import (
	"bytes"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/scenetest"
)

// sluice is a file that holds back large writes until it is opened.
type sluice struct {
	bytes.Buffer
	open chan struct{}
}

func (s *sluice) Write(data []byte) (int, error) {
	if len(data) > 10_000 {
		<-s.open
	}
	return s.Buffer.Write(data)
}

func TestAWorldStepsOnWhileItsSnapshotIsWritten(t *testing.T) {
	w, file := scenetest.Load(t, "agents: {people: {spawn: {count: 2000}}}"), &sluice{open: make(chan struct{})}
	recorder, stepped := New(file), make(chan error)
	go func() {
		err := w.Watch(recorder)
		for err == nil && w.Tick() < 20 {
			recorder.flushed = time.Time{} // so that each frame is overdue
			err = w.Step()
		}
		stepped <- err
	}()
	select {
	case err := <-stepped:
		must(t, err)
	case <-time.After(time.Minute):
		t.Fatal("the world waits for the file")
	}
	close(file.open)
	must(t, recorder.Close())
	if _, seen, err := play(file.Bytes()); err != nil || len(seen) != 21 {
		t.Errorf("it replays %d frames: %v", len(seen), err)
	}
}
