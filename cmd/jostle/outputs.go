package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

const recordingExtension = ".jrec"

// extension returns the longest known one that a name ends in, or else "".
func extension(name string) (longest string) {
	for _, known := range extensions() {
		if strings.HasSuffix(strings.ToLower(name), known) && len(known) > len(longest) {
			longest = known
		}
	}
	return longest
}

// extensions lists those that an output may have.
func extensions() []string { return append(export.Extensions(), recordingExtension) }

func checkExtensions(names []string) error {
	known := extensions()
	for _, name := range names {
		if !slices.Contains(known, extension(name)) {
			return fmt.Errorf("-o %s: an output's name must end in one of %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// format is what fills a file.
type format interface {
	worlds.Observer
	io.Closer
}

// output is one file of a run. What the file held is kept until there is something to put in its place.
type output struct {
	format
	file    *os.File
	isNew   bool
	written bool
}

func (o *output) Write(data []byte) (int, error) {
	if !o.written {
		o.written = true
		if err := o.empty(); err != nil {
			return 0, err
		}
	}
	return o.file.Write(data)
}

// empty drops what the file held. A pipe or a device holds nothing.
func (o *output) empty() error {
	info, err := o.file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	return o.file.Truncate(0)
}

// abandon leaves the file as it was before the run.
func (o *output) abandon() {
	// Nothing was written, and the error that refused the run matters more.
	_ = o.file.Close()
	if o.isNew {
		_ = os.Remove(o.file.Name())
	}
}

func (o *output) Close() error {
	err := o.format.Close()
	if closing := o.file.Close(); err == nil {
		err = closing
	}
	return err
}

// closeOutputs closes all, and returns the error of the run with any of theirs.
func closeOutputs(outputs []*output, err error) error {
	for _, o := range outputs {
		if closing := o.Close(); closing != nil && !errors.Is(err, closing) {
			err = errors.Join(err, closing)
		}
	}
	return err
}

// openOutputs opens every output of a run of some ticks, or else leaves every file as it was.
func (f *playFlags) openOutputs(w worlds.View, ticks int64, inputs []string, progress io.Writer) (outputs []*output, err error) {
	options := export.Options{Every: f.every, Only: f.only, Fields: splitFields(f.fields), Ticks: ticks}
	// A slip in --only or --fields is an error even with no table to write.
	if _, err := export.New(".csv", nil, w, options); err != nil {
		return nil, err
	}
	for i, name := range f.outputs {
		options.Beside, options.Progress = beside(name), writingProgress(progress)
		o, err := openOutput(name, w, options, slices.Concat(inputs, f.outputs[:i]))
		if err != nil {
			for _, opened := range outputs {
				opened.abandon()
			}
			return nil, fmt.Errorf("-o %s: %w", name, err)
		}
		outputs = append(outputs, o)
	}
	return outputs, nil
}

// openOutput opens a file that is none of those that are taken.
func openOutput(name string, w worlds.View, options export.Options, taken []string) (o *output, err error) {
	if slices.ContainsFunc(taken, func(other string) bool { return sameFile(name, other) }) {
		return nil, errors.New("this run already uses that file")
	}
	_, err = os.Lstat(name)
	o = &output{isNew: errors.Is(err, fs.ErrNotExist)}
	o.format, err = newFormat(extension(name), o, w, options)
	if err != nil {
		return nil, err
	}
	o.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	return o, nil
}

// beside returns what saves a further file in an output's folder.
func beside(output string) func(string, []byte) error {
	return func(name string, data []byte) error {
		return os.WriteFile(filepath.Join(filepath.Dir(output), name), data, 0o666)
	}
}

func newFormat(extension string, out io.Writer, w worlds.View, options export.Options) (format, error) {
	if extension == recordingExtension {
		return record.New(out), nil
	}
	return export.New(extension, out, w, options)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// splitFields cuts lists at the commas that are outside brackets.
func splitFields(lists []string) (fields []string) {
	for _, list := range lists {
		start, depth := 0, 0
		for i, r := range list {
			switch {
			case r == '(' || r == '[':
				depth++
			case r == ')' || r == ']':
				depth--
			case r == ',' && depth == 0:
				fields, start = append(fields, strings.TrimSpace(list[start:i])), i+1
			}
		}
		fields = append(fields, strings.TrimSpace(list[start:]))
	}
	return slices.DeleteFunc(fields, func(field string) bool { return field == "" })
}
