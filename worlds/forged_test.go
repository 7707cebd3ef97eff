package worlds_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

var forgeries = flag.Int("forge", 101, "try one in so many forged snapshots")

// place is where a snapshot holds a number.
type place struct {
	path, kind string
	at, size   int
}

const ecsMagic = "jostle ecs 1\n"

// placesIn reads a snapshot by its own description, as a later release would, and returns the numbers of each first row.
func placesIn(snapshot []byte) (all []place) {
	at := bytes.Index(snapshot, []byte(ecsMagic)) + len(ecsMagic)
	count := func() int { at += 4; return int(binary.LittleEndian.Uint32(snapshot[at-4:])) }
	text := func() string { n := count(); at += n; return string(snapshot[at-n : at]) }
	values := func(name, spelled string, rows int) {
		first, before := at, len(all)
		if spell(&all, &at, name, spelled); rows == 0 {
			all = all[:before]
		}
		at = first + rows*(at-first)
	}
	components := make([][2]string, count())
	for i := range components {
		components[i] = [2]string{text(), text()}
	}
	for range 2 {
		slots := count()
		at += 4 * slots
	}
	for table := range count() {
		rows := count()
		at += 8 * rows
		for range count() {
			c := components[count()]
			values(fmt.Sprint(c[0], " in table ", table), c[1], rows)
		}
	}
	for range count() {
		values(text(), text(), count())
	}
	return all
}

var scalar = regexp.MustCompile(`^[a-z]+([0-9]*)`)

// spell goes through one value of a type, and returns the text that follows that.
func spell(all *[]place, at *int, path, spelled string) (rest string) {
	switch spelled[0] {
	case '{':
		for rest = spelled[1:]; rest[0] != '}'; {
			name, kind, _ := strings.Cut(rest, " ")
			rest = spell(all, at, path+"."+name, kind)[1:]
		}
		return rest[1:]
	case '[':
		length, item, _ := strings.Cut(spelled[1:], "]")
		n, _ := strconv.Atoi(length)
		for range n {
			rest, all = spell(all, at, path, item), new([]place)
		}
		return rest
	}
	kind := scalar.FindStringSubmatch(spelled)
	bits, _ := strconv.Atoi(kind[1])
	*all = append(*all, place{path, kind[0], *at, max(bits/8, 1)})
	*at += max(bits/8, 1)
	return spelled[len(kind[0]):]
}

// wrongs returns the bits of values that a place should not have.
func (p place) wrongs() (all []uint64) {
	switch p.kind {
	case "bool":
		return []uint64{0, 1}
	case "float32", "float64":
		for _, x := range []float64{math.NaN(), 1e30, -1e4, 0} {
			if all = append(all, math.Float64bits(x)); p.size == 4 {
				all[len(all)-1] = uint64(math.Float32bits(float32(x)))
			}
		}
		return all
	}
	return []uint64{0, 1<<32 | 5, 77, math.MaxUint64 - 1, 1<<(8*p.size-1) - 1}
}

func (p place) bytes(bits uint64) []byte { return binary.LittleEndian.AppendUint64(nil, bits)[:p.size] }

// forged returns a snapshot with some bytes written over, and a good checksum.
func forged(snapshot []byte, at int, patch []byte) []byte {
	body := slices.Clone(snapshot[:len(snapshot)-8])
	copy(body[at%len(body):], patch)
	return binary.LittleEndian.AppendUint64(body, xxh3.Hash(body[bytes.Index(snapshot, []byte(ecsMagic)):]))
}

// lookOver reads a world in every way that a host can.
func lookOver(w scenetest.World) {
	frame, poser, skin := w.Frame(), new(worlds.Poser), new(worlds.Skin)
	for i := range frame.Entities {
		if e := &frame.Entities[i]; e.Index == 0 || e.Character != nil {
			frame.Pose(e, poser)
			frame.Skin(e, skin)
			w.Backstage().Explain(e.Handle)
		}
	}
	for _, soft := range frame.Softs {
		frame.Drape(soft, new(worlds.Drape))
	}
	for overlay := backstage.Paths; overlay <= backstage.Constraints; overlay++ {
		w.Backstage().Overlay(nil, overlay)
	}
	w.Ray(geom.Vec3{X: -4, Y: 0.2, Z: -4}, geom.Vec3{X: 4, Y: 0.2, Z: 4}, nil)
	w.Warnings()
}

func everything(t testing.TB) (w scenetest.World, saved []byte) {
	w = scenetest.Open(t, "testdata/everything.yaml", worlds.Threads(2))
	if err := w.SetCosts(image.Rect(0, 0, 2, 2), func(_, _ int) float64 { return 2 }); err != nil {
		t.Fatal(err)
	}
	w.Run(10)
	return w, w.Snapshot(nil)
}

// forger returns a snapshot, and what holds that a forgery of it neither panics nor leaves a mark.
func forger(t testing.TB) (saved []byte, try func(t *testing.T, at int, patch []byte)) {
	w, saved := everything(t)
	w.Run(3)
	later := w.Hash()
	return saved, func(t *testing.T, at int, patch []byte) {
		succeed(t, w.Restore(saved))
		if w.Restore(forged(saved, at, patch)) == nil {
			for tick := 0; tick == 0 || tick <= 3 && w.Step() == nil; tick++ {
				lookOver(w)
			}
			succeed(t, w.Restore(saved))
		}
		if succeed(t, errors.Join(w.Step(), w.Step(), w.Step())); w.Hash() != later {
			t.Error("it has left a mark on the world")
		}
	}
}

func TestAForgedSnapshotIsRefusedOrRunsOrGivesAnError(t *testing.T) {
	saved, try := forger(t)
	tried := 0
	for _, p := range placesIn(saved) {
		for _, bits := range p.wrongs() {
			if tried++; tried%*forgeries == 0 {
				t.Run(fmt.Sprintf("%s=%x", p.path, bits), func(t *testing.T) { try(t, p.at, p.bytes(bits)) })
			}
		}
	}
}

func FuzzRestore(f *testing.F) {
	saved, try := forger(f)
	for at := 0; at < len(saved); at += len(saved) / 16 {
		f.Add(uint32(at), []byte{7})
	}
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) { try(t, int(at%uint32(len(saved))), patch) })
}

func TestANaNInClothDoesNotOutliveARestore(t *testing.T) {
	saved, try := forger(t)
	for _, p := range placesIn(saved) {
		if strings.HasPrefix(p.path, "matter") && strings.HasSuffix(p.path, "Density") {
			try(t, p.at, p.bytes(0))
		}
	}
}

func TestAnIndexOutOfRangeIsRefusedByName(t *testing.T) {
	w, saved := everything(t)
	w.Run(1)
	before, all := w.Snapshot(nil), placesIn(saved)
	for path, want := range map[string]string{
		`^identity .*Group`: "identities", `^behaviour .*State`: "states", `^hop .*Next`: "hops", `^bulk .*Collider`: "bodies",
		`^tie .*Point`: "ties", `^faces of flag`: "faces", `^contact pairs.First`: "contacts", `^blend .*Move`: "clips",
	} {
		p := all[slices.IndexFunc(all, func(p place) bool { return regexp.MustCompile(path).MatchString(p.path) })]
		if err := w.Restore(forged(saved, p.at, p.bytes(999))); err == nil || !strings.Contains(err.Error(), "its "+want) || !bytes.Equal(w.Snapshot(nil), before) {
			t.Errorf("with 999 for %s, got %v, want %q and no change", p.path, err, want)
		}
	}
}
