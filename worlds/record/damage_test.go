package record

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/worlds/export"
)

// blocksOf returns a recording's, and a reader of their contents.
func blocksOf(t testing.TB, data []byte) (all []block, in *blockReader) {
	in = &blockReader{in: bytes.NewReader(data), size: int64(len(data))}
	for must(t, in.begin()); in.offset < in.size; {
		b, err := in.next()
		must(t, err)
		all = append(all, b)
	}
	return all, in
}

// rewritten returns a recording with the contents of its blocks changed, and good checksums.
func rewritten(t testing.TB, data []byte, change func(number int, contents []byte) []byte) []byte {
	var file bytes.Buffer
	out := blockWriter{out: &file}
	must(t, out.begin())
	all, in := blocksOf(t, data)
	for number, b := range all {
		contents, err := in.contents(b)
		must(t, err, out.write(b, change(number, contents)))
	}
	return file.Bytes()
}

func replaced(t testing.TB, data []byte, old, with string) []byte {
	return rewritten(t, data, func(_ int, contents []byte) []byte { return bytes.Replace(contents, []byte(old), []byte(with), 1) })
}

func TestALostBlockIsNoticed(t *testing.T) {
	data, _ := eventful(t, 7)
	all, _ := blocksOf(t, data)
	for _, b := range all[:len(all)-1] {
		if _, err := open(slices.Concat(data[:b.offset], data[b.end():])); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("without its %c block at %d, the error is %v", b.kind, b.offset, err)
		}
	}
}

func TestADivergenceNamesItsTickAndComponent(t *testing.T) {
	data, _ := eventful(t, 7)
	_, _, err := play(replaced(t, data, `"send":"go","to"`, `"send":"no","to"`))
	if !errors.Is(err, ErrDiverged) || !strings.Contains(err.Error(), "at tick 8, in position, velocity") || strings.Contains(err.Error(), "identity") {
		t.Errorf("the error is %v", err)
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	data, _ := eventful(t, 0)
	if _, err := open(replaced(t, data, `"format":`, `"format":9`)); err == nil || !strings.Contains(err.Error(), "format version 9") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnotherSimulationPlaysButDoesNotReplay(t *testing.T) {
	data, _ := eventful(t, 0)
	r := mustOpen(t, replaced(t, data, `"simulation":`, `"simulation":9`))
	if _, err := r.Replay(); !errors.Is(err, ErrOtherSimulation) || !strings.Contains(err.Error(), "simulation version 9") {
		t.Errorf("the error is %v", err)
	}
	p, err := r.Play()
	if must(t, err, p.Goto(4)); len(p.Frame().Entities) != 2 || p.Tick() != 4 {
		t.Errorf("the frame is %+v", p.Frame())
	}
}

func TestARecordingReachesNoOtherFile(t *testing.T) {
	data, _ := eventful(t, 0)
	if _, _, err := play(replaced(t, data, "points: data/people.csv", "points: damage_test.go")); err == nil || !strings.Contains(err.Error(), "not exist") && !strings.Contains(err.Error(), "no file") {
		t.Errorf("the error is %v", err)
	}
}

// fuzzBlocks changes one block and mends the checksums, which would otherwise stop nearly every input.
func fuzzBlocks(f *testing.F, data []byte, try func(*testing.T, []byte)) {
	all, _ := blocksOf(f, data)
	for number := range all {
		f.Add(uint8(number), uint32(0), uint8(0), []byte{})
		f.Add(uint8(number), uint32(40), uint8(1), []byte{3})
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint32, cut uint8, patch []byte) {
		try(t, rewritten(t, data, func(number int, contents []byte) []byte {
			if from := int(at) % (len(contents) + 1); number == int(which)%len(all) {
				return slices.Replace(contents, from, min(from+int(cut), len(contents)), patch...)
			}
			return contents
		}))
	})
}

func FuzzReplay(f *testing.F) {
	data, _ := eventful(f, 7)
	fuzzBlocks(f, data, func(t *testing.T, data []byte) {
		if r, seen, err := play(data); err == nil && int64(len(seen)) != r.Frames() {
			t.Errorf("it promised %d frames, and went through %d states", r.Frames(), len(seen))
		}
	})
}

// FuzzPlay holds that whatever a player accepts can be posed and exported.
func FuzzPlay(f *testing.F) {
	fuzzBlocks(f, recorded(f, "testdata/sampler.yaml", 3, nil), func(t *testing.T, data []byte) {
		r, err := open(data)
		if err != nil {
			return
		}
		p, err := r.Play()
		if err != nil {
			return
		}
		for _, extension := range []string{".csv", ".obj"} {
			output, err := export.New(extension, io.Discard, p, export.Options{})
			must(t, err)
			for frame := int64(0); frame < r.Frames() && p.Goto(frame) == nil; frame++ {
				must(t, output.Add())
				sightOf(p)
			}
			must(t, output.Close())
		}
	})
}
