"""Imports a .glb, and writes where Blender has things in each frame: blender -b -P THIS -- IN.glb OUT.json FRAMES"""

import json
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # which the importer of Blender 3.4 still uses

source, target, frames = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=source)


def y_up(p):
    return {"X": p.x, "Y": p.z, "Z": -p.y}


def sole(rig, name):
    """The point that is under an ankle at rest, and as low as the shoes."""
    bone = rig.pose.bones[name]
    lowest = min(v.co.z for v in bpy.data.objects[rig.name + ".skin"].data.vertices)
    under = Vector((*bone.bone.head_local.xy, lowest))
    return rig.matrix_world @ bone.matrix @ bone.bone.matrix_local.inverted() @ under


def centre_of_mass(solid):
    origin, volume, moment = solid.matrix_world.translation, 0, Vector()
    for face in solid.data.polygons:
        a, b, c = (solid.matrix_world @ solid.data.vertices[v].co - origin for v in face.vertices)
        share = a.dot(b.cross(c))
        volume, moment = volume + share, moment + share * (a + b + c) / 4
    return origin + moment / volume


def probe():
    graph, seen = bpy.context.evaluated_depsgraph_get(), {}
    for thing in (o.evaluated_get(graph) for o in bpy.data.objects):
        if thing.matrix_world.determinant() == 0:
            continue
        if thing.type == "ARMATURE":
            seen[thing.name] = [thing.matrix_world.translation, sole(thing, "left_foot"), sole(thing, "right_foot")]
        elif thing.name.startswith("slab."):
            seen[thing.name] = [centre_of_mass(thing)]
        elif thing.name.startswith("sheet."):
            seen.setdefault("sheet", []).extend(thing.matrix_world @ v.co for v in thing.data.vertices)
    return {name: [y_up(p) for p in points] for name, points in seen.items()}


probes = []
for frame in range(int(frames)):
    bpy.context.scene.frame_set(frame)
    probes.append(probe())
with open(target, "w") as file:
    json.dump(probes, file)
