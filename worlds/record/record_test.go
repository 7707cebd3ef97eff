package record

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func load(t testing.TB) scenetest.World {
	files := scenetest.Files(`
		agents:
		  people:
		    spawn: {points: data/people.csv}
		    behaviour:
		      states: {stand: {}, go: {steer: [{wander: {}}]}}
		      transitions: [{from: stand, to: go, event: go}]`,
		"data/people.csv", "x,z\n0,0\n1,0\n")
	return scenetest.Open(t, "scene.yaml", worlds.FS(files), worlds.Seed(5), worlds.Threads(1))
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// hashes is an observer that notes each state.
type hashes []uint64

func (h *hashes) Observe(w *worlds.World) error {
	*h = append(*h, w.Hash())
	return nil
}

// eventfulFrames is an eventful recording's start, its 12 steps and its 3 restores.
const eventfulFrames = 16

// eventful records a run with commands and restores, from a tick on. It returns the states that the run went through.
func eventful(t testing.TB, from int) ([]byte, hashes) {
	var file bytes.Buffer
	var seen hashes
	w, r := load(t), New(&file)
	start := w.Snapshot(nil)
	w.Run(from)
	must(t, w.Send("go", worlds.To(w.Frame().Entities[0].Handle)), w.Watch(r), w.Watch(&seen))
	w.Run(4)
	saved := w.Snapshot(nil)
	must(t, w.Send("dropped"), w.Restore(start), w.Send("go"), w.Send("other", worlds.With("n", 1)))
	w.Run(5)
	must(t, w.Restore(start), w.Restore(saved))
	w.Run(3)
	must(t, r.Close())
	return file.Bytes(), seen
}

func open(data []byte) (*Recording, error) { return Open(bytes.NewReader(data), int64(len(data))) }

func mustOpen(t testing.TB, data []byte) *Recording {
	t.Helper()
	r, err := open(data)
	must(t, err)
	return r
}

// play replays a recording to its end, and returns the states that it went through.
func play(data []byte) (r *Recording, seen hashes, err error) {
	if r, err = open(data); err != nil {
		return nil, nil, err
	}
	replay, err := r.Replay(worlds.Threads(1))
	if err != nil {
		return nil, nil, err
	}
	defer replay.World.Close()
	for err = replay.World.Watch(&seen); err == nil; {
		err = replay.Step()
	}
	if err == io.EOF {
		err = nil
	}
	return r, seen, err
}

func TestAReplayGoesThroughTheSameStates(t *testing.T) {
	for _, from := range []int{0, 7} {
		data, want := eventful(t, from)
		r, got, err := play(data)
		must(t, err)
		if !slices.Equal(got, want) || r.Frames() != eventfulFrames || r.CutShort {
			t.Errorf("from tick %d: %d frames, cut short %v, states %x, want %x", from, r.Frames(), r.CutShort, got, want)
		}
	}
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	data, _ := eventful(t, 7)
	for at := range data {
		bit := 8*at + at%8
		data[bit/8] ^= 1 << (bit % 8)
		if _, err := open(data); err == nil || errors.Is(err, errCut) {
			t.Fatalf("with bit %d of byte %d flipped, the error is %v", bit%8, bit/8, err)
		}
		data[bit/8] ^= 1 << (bit % 8)
	}
	if _, err := open(append(data, 0)); err == nil {
		t.Error("a byte after the end passed")
	}
}

func TestEveryTruncationPlaysAsFarAsItIsWhole(t *testing.T) {
	data, want := eventful(t, 7)
	var reached []int64
	for size := len(magic); size < len(data); size += 1 + (len(data)-size)/200 {
		r, got, err := play(data[:size])
		if reached == nil && errors.Is(err, errCut) {
			continue // before its first tick
		}
		if err != nil || !r.CutShort || !slices.Equal(got, want[:len(got)]) {
			t.Fatalf("cut to %d bytes, the error is %v and the states are %x", size, err, got)
		}
		reached = append(reached, r.Frames())
	}
	if !slices.IsSorted(reached) || reached[0] != 1 || reached[len(reached)-1] != eventfulFrames {
		t.Errorf("the frames that are whole go %v", slices.Compact(reached))
	}
}

func TestALongRunIsWrittenAsItGoes(t *testing.T) {
	var file bytes.Buffer
	w := load(t)
	must(t, w.Watch(New(&file)))
	w.Run(200)
	r, _, err := play(file.Bytes())
	must(t, err)
	if r.Frames() < 200-30 || !r.CutShort {
		t.Errorf("without Close it holds %d frames, and cut short is %v", r.Frames(), r.CutShort)
	}
}

func TestTheWorldMayRunOnAfterClose(t *testing.T) {
	var file bytes.Buffer
	w, recorder := load(t), New(&file)
	must(t, w.Watch(recorder))
	w.Run(3)
	must(t, recorder.Close(), w.Restore(w.Snapshot(nil)))
	w.Run(40)
	must(t, recorder.Close())
	r, _, err := play(file.Bytes())
	must(t, err)
	if r.Frames() != 4 || r.CutShort {
		t.Errorf("it holds %d frames, and cut short is %v", r.Frames(), r.CutShort)
	}
}

// disk takes half of each write while it is full.
type disk struct {
	bytes.Buffer
	full bool
}

func (d *disk) Write(data []byte) (int, error) {
	if d.full {
		n, _ := d.Buffer.Write(data[:len(data)/2])
		return n, io.ErrShortWrite
	}
	return d.Buffer.Write(data)
}

func TestAFailedWriteLeavesWhatCameBeforeIt(t *testing.T) {
	var file disk
	w, recorder := load(t), New(&file)
	must(t, w.Watch(recorder))
	w.Run(3)
	saved := w.Snapshot(nil)
	must(t, recorder.Flush())
	file.full = true
	first := w.Restore(saved)
	file.full = false
	for _, err := range []error{first, w.Restore(saved), w.Step(), recorder.Close()} {
		if !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("the error is %v", err)
		}
	}
	r, _, err := play(file.Bytes())
	must(t, err)
	if r.Frames() != 4 || !r.CutShort {
		t.Errorf("it holds %d frames, and cut short is %v", r.Frames(), r.CutShort)
	}
}

