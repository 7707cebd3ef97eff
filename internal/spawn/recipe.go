package spawn

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/points"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

// Definition is where and how many to spawn.
type Definition struct {
	doc.Origin
	Count     *doc.Node `key:"count" is:"expression" otherwise:"one for each given place; with a rate, no end; or else 1" help:"How many. More than the given places goes round them again."`
	Share     *float64  `key:"share" min:"0" max:"1" help:"For walkers, in place of count: this share of the surface's faces."`
	In        *doc.Node `key:"in" is:"expression" otherwise:"all the terrain, or all the group's surface" help:"A shape to scatter them in."`
	Points    *doc.Node `key:"points" is:"points" unit:"m" help:"A list of points, or a CSV file whose further columns become variables."`
	Formation *[2]int   `key:"formation" min:"0" max:"10000000" help:"Ranks of [columns, rows], along x and z."`
	Spacing   float64   `key:"spacing" default:"1" above:"0" max:"1000000" unit:"m" help:"Between the ranks."`
	At        *doc.Node `key:"at" is:"expression" unit:"m" help:"The middle of the ranks, or a point to scatter them round."`
	Rate      *float64  `key:"rate,live" min:"0" max:"10000000" unit:"1/s" otherwise:"all at once" help:"How many to spawn in each second. Only a group's own can be configured, and only if it is written."`
	Rotate    *doc.Node `key:"rotate" is:"expression" unit:"degrees" otherwise:"at random if scattered, or else 0" help:"Turns each from facing +Z: about Y, or [x, y, z]. Agents stay upright."`
}

// Recipe is a compiled Definition.
type Recipe struct {
	Rate *float64 // a resource, or nil

	firstRate  float64
	population *Population
	number     uint32
	group      *state.Group
	pos        diag.Pos
	once       bool // it is a group's own, so is ordered only at the start

	count   func(*formula.Context) float64 // or nil
	in      func(*formula.Context) uint64  // or nil
	at      []func(*formula.Context) geom.Vec3
	facing  func(*formula.Context) geom.Quat
	ranks   [2]int
	spacing float64
	table   *Table
	given   []*trait.Trait  // by the table's variable
	values  []formula.Value // of those, if it has no table
	places  int             // how many given places it has, or -1 to scatter
	areas   map[*state.Shape]*ground.Area
}

// Compile returns the recipe of a definition. Its count and places are read for
// whoever orders it, in the scope. The table is that of its points, or nil.
func (p *Population) Compile(def Definition, g *state.Group, table *Table, scope state.Scope) *Recipe {
	r := p.newRecipe(g, def.Node.Pos)
	r.spacing = def.Spacing
	checkKeys(def, scope.Report)
	kind := &p.Kinds[g.Number]
	if kind.Closed {
		scope.Report.Errorf(r.pos, closed, g.Name)
	}
	if kind.Assembly != nil && def.At != nil && def.Count == nil && def.Rate == nil && def.Formation == nil {
		def.Formation = &[2]int{1, 1} // one alone goes just there, though its bounding sphere may not be clear
	}
	if def.Rate != nil {
		r.Rate = ecs.NewResource[float64](p.world.World, fmt.Sprint("spawn rate ", r.number))
		*r.Rate, r.firstRate = *def.Rate, *def.Rate
	}
	if def.Count != nil {
		e := scope.Compile(def.Count, formula.Number)
		r.count = e.Number
		if e.Constant && !isCount(e.Number(nil)) {
			scope.Report.Errorf(def.Count.Pos, "count must be a whole number from 0 to the limit of %d, not %s",
				state.MaxEntities, def.Count.Shown())
		}
	}
	if def.Share != nil {
		r.useShare(def, scope.Report)
	}
	if def.In != nil {
		r.in = scope.Compile(def.In, formula.Shape).Ref
	}
	if def.At != nil {
		r.at = append(r.at, scope.Compile(def.At, formula.Vector).Vector)
	}
	switch {
	case table != nil:
		r.useTable(table)
	case def.Points != nil && def.Points.Kind == doc.List:
		r.usePoints(def.Points, scope)
	case def.Formation != nil:
		r.ranks, r.places = *def.Formation, def.Formation[0]*def.Formation[1]
		if r.places > state.MaxEntities {
			scope.Report.Errorf(def.Origin.At("formation").Pos, "a formation of %d is over the limit of %d", r.places, state.MaxEntities)
		}
	}
	scope.Groups, scope.Triggers, scope.Event = []*state.Group{g}, nil, nil
	r.facing = r.compileFacing(def.Rotate, scope)
	return r
}

