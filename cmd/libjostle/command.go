package main

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

func vector(v C.jostle_vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.x), Y: float64(v.y), Z: float64(v.z)}
}

func (a *args) vector(name string, p *C.const_vec3) geom.Vec3 { return vector(*need(a, name, p)) }

func (a *args) value(v *C.const_value) (name string, value any) {
	v = need(a, "value", v)
	name = a.text("a value's name", v.name)
	q := geom.Quat{X: float64(v.numbers.x), Y: float64(v.numbers.y), Z: float64(v.numbers.z), W: float64(v.numbers.w)}
	switch v._type {
	case C.JOSTLE_NUMBER:
		return name, q.X
	case C.JOSTLE_BOOL:
		return name, q.X != 0
	case C.JOSTLE_VECTOR:
		return name, geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	case C.JOSTLE_ROTATION:
		return name, q
	case C.JOSTLE_ENTITY:
		return name, ecs.Entity(v.entity)
	case C.JOSTLE_TEXT:
		return name, a.text("the text of "+name, v.text)
	}
	a.refuse(fmt.Errorf("the type of %s must be from JOSTLE_NUMBER to JOSTLE_TEXT, not %d", name, v._type))
	return name, nil
}

func (a *args) values(with *C.const_value, count C.size_t) worlds.Keys {
	keys := worlds.Keys{}
	for _, v := range array[C.const_value](a, "with", with, count) {
		name, value := a.value(&v)
		if keys[name] != nil {
			a.refuse(fmt.Errorf("%s is given twice", name))
		}
		keys[name] = value
	}
	return keys
}

//export jostle_send
func jostle_send(handle C.jostle_world, event *C.const_char, to *C.const_audience, with *C.const_value, count C.size_t) C.jostle_status {
	var a args
	var audience host.Audience
	if to != nil {
		audience = host.Audience{Entity: ecs.Entity(to.entity), Group: C.GoString(to.group), Within: float64(to.within), At: vector(to.at)}
	}
	name, keys := a.text("event", event), a.values(with, count)
	return a.call(handle, func(w *world) error { return w.Tell(name, audience, keys) })
}

//export jostle_spawn
func jostle_spawn(handle C.jostle_world, group *C.const_char, at *C.const_vec3, with *C.const_value, count C.size_t) C.jostle_status {
	var a args
	name, point, keys := a.text("group", group), a.vector("at", at), a.values(with, count)
	return a.call(handle, func(w *world) error { return w.Spawn(name, point, keys) })
}

//export jostle_scatter
func jostle_scatter(handle C.jostle_world, group *C.const_char, count C.int32_t, in *C.const_char) C.jostle_status {
	var a args
	name := a.text("group", group)
	return a.call(handle, func(w *world) error { return w.Scatter(name, int(count), C.GoString(in)) })
}

//export jostle_despawn
func jostle_despawn(handle C.jostle_world, entity C.jostle_entity) C.jostle_status {
	return call(handle, func(w *world) error { return w.Despawn(ecs.Entity(entity)) })
}

//export jostle_set
func jostle_set(handle C.jostle_world, entity C.jostle_entity, given *C.const_value) C.jostle_status {
	var a args
	name, value := a.value(given)
	return a.call(handle, func(w *world) error { return w.Set(ecs.Entity(entity), name, value) })
}

//export jostle_configure
func jostle_configure(handle C.jostle_world, given *C.const_value, seconds C.double) C.jostle_status {
	var a args
	path, value := a.value(given)
	return a.call(handle, func(w *world) error { return w.ConfigureOver(path, value, float64(seconds)) })
}

//export jostle_set_costs
func jostle_set_costs(handle C.jostle_world, x, y, columns C.int32_t, costs *C.const_float, count C.size_t) C.jostle_status {
	var a args
	rows := array[float32](&a, "costs", costs, count)
	return a.call(handle, func(w *world) error { return w.SetCostRows(image.Pt(int(x), int(y)), int(columns), rows) })
}

//export jostle_withdraw
func jostle_withdraw(handle C.jostle_world, data unsafe.Pointer, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[byte](&a, "bytes", (*byte)(data), capacity, count)
	return a.call(handle, func(w *world) error {
		lines := w.WithdrawLines()
		if err := out.give(lines, nil); err != nil {
			return errors.Join(err, w.QueueLines(lines))
		}
		return nil
	})
}

//export jostle_queue
func jostle_queue(handle C.jostle_world, data *C.const_void, count C.size_t) C.jostle_status {
	var a args
	lines := array[byte](&a, "bytes", (*byte)(unsafe.Pointer(data)), count)
	return a.call(handle, func(w *world) error { return w.QueueLines(lines) })
}