func TestSeekingAndBranching(t *testing.T) {
	var file bytes.Buffer
	var want hashes
	w, recorder := load(t), New(&file)
	must(t, w.Watch(recorder), w.Watch(&want))
	w.Run(snapshotFrames + 20)
	must(t, w.Send("go"))
	w.Run(snapshotFrames)
	must(t, recorder.Close())
	replay, err := mustOpen(t, file.Bytes()).Replay()
	must(t, err)
	defer replay.World.Close()
	var seen hashes
	must(t, replay.World.Watch(&seen))
	for _, frame := range []int64{500, 3, snapshotFrames, 0, 2*snapshotFrames + 20, 10} {
		seen = nil
		if must(t, replay.Goto(frame)); replay.World.Hash() != want[frame] || int64(len(seen)) != 1+frame%snapshotFrames {
			t.Errorf("frame %d has the hash %x, and took %d states to reach", frame, replay.World.Hash(), len(seen))
		}
	}

	var branch bytes.Buffer
	recorder = New(&branch)
	must(t, replay.World.Watch(recorder), replay.World.Send("go"), replay.World.Step(), replay.World.Step(), recorder.Close())
	if _, got, err := play(branch.Bytes()); err != nil || len(got) != 3 || got[0] != want[10] || got[2] == want[12] {
		t.Errorf("the branch goes %x with %v, and the trunk %x", got, err, want[10:13])
	}
	must(t, replay.Goto(11), replay.Step())
	if err := replay.Goto(int64(len(want))); err == nil {
		t.Error("there is a frame after the last")
	}
}

func TestALargeWorldIsRecordedOnManyThreads(t *testing.T) {
	var file disk
	files := scenetest.Files(`
		terrain: {plane: [100, 100]}
		agents: {people: {spawn: {count: 4000}, steer: [wander], color: {by: speed, range: [0, 2]}}}`)
	w, recorder := scenetest.Open(t, "scene.yaml", worlds.FS(files), worlds.Threads(3)), New(&file)
	must(t, w.Watch(recorder))
	w.Run(20)
	want := sightOf(w.World)
	must(t, recorder.Flush())
	file.full = true
	// A slow tick is written at once, and then it is the step that fails.
	if err := errors.Join(w.Step(), w.Restore(w.Snapshot(nil)), recorder.Close()); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("the error is %v", err)
	}
	p, err := mustOpen(t, file.Bytes()).Play()
	must(t, err, p.Goto(20), sightOf(p).against(want))
}
