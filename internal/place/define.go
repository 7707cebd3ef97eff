package place

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/points"
	"github.com/jostle/jostle/internal/scene"
)

// Definition is the keys of a place.
type Definition struct {
	doc.Origin
	Points  *doc.Node `key:"points,required" is:"points" help:"Its slots, each for one agent: a list of points, or a CSV file."`
	Queue   *doc.Node `key:"queue" is:"shape" otherwise:"they wait where they claimed" help:"A polyline along which the rest wait, from its head. A longer queue runs straight on until it meets a wall, and gathers there."`
	Spacing float64   `key:"spacing" above:"0" max:"1000" unit:"m" otherwise:"three radii" help:"Between those in the queue."`
}

const (
	maxSlots = 1_000_000
	// A point that a disc of this radius cannot stand on is moved, by up to snap metres.
	slender, snap = 0.05, 1
)

// Add adds a place. One that is wrong is reported, and a stand-in keeps its uses from being errors too.
func (ps *Places) Add(name string, def Definition, shapes *scene.Shapes) {
	w := ps.world
	spots := ps.readPoints(def.Points, shapes.Files)
	if len(spots) == 0 {
		spots = []geom.Vec3{{}}
	}
	p := &Place{
		name: name, number: uint32(len(ps.all) + 1), spacing: def.Spacing,
		slots: newSlots(spots, ecs.NewArray[seat](w.World, "slots of "+name, len(spots))),
		queue: ecs.NewList[ecs.Entity](w.World, "queue of "+name), tally: ecs.NewResource[tally](w.World, "place "+name),
	}
	if def.Queue != nil {
		p.line = ps.readLine(def.Queue, shapes)
	} else if n := def.Node.Get("spacing"); n != nil {
		shapes.Files.Report.Errorf(n.KeyPos, "spacing is for a place that has a queue")
	}
	ps.all, w.Places[name] = append(ps.all, p), ps.meaning(p)
}

func (ps *Places) readPoints(n *doc.Node, files *scene.Files) (spots []geom.Vec3) {
	report := files.Report
	switch {
	case n == nil: // that has been reported
	case n.Kind == doc.Scalar:
		name, data, ok := files.Named(n)
		if !ok {
			return nil
		}
		table, err := points.Read(name, data, maxSlots)
		if err != nil {
			report.Add(n.Pos, err)
			return nil
		}
		for row, p := range table.Positions {
			spots = append(spots, ps.footing(p, diag.Pos{File: name, Line: int(table.Lines[row])}, report))
		}
	case n.Kind != doc.List || len(n.Items) == 0 || n.Items[0].Kind == doc.Scalar:
		report.Errorf(n.Pos, "points must be a list of points, as in [[0, 0, 0]], or a CSV file")
	default:
		for _, item := range n.Items {
			if p, ok := doc.Decode[geom.Vec3](report, item); ok {
				spots = append(spots, ps.footing(p, item.Pos, report))
			}
		}
	}
	return spots
}

func (ps *Places) readLine(n *doc.Node, shapes *scene.Shapes) line {
	w, report, s := ps.world, shapes.Files.Report, shapes.Find(n)
	if s == nil || w.Ground == nil {
		return nil
	}
	var bends []geom.Vec3
	for _, vertex := range slices.Concat(s.Mesh.Lines...) {
		bends = append(bends, ps.footing(s.Mesh.Vertices[vertex], n.Pos, report))
	}
	if len(bends) > 0 && s.Keys == nil {
		if l := newLine(bends, w.Ground, w.Off); l != nil {
			return l
		}
	}
	report.Errorf(n.Pos, "a queue needs a polyline that goes somewhere and has no keys, such as {line: [[-1, 0, 0], [-9, 0, 0]]}")
	return nil
}

// footing returns the ground at or near a point, and reports it if there is none. A door that may open does not count.
func (ps *Places) footing(p geom.Vec3, at diag.Pos, report *diag.Report) geom.Vec3 {
	g := ps.world.Ground
	if g == nil {
		return p // for an error of the terrain
	}
	open := slices.Repeat([]bool{true}, len(ps.world.Off))
	foot, ok := g.Drop(p)
	if !ok {
		foot = p
	}
	if near := g.Eject(foot, slender, open); g.Free(near, slender, open) && near.Sub(p).Flat().Len() <= snap {
		return near
	}
	report.Errorf(at, "there is no walkable ground at [%g, %g, %g], or within %d m of it", p.X, p.Y, p.Z, snap)
	return p
}
