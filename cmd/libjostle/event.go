package main

// #include "bridge.h"
import "C"

import (
	"errors"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// eventKinds keeps the header's numbers, whatever Go's become.
var eventKinds = map[worlds.EventKind]C.int32_t{
	worlds.Spawned: C.JOSTLE_SPAWNED, worlds.Despawned: C.JOSTLE_DESPAWNED, worlds.Joined: C.JOSTLE_JOINED,
	worlds.Transitioned: C.JOSTLE_TRANSITIONED, worlds.Restored: C.JOSTLE_RESTORED, worlds.Broke: C.JOSTLE_BROKE,
	worlds.Reloaded: C.JOSTLE_RELOADED, worlds.Activated: C.JOSTLE_ACTIVATED, worlds.Refused: C.JOSTLE_REFUSED,
	worlds.Struck: C.JOSTLE_STRUCK,
}

func vec3(v geom.Vec3) C.jostle_vec3 {
	return C.jostle_vec3{x: C.double(v.X), y: C.double(v.Y), z: C.double(v.Z)}
}

func (w *world) event(e worlds.Event) C.jostle_event {
	return C.jostle_event{
		kind: eventKinds[e.Kind], entity: C.jostle_entity(e.Entity), id: C.uint64_t(e.ID), at: vec3(e.At),
		group: w.text(e.Group), from: w.text(e.From), to: w.text(e.To), cause: w.text(e.Cause),
		other: w.thing(e.Other), normal: vec3(e.Normal), impulse: C.double(e.Impulse),
	}
}

func (w *world) thing(t worlds.Thing) C.jostle_thing {
	return C.jostle_thing{entity: C.jostle_entity(t.Entity), shape: w.text(t.Shape)}
}

func (w *world) hit(h worlds.Hit) C.jostle_hit {
	return C.jostle_hit{thing: w.thing(h.Thing), at: vec3(h.At), normal: vec3(h.Normal), distance: C.double(h.Distance)}
}

//export jostle_events
func jostle_events(handle C.jostle_world, kinds C.uint32_t, events *C.jostle_event, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[C.jostle_event](&a, "events", events, capacity, count)
	only := make([]worlds.EventKind, 0, 32)
	for kind, number := range eventKinds {
		if kinds&(1<<number) != 0 {
			only, kinds = append(only, kind), kinds&^(1<<number)
		}
	}
	if kinds != 0 {
		a.refuse(errors.New("kinds must be 0, or a sum of JOSTLE_ONLY(kind)"))
	}
	return a.call(handle, func(w *world) error { return convert(out, w.EventList(only), nil, w.event) })
}

func (a *args) among(f *C.const_filter) host.Among {
	if f == nil {
		return host.Among{}
	}
	among := host.Among{Ignore: ecs.Entity(f.ignore), NoScenery: f.no_scenery != 0}
	if f.groups != nil || f.group_count > 0 {
		among.Groups = a.texts("groups", f.groups, f.group_count)
	}
	return among
}

//export jostle_ray
func jostle_ray(handle C.jostle_world, from, to *C.const_vec3, filter *C.const_filter, hit *C.jostle_hit, count *C.size_t) C.jostle_status {
	var a args
	start, end, among, out := a.vector("from", from), a.vector("to", to), a.among(filter), listOf[C.jostle_hit](&a, "hit", hit, 1, count)
	return a.call(handle, func(w *world) error {
		hits, err := w.Cast(start, end, among)
		return convert(out, hits, err, w.hit)
	})
}

//export jostle_overlap
func jostle_overlap(handle C.jostle_world, centre *C.const_vec3, radius C.double, filter *C.const_filter, hits *C.jostle_hit, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	at, among, out := a.vector("centre", centre), a.among(filter), listOf[C.jostle_hit](&a, "hits", hits, capacity, count)
	return a.call(handle, func(w *world) error {
		hits, err := w.Around(at, float64(radius), among)
		return convert(out, hits, err, w.hit)
	})
}
