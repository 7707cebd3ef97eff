// Package corpus finds other people's files for tests and benchmarks. They are
// kept beside the repository, in ../shared/data, and a test that lacks them is skipped.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the whole path of a file or folder, such as "levels/nav_test.obj".
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(repository(t), "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	return path
}

// Read returns what a file holds.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// repository returns the nearest folder round the test's own that has a go.mod.
func repository(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		_, err := os.Stat(filepath.Join(folder, "go.mod"))
		if err == nil || folder == filepath.Dir(folder) {
			return folder
		}
		folder = filepath.Dir(folder)
	}
}
