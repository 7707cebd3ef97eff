// Package glb writes a take as a binary glTF 2.0 file with one animation.
//
// An actor is a node. An agent has a skeleton of its own, and shares its figure's
// vertices. What deforms has a morph target for each of its shapes.
package glb

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/spool"
	"github.com/jostle/jostle/internal/take"
)

// Limit leaves room for one more shot under the 4 GiB that a file's header can count. The JSON of
// more nodes would be past the 512 MiB that a browser can hold as text.
var Limit = take.Load{Bytes: 4e9, Nodes: 1e6}

// nodeBytes is about what a node takes in the JSON, with its channels.
const nodeBytes = 450

// Writer is a [take.Writer].
type Writer struct {
	document
	tickRate     float64
	firstTick    int64
	origin       geom.Vec3
	shots        int
	time, before float32 // of this shot and the last

	roles           map[take.Key]*role
	cast            []*role // in order of first appearance
	present, lately []*presence
	nodes           int
	states          take.Names

	forms     map[int]*geometry // by number
	rigs      map[*figure.Figure]*rig
	materials map[finish]int
	textures  map[*figure.Texture]int
	pointers  bool // some colour changes
}

// New returns a writer of a world that has so many ticks a second.
func New(s *spool.Spool, tickRate float64) *Writer {
	return &Writer{
		document: document{spool: s, lists: map[string]*list{}}, tickRate: tickRate, roles: map[take.Key]*role{},
		forms: map[int]*geometry{}, rigs: map[*figure.Figure]*rig{}, materials: map[finish]int{}, textures: map[*figure.Texture]int{},
	}
}

// Cost returns an actor's.
func Cost(_ *take.Shot, a *take.Actor) take.Cost {
	const poseBytes, turnBytes = 16 + 20, 12
	c := take.Cost{Own: take.Load{Bytes: 2 * nodeBytes, Nodes: 1}}
	if f := a.Figure; f != nil {
		for _, p := range f.Parts {
			c.Form += float64(68*len(p.Vertices) + 12*len(p.Triangles))
		}
		bones := float64(len(f.Bones))
		c.Own, c.Sample = c.Own.Plus(take.Load{Bytes: (bones + 1) * nodeBytes, Nodes: bones + 1}), poseBytes+bones*turnBytes
		return c
	}
	vertices := len(a.Shape.Vertices)
	switch c.Form = float64(24*vertices + 12*a.Form.Triangles()); a.Kind {
	case take.Pliant:
		c.Sample = float64(24*vertices + 12*len(a.Shape.Tints) + nodeBytes)
	case take.Piece, take.Pellet:
		c.Sample = poseBytes
	}
	return c
}

// Add adds a shot. The first is at time 0.
func (w *Writer) Add(s *take.Shot) {
	if w.shots++; w.shots == 1 {
		w.firstTick = s.Tick
	}
	seconds := float64(s.Tick-w.firstTick) / w.tickRate
	w.origin, w.before, w.time = s.Origin, w.time, float32(seconds)
	if float64(w.time) > seconds { // or a step would come a frame late
		w.time = math.Nextafter32(w.time, 0)
	}
	for i := range s.Actors {
		w.follow(s, &s.Actors[i])
	}
	w.dismiss()
}

// Load implements [take.Writer].
func (w *Writer) Load() take.Load {
	return take.Load{Bytes: float64(w.spool.Len()) + float64(w.nodes+len(w.cast))*nodeBytes, Nodes: float64(w.nodes)}
}

// Finish implements [take.Writer].
func (w *Writer) Finish() (*spool.Script, error) {
	var groups take.Names
	var members [][]int
	root := node{Name: "world"}
	for _, r := range w.cast {
		group, number := r.Group, w.addRole(r)
		if r.Kind == take.Pliant {
			root.Children = append(root.Children, number)
			continue
		} else if r.Kind == take.Scenery {
			group = "scenery"
		}
		at := groups.Number(group)
		if at == len(members) {
			members = append(members, nil)
		}
		members[at] = append(members[at], number)
	}
	for i, name := range groups.List {
		root.Children = append(root.Children, w.add("nodes", node{Name: name, Children: members[i]}))
	}
	head := object{
		"asset": object{"version": "2.0", "generator": "Jostle"}, "scene": 0,
		"scenes": []object{{"name": "Jostle", "nodes": []int{w.addRoot(root)}, "extras": object{"tick_rate": w.tickRate, "first_tick": w.firstTick}}},
	}
	if w.pointers {
		head["extensionsUsed"] = []string{pointerExtension}
	}
	return w.finish(head, "simulation")
}

// addRoot adds the node that holds all. It is keyed where it stands, so that the animation lasts as long as the run.
func (w *Writer) addRoot(root node) int {
	at, times := vector(w.origin), []float32{0}
	if w.time > 0 {
		times = append(times, w.time)
	}
	root.Translation = at[:3]
	number, places := w.add("nodes", root), [][3]float32{take.Narrow(w.origin), take.Narrow(w.origin)}[:len(times)]
	w.channel(timesAt(w.put(plainLayout, times), len(times), 0, w.time),
		accessor{place: w.put(plainLayout, places), ComponentType: float32s, Type: "VEC3", Count: len(times)}, property(number, "translation"), linear)
	return number
}
