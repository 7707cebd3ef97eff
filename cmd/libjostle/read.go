package main

// #include "bridge.h"
import "C"

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

//export jostle_groups
func jostle_groups(handle C.jostle_world, names **C.const_char, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[*C.char](&a, "names", names, capacity, count)
	return a.call(handle, func(w *world) error { return convert(out, w.GroupNames(), nil, w.text) })
}

//export jostle_members
func jostle_members(handle C.jostle_world, group *C.const_char, entities *C.jostle_entity, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	name, out := a.text("group", group), listOf[ecs.Entity](&a, "entities", entities, capacity, count)
	return a.call(handle, func(w *world) error { return out.give(w.MembersOf(name)) })
}

//export jostle_describe
func jostle_describe(handle C.jostle_world, entity C.jostle_entity, group, state **C.const_char) C.jostle_status {
	var a args
	group, state = need(&a, "group", group), need(&a, "state", state)
	return a.call(handle, func(w *world) error {
		in, doing, err := w.Describe(ecs.Entity(entity))
		*group, *state = w.text(in), w.text(doing)
		return err
	})
}

//export jostle_poses
func jostle_poses(handle C.jostle_world, alpha C.double, entities *C.const_entity, count C.size_t, poses *C.jostle_pose) C.jostle_status {
	var a args
	of, into := array[ecs.Entity](&a, "entities", entities, count), array[geom.Pose](&a, "poses", poses, count)
	return a.call(handle, func(w *world) error { return w.Poses(of, float64(alpha), into) })
}

func read[T, U any](handle C.jostle_world, expression *C.const_char, entities *C.const_entity, count C.size_t, values *U,
	fill func(*world, string, []ecs.Entity, []T) error,
) C.jostle_status {
	var a args
	text, of, into := a.text("expression", expression), array[ecs.Entity](&a, "entities", entities, count), array[T](&a, "values", values, count)
	return a.call(handle, func(w *world) error { return fill(w, text, of, into) })
}

//export jostle_read_numbers
func jostle_read_numbers(handle C.jostle_world, expression *C.const_char, entities *C.const_entity, count C.size_t, values *C.double) C.jostle_status {
	return read(handle, expression, entities, count, values, (*world).Numbers)
}

//export jostle_read_vectors
func jostle_read_vectors(handle C.jostle_world, expression *C.const_char, entities *C.const_entity, count C.size_t, values *C.jostle_vec3) C.jostle_status {
	return read(handle, expression, entities, count, values, (*world).Vectors)
}

//export jostle_read_entities
func jostle_read_entities(handle C.jostle_world, expression *C.const_char, entities *C.const_entity, count C.size_t, values *C.jostle_entity) C.jostle_status {
	return read(handle, expression, entities, count, values, (*world).Targets)
}

//export jostle_vertices
func jostle_vertices(handle C.jostle_world, entity C.jostle_entity, vertices *C.jostle_vec3, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[geom.Vec3](&a, "vertices", vertices, capacity, count)
	return a.call(handle, func(w *world) error {
		mesh, err := w.Mesh(ecs.Entity(entity))
		return out.give(mesh.Vertices, err)
	})
}

//export jostle_triangles
func jostle_triangles(handle C.jostle_world, entity C.jostle_entity, triangles *C.jostle_triangle, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[[3]int32](&a, "triangles", triangles, capacity, count)
	return a.call(handle, func(w *world) error {
		mesh, err := w.Mesh(ecs.Entity(entity))
		return out.give(mesh.Triangles, err)
	})
}

//export jostle_bones
func jostle_bones(handle C.jostle_world, agent C.jostle_entity, bones *C.jostle_pose, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[geom.Pose](&a, "bones", bones, capacity, count)
	return a.call(handle, func(w *world) error { return out.give(w.Bones(ecs.Entity(agent))) })
}

//export jostle_bone_names
func jostle_bone_names(handle C.jostle_world, agent C.jostle_entity, names **C.const_char, capacity C.size_t, count *C.size_t) C.jostle_status {
	var a args
	out := listOf[*C.char](&a, "names", names, capacity, count)
	return a.call(handle, func(w *world) error {
		all, err := w.BoneNames(ecs.Entity(agent))
		return convert(out, all, err, w.text)
	})
}
