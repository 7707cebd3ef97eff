package main

import (
	"encoding/json"
	"image/png"
	"math"
	"strings"
	"testing"
)

const measuredScene = `duration: 2.5s
agents:
  people: {spawn: {points: [[-0.5, 0, 0], [-1.2, 0, 2]]}, preferred_speed: 1..1.2, steer: [seek: '[9, 0, z]']}
measures:
  over: {crossing: {line: [[0, 0, -5], [0, 0, 5]]}}
  pace: {speed: {box: [20, 2, 20]}, every: 2s}
`

func TestARangeOfSeedsIsItsRunsAndTheirSpread(t *testing.T) {
	inScratchFolder(t, "m.yaml", measuredScene)
	var all struct {
		Runs []struct {
			Hash     string
			Measures map[string]map[string]float64
		}
		Measures map[string]map[string]spread
	}
	out, _ := exits(t, 0, "run m.yaml --seed 4..6 --threads 2 --json -o s{seed}.measures.csv")
	if err := json.Unmarshal([]byte(out), &all); err != nil || len(all.Runs) != 3 {
		t.Fatalf("%v: %s", err, out)
	}
	if out, _ = exits(t, 0, "run m.yaml --seed 5 -o lone{seed}.measures.csv"); !strings.Contains(out, all.Runs[1].Hash) ||
		readText(t, "lone5.measures.csv") != readText(t, "s5.measures.csv") {
		t.Errorf("seed 5 goes differently by itself: %s", out)
	}
	var mean, squares float64
	for _, run := range all.Runs {
		x := run.Measures["pace"]["mean"]
		mean, squares = mean+x/3, squares+x*x
	}
	const studentsT = 4.302653 // from tables, for two degrees of freedom
	sd, got := math.Sqrt((squares-3*mean*mean)/2), all.Measures["pace"]["mean"]
	if !(sd > 0) || math.Abs(got.Mean-mean)+math.Abs(*got.SD-sd)+math.Abs(*got.CI95-studentsT*sd/math.Sqrt(3)) > 1e-6 {
		t.Errorf("%g ± %g is given as %g ± %g, within %g", mean, sd, got.Mean, *got.SD, *got.CI95)
	}
}

func TestMeasuresAreWrittenByInterval(t *testing.T) {
	inScratchFolder(t, "m.yaml", measuredScene)
	exits(t, 0, "run m.yaml -o a.measures.csv -o a.measures.png")
	rows := strings.Split(readText(t, "a.measures.csv"), "\n")
	for i, want := range []string{"tick,time,over,over.count,pace", "30,1,1,1,", "60,2,1,2,0.", "75,2.5,0,2,1."} {
		if len(rows) != 5 || !strings.HasPrefix(rows[i], want) {
			t.Fatalf("row %d of %q does not begin %q", i, rows, want)
		}
	}
	if _, err := png.Decode(strings.NewReader(readText(t, "a.measures.png"))); err != nil {
		t.Error(err)
	}
	exits(t, 0, "run m.yaml --ticks 0 --set agents.people.enabled=false -o empty.measures.png -o empty.measures.csv")
}

func TestBadSeedsTouchNothing(t *testing.T) {
	inScratchFolder(t)
	for flags, want := range map[string]string{
		"--seed 5..1":     "upward",
		"--seed 1..x":     "whole number",
		"--seed 0..1e9":   "whole number",
		"--seed 0..99999": "limit",
		"--seed -9223372036854775808..9223372036854775807": "limit",
		"--seed 1..2 -o a.csv":                             "{seed}",
		"--seed 1..2 -o a{seed}.measures.csv":              `no "measures"`,
	} {
		if _, got := exits(t, 2, "run walk.yaml "+flags); !strings.Contains(got, want) || len(folderTexts(t)) != 2 {
			t.Errorf("%s: %q does not say %q, or a file was made", flags, got, want)
		}
	}
}
