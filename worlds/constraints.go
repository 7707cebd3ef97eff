package worlds

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/constrain"
)

// constraintFile is the keys of a group of constraints.
type constraintFile struct {
	Type         string      `key:"type,required" help:"pin, attach, stitch or weld."`
	Of           *doc.Node   `key:"of,required" is:"name" help:"The soft thing whose points it ties."`
	To           *doc.Node   `key:"to" is:"shape" help:"Of an attach: a shape, or a group of bodies or agents. Of a stitch or weld: a soft thing."`
	Where        *doc.Node   `key:"where" is:"expression" otherwise:"all" help:"Chooses the points, by where they are when it is made. To choose none is an error, except with create or a plain false."`
	MaxDistance  *doc.Node   `key:"max_distance" is:"expression" unit:"m" otherwise:"any" help:"Points that are further than this from the target are left free. A pin has none."`
	Create       *createFile `key:"create" help:"Keeps making them over a time, one to a point."`
	Keys         keys.Track  `key:"keys" help:"Move a pin's points, about the middle of them."`
	Orientation  bool        `key:"orientation" help:"A pin also clamps the direction and twist of hair, or of a string that bends."`
	NearestPoint bool        `key:"nearest_point" help:"A stitch goes to the nearest particle, and not to a place between particles."`
	Slide        *slideFile  `key:"slide" help:"Lets the anchor of an attach or stitch move over its target."`
	groupKeys
	lawSettings
}

type createFile struct {
	From  doc.Seconds  `key:"from" otherwise:"0" help:"When it begins."`
	Until *doc.Seconds `key:"until" otherwise:"never" help:"When it ends."`
}

type slideFile struct {
	Follow *doc.Node `key:"follow,live" default:"1" is:"expression" help:"The share of its point's movement that the anchor keeps up with. It is read at the anchor."`
	Method string    `key:"method" default:"closest" help:"closest may leap a gap; traverse moves only across what is connected."`
}

// constraint is one entry of a scene's constraints.
type constraint struct {
	*group
	constraintFile
	of     *soft
	bond   *constrain.Bond // nil after an error
	follow *trait.Field    // nil if it cannot slide
}

// springDamping is that of a springy constraint which is given none, as a share of critical. Without it, what hangs there bobs on and on.
const springDamping = 0.1

var bondTypes = []string{constrain.Pin: "pin", constrain.Attach: "attach", constrain.Stitch: "stitch", constrain.Weld: "weld"}

func (b *builder) declareConstraints() {
	for _, entry := range b.file.Constraints {
		one, def := &constraint{constraintFile: entry.Value}, entry.Node
		chosen := b.choose(def.Get("type"), one.Type, bondTypes...)
		is := func(types ...constrain.Type) bool {
			return chosen < 0 || slices.Contains(types, constrain.Type(chosen))
		}
		b.onlyFor(def, "keys", is(constrain.Pin), "a pin")
		b.onlyFor(def, "orientation", is(constrain.Pin), "a pin")
		b.onlyFor(def, "nearest_point", is(constrain.Stitch), "a stitch")
		b.onlyFor(def, "slide", is(constrain.Attach, constrain.Stitch) && !one.NearestPoint, "an attach, or a stitch without nearest_point")
		b.onlyFor(def, "to", is(constrain.Attach, constrain.Stitch, constrain.Weld), "an attach, stitch or weld; a pin holds a point where it is")
		b.onlyFor(def, "max_distance", is(constrain.Attach, constrain.Stitch, constrain.Weld), "an attach, stitch or weld")
		if one.Stiffness != nil && one.Slide == nil { // on a sliding anchor it would be a drag
			assume(def, "damping", springDamping)
		}
		one.group = b.declareLaw(def, "constraints", one.groupKeys, lawScope{
			long: is(constrain.Attach, constrain.Stitch), attached: is(constrain.Attach), point: true,
		})
		one.Uncertain = true
		b.constraints = append(b.constraints, one)
		if one.of = b.findSoft(one.Of); chosen < 0 || one.of == nil {
			continue
		}
		bond := &constrain.Bond{
			Group: one.Group, Type: constrain.Type(chosen), Of: one.of.thing, WherePos: one.At("where").Pos,
			Keys: one.Keys, Clamps: one.Orientation, NearestPoint: one.NearestPoint,
		}
		one.Keys.Check(b.report, false)
		b.onlyFor(def, "orientation", !one.Orientation || bond.Of.Framed(), "a pin of hair, or of a string that bends by angle")
		if b.findTarget(one, bond) {
			one.bond, one.Uncertain = bond, one.chart == nil && one.Behaviour != nil
			b.constrain.AddBond(bond)
			one.Realm = one.realm()
		}
	}
}

