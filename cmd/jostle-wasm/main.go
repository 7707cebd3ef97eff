//go:build js

// Jostle-wasm is the WebAssembly build, which jostle.mjs wraps.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/ecs"
)

var open host.Registry[*world]

func main() {
	js.Global().Call("jostleStarted", js.FuncOf(call))
	select {}
}

// call takes a method's name, a world's handle, a request as JSON, and any number of Uint8Arrays.
// It returns {value} or {error, code}.
func call(_ js.Value, args []js.Value) any {
	value, err := dispatch(args[0].String(), uint64(args[1].Int()), args[2].String(), args[3:])
	if err == nil {
		return object{"value": value}
	}
	code := "failed"
	switch {
	case errors.Is(err, host.ErrInternal):
		code = "internal"
	case errors.Is(err, host.ErrHandle):
		code = "no world"
	case errors.Is(err, ecs.ErrStale):
		code = "no entity"
	}
	return object{"error": err.Error(), "code": code}
}

func dispatch(method string, handle uint64, text string, arrays []js.Value) (value any, err error) {
	var r request
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, fmt.Errorf("the arguments of %s: %w", method, err)
	}
	for _, array := range arrays {
		data := make([]byte, array.Length())
		js.CopyBytesToGo(data, array)
		r.arrays = append(r.arrays, data)
	}
	switch method {
	case "load":
		return open.Open(r.load)
	case "close":
		return nil, open.Close(handle)
	}
	err = open.Use(handle, func(w *world) (err error) {
		value, err = w.answer(method, &r)
		return err
	})
	return value, err
}
