// Package scene reads what a scene names: its files, shapes and colours.
package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/figure"
)

// MaxFileBytes is the size of the largest file that a scene may name.
const MaxFileBytes = 1 << 30

// Files reads the files of one scene, and keeps them for recordings.
type Files struct {
	Report *diag.Report
	Open   func(name string) ([]byte, error)
	Kept   map[string][]byte

	figures map[string]*figure.Figure // by name; nil for one that is broken
}

// Read returns a file by its name, with slashes.
func (f *Files) Read(name string) ([]byte, error) {
	if data, ok := f.Kept[name]; ok {
		return data, nil
	}
	data, err := f.Open(name)
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		err = bad.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	f.Kept[name] = data
	return data, nil
}

// Named returns the file that a node names, relative to the file that the node is in.
func (f *Files) Named(n *doc.Node) (name string, data []byte, ok bool) {
	if name, ok = doc.Decode[string](f.Report, n); !ok {
		return "", nil, false
	}
	name = strings.ReplaceAll(name, `\`, "/") // as Windows writes it
	if onDrive := len(name) > 2 && name[1] == ':'; !path.IsAbs(name) && !onDrive {
		name = path.Join(path.Dir(n.Pos.File), name)
	}
	data, err := f.Read(name)
	if err != nil {
		f.Report.Add(n.Pos, err)
	}
	return name, data, err == nil
}

// FromDisk reads a file of the operating system's.
func FromDisk(name string) ([]byte, error) {
	name = filepath.FromSlash(name)
	if err := readable(os.Stat(name)); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

// From returns a reader of a file system's files.
func From(files fs.FS) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if err := readable(fs.Stat(files, name)); err != nil {
			return nil, err
		}
		return fs.ReadFile(files, name)
	}
}

// ErrFolder is the error of naming a folder for a file.
var ErrFolder = errors.New("it is a folder")

func readable(info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return ErrFolder
	case !info.Mode().IsRegular():
		return errors.New("it is not an ordinary file")
	case info.Size() > MaxFileBytes:
		return fmt.Errorf("it is over the limit of %d GiB", MaxFileBytes>>30)
	}
	return nil
}
