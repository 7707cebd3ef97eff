//go:build js

package main

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

type world struct {
	*host.World
	tape *tape
}

// tape is a recording in memory.
type tape struct{ bytes.Buffer }

func (*tape) Close() error { return nil }

type object = map[string]any

// answer returns what js.ValueOf takes.
func (w *world) answer(method string, r *request) (any, error) {
	switch method {
	case "step":
		return nil, w.Step()
	case "pace":
		ticks, alpha, err := w.Pace(r.Number)
		return object{"ticks": ticks, "alpha": alpha}, err
	case "clock":
		return object{"tick": w.Tick(), "tickRate": w.TickRate(), "duration": w.Duration()}, nil
	case "hash":
		return fmt.Sprintf("%016x", w.Hash()), nil
	case "warnings":
		return each(w.Warnings(), error.Error), nil

	case "send":
		return nil, w.Tell(r.Name, r.Audience, r.keys())
	case "spawn":
		return nil, w.Spawn(r.Name, r.At, r.keys())
	case "scatter":
		return nil, w.Scatter(r.Name, r.Count, r.In)
	case "despawn":
		return nil, w.Despawn(r.Entity)
	case "set":
		return nil, w.Set(r.Entity, r.Name, r.Value.any)
	case "configure":
		return nil, w.ConfigureOver(r.Name, r.Value.any, r.Number)
	case "setCosts":
		return nil, w.SetCostRows(image.Pt(r.X, r.Y), r.Columns, itemsOf[float32](r.arrays[0]))
	case "withdraw":
		return bufferOf(w.WithdrawLines()), nil
	case "queue":
		return nil, w.QueueLines(r.arrays[0])

	case "snapshot":
		return bufferOf(w.Save()), nil
	case "restore":
		return nil, w.Restore(r.arrays[0])
	case "record":
		return nil, w.Record(func() (io.WriteCloser, error) { w.tape = new(tape); return w.tape, nil })
	case "stopRecording":
		if err := w.StopRecording(); err != nil {
			return nil, err
		}
		defer func() { w.tape = nil }()
		return bufferOf(w.tape.Bytes()), nil
	}
	return w.read(method, r)
}

func (w *world) read(method string, r *request) (any, error) {
	switch method {
	case "events":
		only, err := r.kinds()
		return each(w.EventList(only), event), err
	case "ray":
		hits, err := w.Cast(r.From, r.To, r.Among)
		return each(hits, hit), err
	case "overlap":
		hits, err := w.Around(r.At, r.Number, r.Among)
		return each(hits, hit), err

	case "groups":
		return each(w.GroupNames(), name), nil
	case "members":
		members, err := w.MembersOf(r.Name)
		return bufferOf(members), err
	case "describe":
		group, state, err := w.Describe(r.Entity)
		return object{"group": group, "state": state}, err
	case "poses":
		return fill(r, r.Number, func(alpha float64, of []ecs.Entity, into []geom.Pose) error { return w.Poses(of, alpha, into) })
	case "numbers":
		return fill(r, r.Name, w.Numbers)
	case "vectors":
		return fill(r, r.Name, w.Vectors)
	case "entities":
		return fill(r, r.Name, w.Targets)
	case "mesh":
		mesh, err := w.Mesh(r.Entity)
		return object{"vertices": bufferOf(mesh.Vertices), "triangles": bufferOf(mesh.Triangles)}, err
	case "bones":
		bones, err := w.Bones(r.Entity)
		return bufferOf(bones), err
	case "boneNames":
		names, err := w.BoneNames(r.Entity)
		return each(names, name), err
	}
	return nil, fmt.Errorf("there is no method %q: jostle.mjs is of another release than jostle.wasm", method)
}

// fill makes a result for each entity of the request's array.
func fill[A, T any](r *request, argument A, f func(A, []ecs.Entity, []T) error) (any, error) {
	entities := itemsOf[ecs.Entity](r.arrays[0])
	results := make([]T, len(entities))
	err := f(argument, entities, results)
	return bufferOf(results), err
}

func each[T, U any](items []T, f func(T) U) []any {
	all := make([]any, len(items))
	for i, item := range items {
		all[i] = f(item)
	}
	return all
}

func name(s string) string { return s }

func vector(v geom.Vec3) object { return object{"x": v.X, "y": v.Y, "z": v.Z} }

// digits is how a handle crosses, since syscall/js has no BigInt.
func digits(e ecs.Entity) string { return strconv.FormatUint(uint64(e), 10) }

func event(e worlds.Event) object {
	return object{
		"kind": e.Kind.String(), "entity": digits(e.Entity), "id": e.ID, "at": vector(e.At),
		"group": e.Group, "from": e.From, "to": e.To, "cause": e.Cause,
		"other": thing(e.Other), "normal": vector(e.Normal), "impulse": e.Impulse,
	}
}

func thing(t worlds.Thing) object { return object{"entity": digits(t.Entity), "shape": t.Shape} }

func hit(h worlds.Hit) object {
	o := thing(h.Thing)
	o["at"], o["normal"], o["distance"] = vector(h.At), vector(h.Normal), h.Distance
	return o
}
