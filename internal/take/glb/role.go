package glb

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/jostle/jostle/internal/take"
)

// role is an actor through time.
type role struct {
	take.Key
	presence
	state   diary // of places in Writer.states
	colours [take.Slots]track
	first   [take.Slots]color.RGBA

	stages []*stage // the latest last
	rig    *rig     // of an agent, which has no stages
	bones  []motion
}

// stage is an actor while it has one form. If it has several, each is a child node that shows in its turn.
type stage struct {
	presence
	*geometry
	tick  int64
	shape diary
}

// nearness returns how far a thing of some size may be from where it should.
func nearness(size float64) float64 { return min(max(size, 1e-3), 0.25) * 0.002 }

func (w *Writer) follow(s *take.Shot, a *take.Actor) {
	r := w.roles[a.Key]
	if r == nil {
		r = &role{Key: a.Key, first: a.Colours}
		w.roles[a.Key], w.cast, w.nodes = r, append(w.cast, r), w.nodes+1
		if a.Figure != nil {
			r.rig, r.bones = w.rigOf(a), make([]motion, len(a.Figure.Bones))
			w.nodes += 1 + len(r.bones)
		}
	}
	size := a.Scale
	if a.Figure != nil {
		w.pose(r, a, s.Bones(a))
	} else {
		size *= a.Form.Radius
		w.stage(r, s, a)
	}
	w.enter(&r.presence, float32(a.Scale))
	r.move(w.spool, w.time, a.Pose, nearness(size), min(nearness(size)/size/2, boneTurn))
	for slot, colour := range a.Colours {
		r.colours[slot].add(w.spool, colourGrain, w.time, light(colour))
	}
	if state := s.State(a); state != "" {
		r.state.add(w.spool, w.time, w.states.Number(state), false)
	}
}

func (w *Writer) stage(r *role, s *take.Shot, a *take.Actor) {
	g := w.geometryOf(a)
	at := slices.IndexFunc(r.stages, func(st *stage) bool { return st.geometry == g })
	if at < 0 {
		at, r.stages = len(r.stages), append(r.stages, &stage{geometry: g, tick: s.Tick})
		w.nodes += min(at, 1)
	}
	w.enter(&r.stages[at].presence, 1)
	r.stages[at].shape.add(w.spool, w.time, a.Shape.Number, true)
}

// addRole adds an actor's nodes, and returns the one that holds the others.
func (w *Writer) addRole(r *role) int {
	n, changing := node{Name: r.Name(), Extras: w.extras(r)}, map[int]int{}
	if r.rig != nil {
		n.Children = w.addSkeleton(r, w.meshOf(r, &r.rig.geometry, changing))
		return w.addPresent(n, &r.presence)
	}
	if len(r.stages) == 1 {
		return w.addStage(n, &r.presence, r.stages[0], w.meshOf(r, r.stages[0].geometry, changing))
	}
	for _, st := range r.stages {
		child := node{Name: r.Name() + ".from_" + strconv.FormatInt(st.tick, 10)}
		n.Children = append(n.Children, w.addStage(child, &st.presence, st, w.meshOf(r, st.geometry, changing)))
	}
	return w.addPresent(n, &r.presence)
}

func (w *Writer) addStage(n node, p *presence, st *stage, mesh *int) int {
	if n.Mesh = mesh; st.shape.first > 0 {
		n.Weights = make([]float32, len(st.targets))
		n.Weights[st.shape.first-1] = 1
	}
	number := w.addPresent(n, p)
	if st.shape.changes != nil {
		w.morph(number, len(st.targets), st.shape.entries())
	}
	return number
}

// meshOf returns a geometry in an actor's colours. It keeps, by slot, the materials that are that actor's alone.
func (w *Writer) meshOf(r *role, g *geometry, changing map[int]int) *int {
	materials := make([]int, len(g.patches))
	for i, p := range g.patches {
		f := p.finish
		if r.rig != nil {
			f.colour = r.rig.parts[i].Shade(r.ID, r.first[take.Outer])
		} else if p.slot != take.Fixed {
			f.colour = r.first[p.slot]
		}
		if p.slot == take.Fixed || r.colours[p.slot].curve == nil {
			materials[i] = w.material(f)
			continue
		}
		if _, known := changing[p.slot]; !known {
			changing[p.slot] = w.changingMaterial(r.Name()+[take.Slots]string{take.Inner: ".inner"}[p.slot], f, &r.colours[p.slot])
		}
		materials[i] = changing[p.slot]
	}
	return w.mesh(g, materials)
}

// extras returns an entity's id and its states, which importers show as properties.
func (w *Writer) extras(r *role) object {
	if r.Kind != take.Agent && r.Kind != take.Piece {
		return nil
	}
	extras := object{"id": r.ID}
	if r.state.begun {
		var names []string
		var times []float32
		for _, e := range r.state.entries() {
			names, times = append(names, w.states.List[e.Value]), append(times, e.Time)
		}
		extras["states"], extras["state_times"] = names, times
	}
	return extras
}