// AtPoints returns the recipe of a member at each of some points, unturned.
func (p *Population) AtPoints(g *state.Group, at []geom.Vec3) *Recipe {
	r := p.newRecipe(g, g.Pos)
	r.facing = func(*formula.Context) geom.Quat { return geom.Quat{W: 1} }
	r.useTable(&Table{Table: &points.Table{Positions: at, Lines: make([]int32, len(at))}, File: g.Pos.File})
	return r
}

func (p *Population) newRecipe(g *state.Group, pos diag.Pos) *Recipe {
	r := &Recipe{population: p, number: uint32(len(p.recipes)), group: g, pos: pos, places: -1, areas: map[*state.Shape]*ground.Area{}}
	p.recipes = append(p.recipes, r)
	return r
}

func isCount(x float64) bool { return x >= 0 && x <= state.MaxEntities && x == math.Floor(x) }

var rivalKeys = [][2]string{
	{"in", "points"}, {"in", "formation"}, {"points", "formation"}, {"in", "at"}, {"points", "at"}, {"count", "share"},
}

func checkKeys(def Definition, report *diag.Report) {
	for _, pair := range rivalKeys {
		if a, b := def.Node.Get(pair[0]), def.Node.Get(pair[1]); a != nil && b != nil {
			report.Errorf(b.KeyPos, "%s and %s do not go together; give one", a.Key, b.Key)
		}
	}
	if n := def.Node.Get("spacing"); n != nil && def.Node.Get("formation") == nil {
		report.Errorf(n.KeyPos, "spacing is for a formation")
	}
	if n := def.Points; n != nil && n.Kind != doc.List && n.Kind != doc.Scalar {
		report.Errorf(n.Pos, "points must be a list of points or a CSV file, not %s", n.Shown())
	}
}

func (r *Recipe) useShare(def Definition, report *diag.Report) {
	kind := r.population.Kinds[r.group.Number]
	if !kind.Seated {
		report.Errorf(def.Origin.At("share").KeyPos, "share is for walkers; give %s a count", r.group.Name)
	}
	r.count = func(*formula.Context) float64 { return math.Round(*def.Share * float64(kind.Habitat.Seats())) }
}

// usePoints takes a list of points. If any is an expression, each is ordered by itself.
func (r *Recipe) usePoints(list *doc.Node, scope state.Scope) {
	table, constant := &Table{Table: new(points.Table), File: list.Pos.File}, true
	for _, n := range list.Items {
		if _, lone := n.Number(); lone {
			scope.Report.Errorf(list.Pos, "points is a list of points, as in [[0, 0, 0]]")
			return
		}
		e := scope.Compile(n, formula.Vector)
		r.at, constant = append(r.at, e.Vector), constant && e.Constant
		if constant {
			table.Positions, table.Lines = append(table.Positions, e.Vector(nil)), append(table.Lines, int32(n.Pos.Line))
		}
	}
	r.places, r.ranks = 1, [2]int{1, 1}
	if constant {
		r.at = nil
		r.useTable(table)
	}
}

func (r *Recipe) useTable(t *Table) {
	r.table, r.places = t, len(t.Positions)
	for _, v := range t.Variables {
		r.given = append(r.given, r.population.Kinds[r.group.Number].Traits.Variable(v.Name))
	}
}

func (r *Recipe) compileFacing(rotate *doc.Node, scope state.Scope) func(*formula.Context) geom.Quat {
	w, up, purpose := scope.World, geom.Vec3{Y: 1}, random.Named("facing")
	tumbles := r.population.Kinds[r.group.Number].Tumbles
	if rotate == nil && (r.places >= 0 || tumbles) {
		return func(*formula.Context) geom.Quat { return geom.Quat{W: 1} }
	}
	if rotate == nil {
		return func(ctx *formula.Context) geom.Quat {
			return geom.AxisAngle(up, w.Key(ctx).For(purpose).Between(-math.Pi, math.Pi))
		}
	}
	e := scope.Compile(rotate, formula.Any)
	if e.Type != formula.Vector {
		degrees := scope.Compile(rotate, formula.Number).Number
		e.Vector = func(ctx *formula.Context) geom.Vec3 { return geom.Vec3{Y: degrees(ctx)} }
	}
	return func(ctx *formula.Context) geom.Quat {
		angles := e.Vector(ctx)
		if !angles.Finite() {
			ctx.Fault(ctx, rotate.Pos, "rotate is infinite")
			return geom.Quat{W: 1}
		}
		turn := geom.Euler(angles.Scale(geom.Degree))
		if tumbles {
			return turn
		}
		// The rest stay upright, so only the way that they end up facing counts.
		forward := turn.Forward()
		return geom.AxisAngle(up, geom.Atan2(forward.X, forward.Z))
	}
}
