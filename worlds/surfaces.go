package worlds

import (
	"fmt"
	"path"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/surface"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/roll"
)

type surfaceKey struct {
	Surface *doc.Node `key:"surface,required" is:"shape" help:"The shape or sand that they live on."`
}

type walkerFile struct {
	surfaceKey
	spawnKey
	Look string `key:"look" default:"ghost" help:"ghost or pac."`
	groupKeys
	walkerSettings
}

type walkerSettings struct {
	trait.Walker
	steerKey
	colorKey
}

type ballFile struct {
	surfaceKey
	spawnKey
	Dent *dentFile `key:"dent" help:"Leave a lasting dent where two have touched."`
	groupKeys
	ballSettings
}

type dentFile struct {
	Radius *doc.Node `key:"radius" default:"radius * 0.6" is:"expression" unit:"m" help:"Of the dent. In an expression, radius is the ball's."`
	Depth  *doc.Node `key:"depth" default:"radius * 0.15" is:"expression" unit:"m" help:"At most half of the ball's radius."`
}

type ballSettings struct {
	trait.Ball
	steerKey
	forceKey
	colorKey
}

type sandFile struct {
	Shape *doc.Node `key:"shape,required" is:"shape" help:"Its rest surface. Grooves are as fine as its vertices."`
	groupKeys
	sandSettings
}

type sandSettings struct {
	trait.Sand
	colorKey
}

var walkerLooks = map[string]Look{"ghost": LookGhost, "pac": LookPac}

func (b *builder) declareSand() {
	sand := kindOf[sandSettings]("sand", b.settings.Sand)
	for _, entry := range b.file.Sand {
		g := b.declare(entry.Node, sand, entry.Value.groupKeys, nil)
		g.look, g.Realm = LookSand, "the sand "+g.Name
		g.Require(b.world.Sand.ID())
		b.population.Kinds[g.Number].Closed = true
		if entry.Value.Shape == nil {
			continue
		}
		g.Land = b.newLand(g.Name, b.shapes.Find(entry.Value.Shape), entry.Value.Shape)
		if g.Land != nil {
			g.Land.Sand, g.Floor, g.points = g.Group, []*state.Shape{g.Land.Shape}, []geom.Vec3{g.Land.Shape.Centre()}
			b.population.Kinds[g.Number].Habitat = state.Given(nil)
			b.sand.Add(g.Group)
		}
	}
}

func (b *builder) declareWalkers() {
	w, walkers := b.world, kindOf[walkerSettings]("walkers", b.settings.Walker)
	for _, entry := range b.file.Walkers {
		def := entry.Value
		g := b.declare(entry.Node, walkers, def.groupKeys, def.Spawn)
		g.Require(w.Walker.ID(), w.Hop.ID())
		b.lodge(g, def.Surface, b.walk.Add)
		b.population.Kinds[g.Number].Seated = true
		g.look = walkerLooks[def.Look]
		if g.look == 0 && def.At("look").Kind == doc.Scalar {
			b.report.Errorf(def.At("look").Pos, "unknown look %q%s", def.Look, b.report.Suggest(def.Look, []string{"ghost", "pac"}))
		}
		if g.look == LookPac && def.Eats == nil {
			def.Node.Items = append(def.Node.Items, def.Node.Stand("eats", "true"))
		}
	}
}

func (b *builder) declareBalls() {
	balls := kindOf[ballSettings]("balls", b.settings.Ball)
	for _, entry := range b.file.Balls {
		g := b.declare(entry.Node, balls, entry.Value.groupKeys, entry.Value.Spawn)
		g.look = LookBall
		g.Require(b.world.Ball.ID())
		b.lodge(g, entry.Value.Surface, b.roll.Add)
	}
}

func (b *builder) addDents() {
	for _, entry := range b.file.Balls {
		i := slices.IndexFunc(b.groups, func(g *group) bool { return g.def.Node == entry.Node })
		size := func(n *doc.Node) func(*formula.Context) float64 {
			e := b.groups[i].scope.Compile(n, formula.Number)
			if e.Constant && e.Number(nil) < 0 {
				b.report.Errorf(n.Pos, "a dent's %s must be at least 0, not %s", n.Key, n.Shown())
			}
			return e.Number
		}
		if dent := entry.Value.Dent; dent != nil {
			b.roll.AddDent(b.groups[i].Group, roll.Dent{Radius: size(dent.Radius), Depth: size(dent.Depth)})
		}
	}
}

// lodge puts a group of walkers or balls on its surface.
func (b *builder) lodge(g *group, on *doc.Node, add func(*state.Group) state.Habitat) {
	w := b.world
	g.Require(w.Stance.ID(), w.Course.ID())
	g.Land = b.landOf(on)
	if g.Land != nil {
		g.Realm, g.Floor = g.Realm+" on "+g.Land.Name, []*state.Shape{g.Land.Shape}
		w.Roamers.Groups = append(w.Roamers.Groups, g.Group)
		b.population.Kinds[g.Number].Habitat = add(g.Group)
	}
}

// landOf returns the surface that a node names or writes out, or nil after an
// error. Groups that write the same shape share it, as they would a named one.
func (b *builder) landOf(n *doc.Node) *state.Land {
	if n == nil {
		return nil
	}
	if g := b.world.Group(n.Text); g != nil && g.Has(b.world.Sand.ID()) {
		return g.Land
	}
	identity, name := n.Text, n.Text
	if b.world.Shape(name) == nil {
		identity, name = path.Dir(n.Pos.File)+spelling(n), "the surface of "+n.Parent.Key
	}
	if _, ok := b.landsByIdentity[identity]; !ok {
		b.landsByIdentity[identity] = b.newLand(name, b.shapes.Find(n), n)
	}
	return b.landsByIdentity[identity]
}

// spelling is the same for nodes that say the same.
func spelling(n *doc.Node) string {
	var items []string
	for _, item := range n.Items {
		items = append(items, item.Key+":"+spelling(item))
	}
	if n.Kind == doc.Map {
		slices.Sort(items)
	}
	return fmt.Sprintf("%q%v", n.Text, items)
}

func (b *builder) newLand(name string, s *state.Shape, at *doc.Node) *state.Land {
	if s == nil {
		return nil
	}
	if s.Keys != nil {
		b.report.Errorf(at.Pos, "a surface stays where it is, so its shape cannot have keys")
	}
	prepared, err := surface.New(s.Mesh)
	if err != nil {
		b.report.Add(at.Pos, err)
		return nil
	}
	b.lands = append(b.lands, &state.Land{Surface: prepared, Name: name, Shape: s})
	return b.lands[len(b.lands)-1]
}
