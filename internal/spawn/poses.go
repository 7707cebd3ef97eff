package spawn

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Poses returns the places and turns that a definition gives, for what has to be laid out
// as the scene loads. It refuses one that leaves anything until later, or has more than so many.
func (p *Population) Poses(def Definition, g *state.Group, table *Table, scope state.Scope, most int) (poses []geom.Pose) {
	report := scope.Report
	refuse := func(n *doc.Node) {
		report.Errorf(n.Pos, "%s is laid out as the scene loads, so its spawn takes only at, points or a formation, and rotate, all of plain numbers", g.Name)
	}
	if def.Points == nil && def.Formation == nil && def.At != nil {
		def.Formation = &[2]int{1, 1}
	}
	if def.Points == nil && def.Formation == nil {
		refuse(def.Node)
		return nil
	}
	for _, key := range [...]string{"count", "rate"} {
		if n := def.Node.Get(key); n != nil {
			refuse(n)
		}
	}
	for _, n := range [...]*doc.Node{def.At, def.Rotate} {
		if n != nil && !scope.Compile(n, formula.Any).Constant {
			refuse(n)
		}
	}
	r := p.Compile(def, g, table, scope)
	switch {
	case report.Failed():
	case def.Points != nil && (r.table == nil || len(r.given) > 0):
		refuse(def.Points)
	case r.places < 1 || r.places > most:
		report.Errorf(def.Node.Pos, "there can be from 1 to %d of %s, not %d", most, g.Name, r.places)
	default:
		return r.poses(scope)
	}
	return nil
}

func (r *Recipe) poses(scope state.Scope) (poses []geom.Pose) {
	ctx, o := scope.World.Context(0), order{}
	if r.at != nil {
		o.At = r.at[0](ctx)
	}
	for i := range r.places {
		at, pos := r.spot(&o, i)
		if !(geom.Box{}).Grow(state.MaxDistance).Contains(at) {
			scope.Report.Errorf(pos, tooFar)
			return nil
		}
		poses = append(poses, geom.Pose{At: at, Turn: r.facing(ctx)})
	}
	return poses
}
