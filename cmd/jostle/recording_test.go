package main

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestExportWritesTheLiveTableToAMillimetre(t *testing.T) {
	inScratchFolder(t)
	exits(t, 0, "run walk.yaml -o a.jrec -o live.csv --every 5 --fields index,qy")
	exits(t, 0, "export a.jrec -o kept.csv -o kept.png --every 5 --fields index,qy")
	cells := func(name string) []string {
		return strings.Split(strings.ReplaceAll(readText(t, name), "\n", ","), ",")
	}
	live, kept := cells("live.csv"), cells("kept.csv")
	if len(live) != len(kept) || !strings.HasPrefix(readText(t, "kept.png"), "\x89PNG") {
		t.Fatalf("it has %d cells, not %d, or there is no picture", len(kept), len(live))
	}
	for i := range live {
		want, notNumber := strconv.ParseFloat(live[i], 64)
		got, _ := strconv.ParseFloat(kept[i], 64)
		if notNumber != nil && live[i] != kept[i] || math.Abs(got-want) > 0.001 {
			t.Fatalf("cell %d is %s, not %s", i, kept[i], live[i])
		}
	}
	exits(t, 0, "export a.jrec -o late.csv --from 29")
	if _, rows, _ := strings.Cut(readText(t, "late.csv"), "\n"); !strings.HasPrefix(rows, "29,") {
		t.Errorf("from tick 29 the table is\n%s", rows)
	}
}

func TestExportRefusesWhatATrackCannotGive(t *testing.T) {
	inScratchFolder(t)
	exits(t, 0, "run walk.yaml -o a.jrec")
	for flags, want := range map[string]string{
		"": "give an output", "-o b.jrec": "only a simulation", "-o b.csv --fields fear": "replay can work out", "-o b.csv --from 31": "ends at 30",
	} {
		if _, stderr := exits(t, 2, "export a.jrec "+flags); !strings.Contains(stderr, want) {
			t.Errorf("with %q it says %q", flags, stderr)
		}
	}
}

func TestDiffExitsWithOneAndSaysWhere(t *testing.T) {
	inScratchFolder(t)
	exits(t, 0, "run walk.yaml -o a.jrec")
	exits(t, 0, "run walk.yaml -o b.jrec --threads 3")
	exits(t, 0, "run walk.yaml -o c.jrec --set agents.people.push=3")
	exits(t, 0, "diff a.jrec b.jrec")
	exits(t, 2, "diff a.jrec walk.yaml")
	if said, _ := exits(t, 1, "diff a.jrec c.jrec"); !strings.HasPrefix(said, "tick 0, group people, entity 0: agent.Push is 1 in the first and 3 in") {
		t.Errorf("it says %q", said)
	}
}
