// Libjostle is the C library, which jostle.h describes. Build it with -buildmode=c-shared.
package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"unsafe"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/ecs"
)

func main() {}

var (
	open host.Registry[*world]

	errNull     = errors.New("must not be NULL")
	errTooSmall = errors.New("the list does not fit")
)

// world is one that C has a handle of.
type world struct {
	*host.World
	texts map[string]*C.char // that it has given out
}

func (w *world) text(s string) *C.char {
	if w.texts[s] == nil {
		w.texts[s] = C.CString(s)
	}
	return w.texts[s]
}

// dropTexts frees them if there are more than some number. Most are names, which are asked for again and again.
func (w *world) dropTexts(most int) {
	if len(w.texts) <= most {
		return
	}
	for _, text := range w.texts {
		C.free(unsafe.Pointer(text))
	}
	clear(w.texts)
}

func (w *world) Close() error {
	w.dropTexts(0)
	return w.World.Close()
}

// call runs a function on a world, if the arguments that have been read were sound.
func (a *args) call(handle C.jostle_world, f func(*world) error) C.jostle_status {
	if a.err != nil {
		return status(a.err)
	}
	return call(handle, f)
}

func call(handle C.jostle_world, f func(*world) error) C.jostle_status {
	return status(open.Use(uint64(handle), f))
}

// status keeps an error for jostle_error, and returns its kind.
func status(err error) C.jostle_status {
	if err == nil {
		return C.JOSTLE_OK
	}
	text := err.Error()
	C.jostle_keep_error((*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.size_t(len(text)))
	switch {
	case errors.Is(err, host.ErrInternal):
		return C.JOSTLE_INTERNAL
	case errors.Is(err, host.ErrHandle):
		return C.JOSTLE_NO_WORLD
	case errors.Is(err, ecs.ErrStale):
		return C.JOSTLE_NO_ENTITY
	case errors.Is(err, errNull):
		return C.JOSTLE_NULL
	case errors.Is(err, errTooSmall):
		return C.JOSTLE_TOO_SMALL
	}
	return C.JOSTLE_FAILED
}
