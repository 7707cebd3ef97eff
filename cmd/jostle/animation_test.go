package main

import (
	"os"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/take/glb"
)

func TestRunAndReplayWriteTheSameAnimations(t *testing.T) {
	inScratchFolder(t)
	exits(t, 0, "run walk.yaml -o walk.jrec -o run.glb -o run.usda")
	exits(t, 0, "replay walk.jrec -o replay.glb -o replay.usda")
	for _, kind := range []string{".glb", ".usda"} {
		if readText(t, "run"+kind) != readText(t, "replay"+kind) {
			t.Errorf("the %s files differ", kind)
		}
	}
	exits(t, 0, "export walk.jrec --from 7 --every 10 -o part.usda")
	if text := readText(t, "part.usda"); !strings.Contains(text, "startTimeCode = 7\n") || !strings.Contains(text, "endTimeCode = 30\n") {
		t.Errorf("a part begins %.300s", text)
	}
}

func TestARecordingThatGrowsTooLargeIsRefusedBeforehand(t *testing.T) {
	inScratchFolder(t, "grow.yaml", "{duration: 2s, agents: {people: {}}, timeline: [{time: 1s, spawn: {group: people, count: 10}}]}")
	exits(t, 0, "run grow.yaml -o grow.jrec")
	was := glb.Limit
	defer func() { glb.Limit = was }()
	glb.Limit.Bytes = 250e3
	for _, command := range []string{"export", "replay"} {
		_, said := exits(t, 2, command+" grow.jrec -o grow.glb")
		_, cure, _ := strings.Cut(strings.TrimSuffix(said, " would fit\n"), "; ")
		if _, err := os.Stat("grow.glb"); err == nil || !strings.HasPrefix(cure, "--every") {
			t.Fatalf("%s says %s", command, said)
		}
		exits(t, 0, command+" grow.jrec -o thin.glb "+cure)
	}
}
