package main

// #include "bridge.h"
import "C"

import (
	"bytes"
	"io"
	"os"
	"unsafe"

	"github.com/jostle/jostle/cmd/internal/host"
)

// keptTexts is how many a world holds on to when it moves on.
const keptTexts = 4096

//export jostle_abi
func jostle_abi() C.int32_t { return C.JOSTLE_ABI }

//export jostle_load
func jostle_load(scene *C.const_char, options *C.const_options, handle *C.jostle_world) C.jostle_status {
	var a args
	name, o, handle := a.text("scene", scene), a.options(options), need(&a, "world", handle)
	if *handle = 0; a.err != nil {
		return status(a.err)
	}
	opened, err := open.Open(func() (*world, error) {
		w, err := host.Load(name, o)
		return &world{w, map[string]*C.char{}}, err
	})
	*handle = C.jostle_world(opened)
	return status(err)
}

func (a *args) options(given *C.const_options) host.Options {
	if given == nil {
		return host.Options{}
	}
	o := host.Options{Threads: int(given.threads), Set: a.texts("set", given.set, given.set_count)}
	if given.file_count > 0 {
		o.Files = map[string][]byte{}
	}
	for _, file := range array[C.jostle_file](a, "files", given.files, given.file_count) {
		o.Files[a.text("a file's name", file.name)] = bytes.Clone(array[byte](a, "a file's data", (*byte)(file.data), file.size))
	}
	return o
}

//export jostle_close
func jostle_close(handle C.jostle_world) C.jostle_status { return status(open.Close(uint64(handle))) }

//export jostle_warnings
func jostle_warnings(handle C.jostle_world, warnings **C.const_char, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[*C.char](&a, "warnings", warnings, capacity, count)
	return a.call(handle, func(w *world) error {
		return convert(out, w.Warnings(), nil, func(warning error) *C.char { return w.text(warning.Error()) })
	})
}

//export jostle_step
func jostle_step(handle C.jostle_world) C.jostle_status {
	return call(handle, func(w *world) error {
		w.dropTexts(keptTexts)
		return w.Step()
	})
}

//export jostle_pace
func jostle_pace(handle C.jostle_world, seconds C.double, ticks *C.int32_t, alpha *C.double) C.jostle_status {
	var a args
	ticks, alpha = need(&a, "ticks", ticks), need(&a, "alpha", alpha)
	return a.call(handle, func(w *world) error {
		due, share, err := w.Pace(float64(seconds))
		*ticks, *alpha = C.int32_t(due), C.double(share)
		return err
	})
}

//export jostle_get_clock
func jostle_get_clock(handle C.jostle_world, clock *C.jostle_clock) C.jostle_status {
	var a args
	clock = need(&a, "clock", clock)
	return a.call(handle, func(w *world) error {
		*clock = C.jostle_clock{tick: C.int64_t(w.Tick()), duration: C.int64_t(w.Duration()), tick_rate: C.double(w.TickRate())}
		return nil
	})
}

//export jostle_hash
func jostle_hash(handle C.jostle_world, hash *C.uint64_t) C.jostle_status {
	var a args
	hash = need(&a, "hash", hash)
	return a.call(handle, func(w *world) error {
		*hash = C.uint64_t(w.Hash())
		return nil
	})
}

//export jostle_snapshot
func jostle_snapshot(handle C.jostle_world, data unsafe.Pointer, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[byte](&a, "bytes", (*byte)(data), capacity, count)
	return a.call(handle, func(w *world) error { return out.give(w.Save(), nil) })
}

//export jostle_restore
func jostle_restore(handle C.jostle_world, data *C.const_void, count C.size_t) C.jostle_status {
	var a args
	snapshot := array[byte](&a, "bytes", (*byte)(unsafe.Pointer(data)), count)
	return a.call(handle, func(w *world) error { return w.Restore(snapshot) })
}

//export jostle_record
func jostle_record(handle C.jostle_world, path *C.const_char) C.jostle_status {
	var a args
	name := a.text("path", path)
	return a.call(handle, func(w *world) error {
		return w.Record(func() (io.WriteCloser, error) { return os.Create(name) })
	})
}

//export jostle_stop_recording
func jostle_stop_recording(handle C.jostle_world) C.jostle_status {
	return call(handle, (*world).StopRecording)
}