// realm says what its members tie. Those of groups that tie the same can join each other.
func (one *constraint) realm() string {
	realm := fmt.Sprintf("%s constraints of %s", one.Type, one.of.Name)
	switch {
	case one.To == nil:
	case one.To.Kind != doc.Scalar:
		realm += " to the shape that is written in " + one.Name
	case one.NearestPoint:
		realm += " to the points of " + one.To.Text
	default:
		realm += " to " + one.To.Text
	}
	return realm
}

// findSoft returns the soft thing that a node names. It is nil if there is none, or that has an error of its own.
func (b *builder) findSoft(n *doc.Node) *soft {
	if n == nil {
		return nil
	}
	var names []string
	for _, one := range b.softs {
		if names = append(names, one.Name); one.Name == n.Text && one.thing != nil {
			return one
		}
	}
	if !slices.Contains(names, n.Text) {
		b.report.Errorf(n.Pos, "%s must name one of the scene's soft things, not %s%s", n.Key, n.Shown(), b.report.Suggest(n.Text, names))
	}
	return nil
}

func (b *builder) findTarget(one *constraint, bond *constrain.Bond) bool {
	w := b.world
	switch {
	case bond.Type == constrain.Pin:
		return true
	case one.To == nil:
		b.report.Errorf(one.Node.Pos, `%s is of type %s, so it needs "to"`, one.Name, one.Type)
		return false
	case bond.Type != constrain.Attach:
		other := b.findSoft(one.To)
		if other != nil {
			bond.Other = other.thing
		}
		return other != nil
	}
	switch g := w.Group(one.To.Text); {
	case g == nil:
		bond.Shape = b.shapes.Find(one.To)
		return bond.Shape != nil
	case g.Has(w.Matter.ID()):
		b.report.Errorf(one.To.Pos, "%s is soft, so use a stitch or a weld", g.Name)
	case slices.ContainsFunc(b.bodies, func(to *body) bool { return to.Group == g && to.Keys.Scales() }):
		b.report.Errorf(one.To.Pos, "the keys of %s scale it, which an anchor on a body cannot follow; one on a shape with those keys can", g.Name)
	case g.Has(w.Agent.ID()) || g.Has(w.Bulk.ID()):
		bond.Carriers = g
	default:
		b.report.Errorf(one.To.Pos, "an attach is to a shape, bodies or agents, and %s are none of those", g.Name)
	}
	return bond.Carriers != nil
}

// compileConstraints gives the constraints their expressions, once all names are known.
func (b *builder) compileConstraints() {
	for _, one := range b.constraints {
		bond := one.bond
		if bond == nil {
			continue
		}
		if one.Where != nil {
			bond.Where, bond.Empty = one.of.scope.Compile(one.Where, formula.Bool).Bool, one.Where.Text == "false"
		}
		if one.MaxDistance != nil {
			within := one.of.scope.Compile(one.MaxDistance, formula.Number)
			if bond.Within = within.Number; within.Constant && within.Number(nil) < 0 {
				b.report.Errorf(one.MaxDistance.Pos, "max_distance cannot be negative")
			}
		}
		var follow *doc.Node
		if slide := one.Slide; slide != nil {
			bond.Traverse = b.choose(one.Node.Get("slide").Get("method"), slide.Method, "closest", "traverse") == 1
			follow = slide.Follow
		}
		if bond.Type == constrain.Attach || bond.Type == constrain.Stitch && !one.NearestPoint {
			one.follow = b.addField(trait.NewNumberField(one.scope, one.path("slide.follow"), follow))
		}
		if create := one.Create; create != nil {
			bond.Repeats, bond.From, bond.Until = true, b.world.Ticks(float64(create.From)), math.MaxInt64
			if create.Until != nil {
				bond.Until = b.world.Ticks(float64(*create.Until))
			}
			if bond.Until < bond.From {
				b.report.Errorf(one.At("create").Pos, "until is before from")
			}
		}
	}
}

// addSlides lets those slide that the scene or its timeline asks to.
func (b *builder) addSlides() {
	for _, one := range b.constraints {
		if f := one.follow; f != nil && (f.Begun() || f.Configured()) {
			one.bond.Follow = f.Number
		}
	}
}
