package spool

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRunsComeBackWholeFromBoundedMemory(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	s, random := &Spool{Budget: 1000}, rand.New(rand.NewPCG(1, 2))
	runs, want := make([]*Run, 40), make([][]byte, 40)
	for i := range runs {
		runs[i] = s.New()
	}
	for range 5000 {
		i, data := random.IntN(len(runs)), bytes.Repeat([]byte{byte(random.Int())}, random.IntN(30))
		runs[i].Add(data)
		want[i] = append(want[i], data...)
		held := 0
		for _, r := range runs {
			held += len(r.tail)
		}
		if held > s.Budget {
			t.Fatalf("%d bytes are in memory", held)
		}
	}
	script, whole := Script{Spool: s}, new(bytes.Buffer)
	for i, r := range runs {
		if !bytes.Equal(r.Bytes(), want[i]) {
			t.Errorf("run %d has changed", i)
		}
		script.Splice(r)
		script.Printf("|")
	}
	if err := script.Print(whole); err != nil || !bytes.Equal(whole.Bytes(), bytes.Join(slices.Concat(want, [][]byte{nil}), []byte("|"))) || script.Len() != int64(whole.Len()) {
		t.Errorf("the script of %d bytes is printed as %d others: %v", script.Len(), whole.Len(), err)
	}
	s.Close()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestNoRoomForTheFileIsAnError(t *testing.T) {
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "missing"))
	}
	script := Script{Spool: &Spool{Budget: 4}}
	script.Printf("too long")
	if err := script.Print(new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("it is printed with %v", err)
	}
}
