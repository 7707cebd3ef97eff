package host

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/worlds"
)

// Mesh is triangles, counter-clockwise from the front.
type Mesh struct {
	Vertices  []geom.Vec3
	Triangles [][3]int32
}

// add appends a mesh whose faces may be concave.
func (m *Mesh) add(mesh *geom.Mesh, place func(geom.Vec3) geom.Vec3) {
	first := int32(len(m.Vertices))
	for _, v := range mesh.Vertices {
		m.Vertices = append(m.Vertices, place(v))
	}
	for _, t := range shape.Triangles(mesh) {
		m.Triangles = append(m.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
}

// fan makes it a mesh that deforms, so that its triangles do not depend on where its vertices are.
func (m *Mesh) fan(mesh *geom.Mesh) {
	m.Vertices = append(m.Vertices, mesh.Vertices...)
	for _, face := range mesh.Faces {
		for i := 2; i < len(face); i++ {
			m.Triangles = append(m.Triangles, [3]int32{face[0], face[i-1], face[i]})
		}
	}
}

// forms is the scratch for meshes and bones.
type forms struct {
	mesh   Mesh
	skin   worlds.Skin
	drapes map[int32]*worlds.Drape // by group
	poser  worlds.Poser
	bones  []geom.Pose
}

// seen returns an entity as the present frame has it.
func (w *World) seen(e ecs.Entity) (*worlds.Entity, error) {
	if err := w.check(false, e); err != nil {
		return nil, err
	}
	store, handles := w.Entities()
	all := w.Frame().Entities
	i, _ := slices.BinarySearchFunc(all, handles.Identity.Get(store, e).ID, func(e worlds.Entity, id uint64) int { return cmp.Compare(e.ID, id) })
	return &all[i], nil
}

// Mesh returns that of a body, in its own frame and at its present size. In the world's, it returns that of
// sand, of the soft thing that a particle is in, or for entity 0 of all the scenery.
func (w *World) Mesh(e ecs.Entity) (Mesh, error) {
	m := &w.mesh
	m.Vertices, m.Triangles = m.Vertices[:0], m.Triangles[:0]
	if e == 0 {
		w.addScenery()
		return *m, nil
	}
	seen, err := w.seen(e)
	switch {
	case err != nil:
		return Mesh{}, err
	case seen.Model != nil:
		m.add(seen.Model.Mesh, func(v geom.Vec3) geom.Vec3 { return v.Sub(seen.Model.Centre).Scale(seen.Scale()) })
	case seen.Look == worlds.LookParticle:
		m.fan(w.drape(seen.Group))
	case seen.Look == worlds.LookSand:
		w.Frame().Skin(seen, &w.skin)
		m.fan(&w.skin.Mesh)
	default:
		return Mesh{}, fmt.Errorf("%v, of %s, has no mesh: bodies, fragments, particles and sand do", e, w.GroupOf(e))
	}
	return *m, nil
}

func (w *World) addScenery() {
	for _, s := range w.Frame().Scenery {
		place := same[geom.Vec3]
		if s.Keyed {
			place = func(v geom.Vec3) geom.Vec3 { return s.Pose.Apply(v.Scale(s.Scale)) }
		}
		w.mesh.add(s.Mesh, place)
	}
}

func (w *World) drape(group int32) *geom.Mesh {
	if w.drapes[group] == nil {
		w.drapes[group] = new(worlds.Drape)
	}
	frame := w.Frame()
	frame.Drape(frame.Softs[slices.IndexFunc(frame.Softs, func(s worlds.Soft) bool { return s.Group == group })], w.drapes[group])
	return &w.drapes[group].Mesh
}

func (w *World) agent(e ecs.Entity) (*worlds.Entity, error) {
	seen, err := w.seen(e)
	if err == nil && seen.Character == nil {
		err = fmt.Errorf("%v, of %s, has no bones: agents do", e, w.GroupOf(e))
	}
	return seen, err
}

// Bones returns the pose of each of an agent's bones, in the frame of its own pose.
func (w *World) Bones(e ecs.Entity) ([]geom.Pose, error) {
	agent, err := w.agent(e)
	if err != nil {
		return nil, err
	}
	w.bones = w.bones[:0]
	for _, bone := range w.Frame().Pose(agent, &w.poser) {
		w.bones = append(w.bones, geom.Pose{At: bone.At.Scale(float64(agent.Stride.Scale)), Turn: bone.Turn})
	}
	return w.bones, nil
}

// BoneNames returns them in the order of Bones.
func (w *World) BoneNames(e ecs.Entity) (names []string, err error) {
	agent, err := w.agent(e)
	if err != nil {
		return nil, err
	}
	for _, bone := range agent.Character.Figure.Bones {
		names = append(names, bone.Name)
	}
	return names, nil
}
