package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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

// eventfulTicks is how many an eventful recording holds.
const eventfulTicks = 12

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

func open(data []byte) (*Replay, error) {
	return Open(bytes.NewReader(data), int64(len(data)), worlds.Threads(1))
}

// play returns a replay that has run to its end, and the states that it went through.
func play(data []byte) (r *Replay, seen hashes, err error) {
	r, err = open(data)
	if err != nil {
		return nil, nil, err
	}
	defer r.World.Close()
	for err = r.World.Watch(&seen); err == nil; {
		err = r.Step()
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
		if !slices.Equal(got, want) || r.Ticks != eventfulTicks || r.CutShort {
			t.Errorf("from tick %d: %d ticks, cut short %v, states %x, want %x", from, r.Ticks, r.CutShort, got, want)
		}
		if err := r.Step(); err != io.EOF {
			t.Errorf("a step past the end gives %v", err)
		}
	}
}

func TestEveryFlippedBitIsNoticed(t *testing.T) {
	data, _ := eventful(t, 7)
	for bit := range 8 * len(data) {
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
	for size := len(magic); size < len(data); size++ {
		r, got, err := play(data[:size])
		if reached == nil && errors.Is(err, errCut) {
			continue // before its first tick
		}
		if err != nil || !r.CutShort || !slices.Equal(got, want[:len(got)]) {
			t.Fatalf("cut to %d bytes, the error is %v and the states are %x", size, err, got)
		}
		reached = append(reached, r.Ticks)
	}
	if !slices.IsSorted(reached) || reached[0] != 0 || reached[len(reached)-1] != eventfulTicks {
		t.Errorf("the ticks that are whole go %v", slices.Compact(reached))
	}
}

func TestALongRunIsWrittenAsItGoes(t *testing.T) {
	var file bytes.Buffer
	w := load(t)
	must(t, w.Watch(New(&file)))
	w.Run(2*blockTicks + 5)
	r, _, err := play(file.Bytes())
	must(t, err)
	if r.Ticks <= blockTicks || !r.CutShort {
		t.Errorf("without Close it holds %d ticks, and cut short is %v", r.Ticks, r.CutShort)
	}
}

func TestTheWorldMayRunOnAfterClose(t *testing.T) {
	var file bytes.Buffer
	w, recorder := load(t), New(&file)
	must(t, w.Watch(recorder))
	w.Run(3)
	must(t, recorder.Close(), w.Restore(w.Snapshot(nil)))
	w.Run(blockTicks)
	must(t, recorder.Close())
	r, _, err := play(file.Bytes())
	must(t, err)
	if r.Ticks != 3 || r.CutShort {
		t.Errorf("it holds %d ticks, and cut short is %v", r.Ticks, r.CutShort)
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
	must(t, w.Restore(saved))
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
	if r.Ticks != 3 || !r.CutShort {
		t.Errorf("it holds %d ticks, and cut short is %v", r.Ticks, r.CutShort)
	}
}

// rewritten returns a recording with the contents of its blocks changed, and good checksums.
func rewritten(t testing.TB, data []byte, change func(number int, kind byte, block []byte) []byte) []byte {
	var file bytes.Buffer
	in, out := blockReader{in: bytes.NewReader(data), size: int64(len(data))}, blockWriter{out: &file}
	must(t, in.begin(), out.begin())
	for number := 0; in.offset < in.size; number++ {
		kind, block, err := in.read()
		must(t, err, out.write(kind, change(number, kind, block)))
	}
	return file.Bytes()
}

func TestDivergenceIsReportedAtItsTick(t *testing.T) {
	data, _ := eventful(t, 7)
	for changed, tick := range map[[2]string]int{{"1,0", "2,0"}: 0, {`"send":"go","to"`, `"send":"no","to"`}: 8} {
		source := data
		if tick == 0 {
			source, _ = eventful(t, 0)
		}
		_, _, err := play(rewritten(t, source, func(_ int, _ byte, block []byte) []byte {
			return bytes.Replace(block, []byte(changed[0]), []byte(changed[1]), 1)
		}))
		if !errors.Is(err, ErrDiverged) || !strings.Contains(err.Error(), fmt.Sprintf("at tick %d:", tick)) {
			t.Errorf("with %s for %s, the error is %v", changed[1], changed[0], err)
		}
	}
}

func TestOtherVersionsAreRefusedByName(t *testing.T) {
	data, _ := eventful(t, 0)
	for want, m := range map[string]manifest{
		"format version 99":     {Format: 99},
		"simulation version 99": {Format: formatVersion, Simulation: 99},
	} {
		text, err := json.Marshal(m)
		must(t, err)
		_, err = open(rewritten(t, data, func(int, byte, []byte) []byte { return text }))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

// FuzzReplay replaces one block and mends the checksums, which would otherwise stop nearly every input.
func FuzzReplay(f *testing.F) {
	data, _ := eventful(f, 7)
	rewritten(f, data, func(number int, _ byte, block []byte) []byte {
		f.Add(number, block)
		f.Add(number, block[:len(block)/2])
		return block
	})
	f.Fuzz(func(t *testing.T, which int, contents []byte) {
		r, seen, err := play(rewritten(t, data, func(number int, _ byte, block []byte) []byte {
			if number == which {
				return contents
			}
			return block
		}))
		if err == nil && int64(len(seen)) <= r.Ticks {
			t.Errorf("it promised %d ticks, and went through %d states", r.Ticks, len(seen))
		}
	})
}
