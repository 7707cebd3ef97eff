package record

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

var store = flag.Bool("store", false, "write the files of the present format, which must not be done once that has been released")

// storedTick is the last of a stored recording, and that of the snapshot beside it.
const storedTick = 24

// landmarks is what a live world showed at storedTick.
type landmarks struct {
	States    []string
	Positions []geom.Vec3
	Bones     []geom.Vec3 // of the first agent
	Next      []geom.Vec3 // the positions a tick later
	Faces     int         // of all bodies and soft things
}

func landmarksOf(f *worlds.Frame) (l landmarks) {
	for i := range f.Entities {
		e, state := &f.Entities[i], ""
		if e.State >= 0 {
			state = f.Groups[e.Group].States[e.State].Name
		}
		l.States, l.Positions = append(l.States, fmt.Sprint(e.ID, " ", f.Groups[e.Group].Name, " ", state)), append(l.Positions, e.Position)
		if l.Bones == nil {
			for _, bone := range f.Pose(e, new(worlds.Poser)) {
				l.Bones = append(l.Bones, bone.At)
			}
		}
		if e.Model != nil {
			l.Faces += len(e.Model.Mesh.Faces)
		}
	}
	for _, soft := range f.Softs {
		l.Faces += len(soft.Topology.Faces)
	}
	return l
}

func (l landmarks) sight() sight {
	return sight{append(l.States, fmt.Sprint(l.Faces)), l.Positions, l.Bones}
}

func storeFiles(t *testing.T, stem string) {
	var snapshot []byte
	var seen landmarks
	recording := recorded(t, "testdata/sampler.yaml", storedTick, func(v worlds.View) {
		snapshot, seen = v.(*worlds.World).Snapshot(nil), landmarksOf(v.Frame())
	})
	recorded(t, "testdata/sampler.yaml", storedTick+1, func(v worlds.View) { seen.Next = landmarksOf(v.Frame()).Positions })
	marks, _ := json.Marshal(seen)
	must(t, os.WriteFile(stem+".jrec", recording, 0o666), os.WriteFile(stem+".snapshot", snapshot, 0o666), os.WriteFile(stem+".json", marks, 0o666))
}

func TestStoredFilesOfEveryFormatOpen(t *testing.T) {
	for format := 1; format <= formatVersion; format++ {
		stem := filepath.Join("testdata", fmt.Sprint("format", format))
		if *store && format == formatVersion {
			storeFiles(t, stem)
		}
		read := func(extension string) []byte {
			data, err := os.ReadFile(stem + extension)
			must(t, err)
			return data
		}
		var want landmarks
		must(t, json.Unmarshal(read(".json"), &want))
		r := mustOpen(t, read(".jrec"))
		p, err := r.Play()
		must(t, err)
		must(t, p.Goto(storedTick), landmarksOf(p.Frame()).sight().against(want.sight()))

		source, err := r.Source()
		must(t, err)
		w, err := source.Load()
		must(t, err)
		defer w.Close()
		must(t, w.Restore(read(".snapshot")), landmarksOf(w.Frame()).sight().against(want.sight()), w.Step())
		// A solver may change. Particles, elements or fragments that were numbered anew would leap.
		for i, at := range landmarksOf(w.Frame()).Positions {
			if at.Sub(want.Next[i]).Len() > 0.02 {
				t.Errorf("%s goes on to %v, and went to %v", want.States[i], at, want.Next[i])
			}
		}

		if _, _, err := play(read(".jrec")); err != nil && !errors.Is(err, ErrOtherSimulation) {
			t.Errorf("results have changed, and worlds.SimulationVersion has not: %v", err)
		}
	}
}

func TestANewerSnapshotIsRefusedByName(t *testing.T) {
	w := load(t)
	for at, want := range map[int]string{8: "format version 9", 12: "simulation version 9"} {
		saved := w.Snapshot(nil)
		end := 28 + 8*binary.LittleEndian.Uint32(saved[24:])
		saved[at] = 9
		if err := w.Restore(saved); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("without a new checksum, the error is %v", err)
		}
		binary.LittleEndian.PutUint32(saved[end:], crc32.ChecksumIEEE(saved[8:end]))
		if err := w.Restore(saved); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
