package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

const recording = ".jrec"

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func checkExtensions(names []string) error {
	known := append(export.Extensions(), recording)
	for _, name := range names {
		if !slices.Contains(known, extension(name)) {
			return fmt.Errorf("-o %s: an output's name must end in one of %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// output is one file of a run. What the file held is kept until there is something to put in its place.
type output struct {
	export.Output
	file    *os.File
	isNew   bool
	written bool
}

func (o *output) Write(data []byte) (int, error) {
	if info, err := o.file.Stat(); !o.written && err == nil && info.Mode().IsRegular() {
		if err := o.file.Truncate(0); err != nil {
			return 0, err
		}
	}
	o.written = true
	return o.file.Write(data)
}

func (o *output) Close() error {
	err := o.Output.Close()
	if closing := o.file.Close(); err == nil {
		err = closing
	}
	return err
}

// openOutputs opens every output, or else leaves every file as it was.
func (f *playFlags) openOutputs(w *worlds.World, inputs []string) (outputs []*output, err error) {
	defer func() {
		for _, o := range outputs {
			if err != nil && o.file.Close() == nil && o.isNew {
				_ = os.Remove(o.file.Name()) // it is empty, and the first error matters more
			}
		}
	}()
	options := export.Options{Every: f.every, Only: f.only, Fields: splitFields(f.fields)}
	// A slip in --only or --fields is an error even with no table to write.
	if _, err := export.New(".csv", nil, w, options); err != nil {
		return nil, err
	}
	for i, name := range f.outputs {
		o := new(output)
		if extension(name) == recording {
			o.Output = record.New(o)
		} else if o.Output, err = export.New(extension(name), o, w, options); err != nil {
			return outputs, err
		}
		existing, missing := os.Stat(name)
		for _, other := range slices.Concat(inputs, f.outputs[:i]) {
			if info, err := os.Stat(other); missing == nil && err == nil && os.SameFile(existing, info) {
				return outputs, fmt.Errorf("-o %s: this run already uses that file", name)
			}
		}
		if o.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
			return outputs, fmt.Errorf("-o %s: %w", name, errors.Unwrap(err))
		}
		o.isNew, outputs = missing != nil, append(outputs, o)
	}
	return outputs, nil
}

// splitFields cuts lists at the commas that are outside brackets.
func splitFields(lists []string) (fields []string) {
	for _, list := range lists {
		depth := 0
		for field := range strings.FieldsFuncSeq(list, func(r rune) bool {
			depth += strings.Count("([", string(r)) - strings.Count(")]", string(r))
			return r == ',' && depth == 0
		}) {
			fields = append(fields, strings.TrimSpace(field))
		}
	}
	return fields
}
