//go:build blender

package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds/export"
)

// probeInBlender returns, by frame and name, the points that testdata/blender_probe.py finds in a file.
func probeInBlender(t *testing.T, file []byte, frames int) (probes []map[string][]geom.Vec3) {
	source, target := filepath.Join(t.TempDir(), "a.glb"), filepath.Join(t.TempDir(), "a.json")
	if err := os.WriteFile(source, file, 0o666); err != nil {
		t.Fatal(err)
	}
	said, err := exec.Command("blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", "testdata/blender_probe.py",
		"--", source, target, strconv.Itoa(frames)).CombinedOutput()
	text, reading := os.ReadFile(target)
	if err := errors.Join(err, reading, json.Unmarshal(text, &probes)); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return probes
}

func TestBlenderHasThingsWhereTheCSVDoes(t *testing.T) {
	const ticks = 45
	w, table := scenetest.Load(t, fair), new(bytes.Buffer)
	out, err := export.New(".csv", table, w.World, export.Options{Only: []string{"people", "hikers", "slab", "sheet"}, Fields: []string{"left_foot", "right_foot"}})
	if err != nil || w.Watch(out) != nil {
		t.Fatal(err)
	}
	probes := probeInBlender(t, written(t, w, ".glb", export.Options{}, ticks).Bytes(), ticks+1)
	closing := out.Close()
	rows, err := csv.NewReader(table).ReadAll()
	if err := errors.Join(closing, err); err != nil {
		t.Fatal(err)
	}
	worst, things, particles := map[string]float64{}, make([]int, ticks+1), make([][]geom.Vec3, ticks+1)
	for _, row := range rows[1:] {
		tick, _ := strconv.Atoi(row[0])
		var want []geom.Vec3 // its position, and then its feet
		for cells := row[4:]; len(cells) > 0 && cells[0] != ""; cells = cells[3:] {
			axis := func(k int) float64 { x, _ := strconv.ParseFloat(cells[k], 64); return x }
			want = append(want, geom.Vec3{X: axis(0), Y: axis(1), Z: axis(2)})
		}
		if row[2] == "sheet" {
			particles[tick] = append(particles[tick], want[0])
			continue
		}
		got := probes[tick][row[2]+"."+row[1]]
		if things[tick]++; len(got) != len(want) {
			t.Fatalf("Blender has %v for the row %v", got, row)
		}
		for i, kind := range map[int][]string{1: {"fragments"}, 3: {"agents", "feet", "feet"}}[len(want)] {
			worst[kind] = max(worst[kind], got[i].Sub(want[i]).Len())
		}
	}
	for tick, probe := range probes {
		if len(probe) != things[tick]+1 {
			t.Errorf("in tick %d Blender shows %d things, not %d", tick, len(probe), things[tick]+1)
		}
		// A particle that has lost all its faces is no vertex.
		worst["cloth"] = max(worst["cloth"], apart(particles[tick], append(probe["sheet"], particles[tick]...)))
	}
	for kind, within := range map[string]float64{"agents": 0.001, "feet": 0.003, "fragments": 0.001, "cloth": 0.001} {
		if t.Logf("%s: within %.2f mm", kind, 1000*worst[kind]); worst[kind] > within || worst[kind] == 0 {
			t.Errorf("the %s should be within %g m", kind, within)
		}
	}
}
