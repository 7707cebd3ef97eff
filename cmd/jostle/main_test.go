package main

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

const walkScene = `duration: 1s
agents:
  people:
    spawn: {points: people.csv}
    behaviour:
      states: {wait: {}, walk: {steer: [{wander: {}}]}}
      transitions: [{from: wait, to: walk, after: 0.2s}]
  statues: {spawn: {points: [[9, 0, 9]]}}
`

// inScratchFolder moves the test to a new folder that holds walk.yaml, and further files as names and texts in turn.
func inScratchFolder(t *testing.T, more ...string) {
	t.Chdir(t.TempDir())
	all := append([]string{"walk.yaml", walkScene, "people.csv", "x,z\n0,0\n1,0\n"}, more...)
	for file := range slices.Chunk(all, 2) {
		writeText(t, file[0], file[1])
	}
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// folderTexts returns every file of the working folder.
func folderTexts(t *testing.T) map[string]string {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, entry := range entries {
		texts[entry.Name()] = readText(t, entry.Name())
	}
	return texts
}

// exits runs a command line, whose words have no spaces in them, and expects an exit status.
func exits(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	return exitsWithin(t.Context(), t, status, line)
}

func exitsWithin(ctx context.Context, t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if got := execute(ctx, strings.Fields(line), &out, &errs); got != status {
		t.Fatalf("jostle %s exits with %d, want %d: %s", line, got, status, &errs)
	}
	return out.String(), errs.String()
}

func summaryOf(t *testing.T, line string) (s summary) {
	t.Helper()
	stdout, _ := exits(t, 0, line+" --json")
	if err := json.Unmarshal([]byte(stdout), &s); err != nil {
		t.Fatalf("jostle %s prints %s: %v", line, stdout, err)
	}
	return s
}

func TestARefusedRunTouchesNoOutput(t *testing.T) {
	inScratchFolder(t, "old.csv", "kept", "typo.yaml", "agnets: {}")
	exits(t, 0, "run walk.yaml -o walk.jrec")
	before := folderTexts(t)
	for line, want := range map[string]string{
		"run":                                     "usage:",
		"rnu walk.yaml":                           "unknown",
		"run plazza":                              `did you mean "plaza"`,
		"run typo.yaml":                           "typo.yaml:1:1:",
		"run walk.yaml --tics 3":                  "unknown flag",
		"run walk.yaml --ticks -1":                "at least 0",
		"run walk.yaml --ticks 1 --duration 1s":   "not both",
		"run walk.yaml --duration soon":           "not a duration",
		"run walk.yaml --every 0":                 "at least 1",
		"run walk.yaml --threads 0":               "from 1 to",
		"run walk.yaml --rollback 1001":           "from 0 to 1000",
		"run walk.yaml --set seed":                "PATH=VALUE",
		"run walk.yaml --set sead=1":              `did you mean "seed"`,
		"run walk.yaml --only peple":              `did you mean "people"`,
		"run walk.yaml --fields sped":             `did you mean "speed"`,
		"run walk.yaml --ticks 99000000 -o a.glb": "would fit",
		"run walk.yaml -o a.mp4":                  "must end in",
		"run walk.yaml -o no/such.csv":            "-o no/such.csv:",
		"run walk.yaml -o people.csv":             "already uses",
		"run walk.yaml -o ./new.gif":              "already uses",
		"replay walk.yaml":                        "not a Jostle recording",
		"replay none.jrec":                        "none.jrec",
		"replay walk.jrec -o walk.jrec":           "already uses",
		"replay walk.jrec --from 31":              "ends at 30",
		"replay walk.jrec --from -1":              "no tick of the recording",
	} {
		// These outputs come first, so that they are open when a later one is refused.
		command, rest, _ := strings.Cut(line, " ")
		stdout, stderr := exits(t, 2, command+" -o old.csv -o new.gif -o new.jrec "+rest)
		if stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("jostle %s says %q and %q, want %q", line, stdout, stderr, want)
		}
		if !maps.Equal(folderTexts(t), before) {
			t.Fatalf("jostle %s changed the folder", line)
		}
	}
}

func TestEveryBuiltInSceneCopiesOutToTheSameWorld(t *testing.T) {
	t.Chdir(t.TempDir())
	var names []string
	asJSON, _ := exits(t, 0, "list --json")
	if err := json.Unmarshal([]byte(asJSON), &names); err != nil || !slices.Contains(names, "plaza") {
		t.Fatalf("the list is %s: %v", asJSON, err)
	}
	list, _ := exits(t, 0, "list")
	for i, line := range slices.Collect(strings.Lines(list)) {
		name := names[i]
		if words := strings.Fields(line); words[0] != name || len(words) < 3 {
			t.Errorf("%s is listed as %q", name, line)
		}
		exits(t, 0, "new "+name+" mine/"+name)
		copied := summaryOf(t, "run mine/"+name+"/"+name+".yaml --ticks 2")
		if copied.Hash != summaryOf(t, "run "+name+" --ticks 2").Hash {
			t.Errorf("the copy of %s goes differently", name)
		}
	}
}

func TestNewReplacesNothing(t *testing.T) {
	inScratchFolder(t, "plaza.yaml", "mine")
	before := folderTexts(t)
	for line, want := range map[string]string{"new plaza .": "exists already", "new plazza there": `did you mean "plaza"`} {
		if _, stderr := exits(t, 2, line); !strings.Contains(stderr, want) || !maps.Equal(folderTexts(t), before) {
			t.Errorf("jostle %s says %q, or changed the folder", line, stderr)
		}
	}
}
