package main

import (
	"context"
	"strings"
	"testing"
)

func TestViewPrintsItsAddressOrRefuses(t *testing.T) {
	inScratchFolder(t, "typo.yaml", "agnets: {}", "bad.jrec", "not one")
	exits(t, 0, "run walk.yaml -o walk.jrec")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, name := range []string{"walk.yaml --seed 2", "walk.jrec"} {
		if stdout, _ := exitsWithin(stopped, t, 0, "view --no-browser "+name); !strings.HasPrefix(stdout, "http://127.0.0.1:") {
			t.Errorf("%s prints %q", name, stdout)
		}
	}
	for line, want := range map[string]string{
		"typo.yaml": "typo.yaml:1:1", "bad.jrec": "not a Jostle recording", "walk.jrec --seed 2": "for a scene",
		"walk.yaml --listen 8080": "HOST:PORT", "walk.yaml --set seed": "PATH=VALUE", "walk.jrec --threads -1": "--threads",
	} {
		if _, stderr := exitsWithin(stopped, t, 2, "view --no-browser "+line); !strings.Contains(stderr, want) {
			t.Errorf("%s says %q", line, stderr)
		}
	}
}
