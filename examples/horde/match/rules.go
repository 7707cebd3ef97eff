package match

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// Kit is what the player carries. It is a component, so a rewind takes it back too.
type Kit struct {
	Spent  int32 // rounds, since the last reload
	Loaded int64 // the tick at which a reload ends
	Planks int32 // that have been used

	Fired    int64 // the tick that the last shot was seen at
	From, To geom.Vec3
}

// Score is the game's own resource.
type Score struct{ Kills int32 }

const (
	// Magazine is how many rounds there are between reloads.
	Magazine   = 24
	reloadTime = 1.0  // s
	gunHeight  = 1.2  // m
	spread     = 0.06 // radians
	firstPlank = 20
	// Reach is how far away the player can build, in metres.
	Reach = 6
)

// PlanksLeft returns how many more barricades can be built. Every other kill earns one.
func (k *Kit) PlanksLeft(s *Score) int32 { return firstPlank + s.Kills/2 - k.Planks }

// rules is all of the game that is written in Go and affects the world.
type rules struct {
	host     *worlds.Host
	store    *ecs.World
	position ecs.Component[geom.Vec3]
	kit      ecs.Component[Kit]
	score    *Score
}

var withRules = worlds.Extend("horde 1", func(h *worlds.Host) error {
	store, handles := h.Entities()
	r := &rules{h, store, handles.Position, ecs.Register[Kit](store, "kit"), ecs.NewResource[Score](store, "score")}
	h.Give("player", r.kit.ID())
	worlds.AddName(h, "loaded", r.loaded)
	worlds.AddAction(h, "shoot", r.shoot)
	worlds.AddAction(h, "build", r.build)
	h.AddSystem(worlds.AfterPhysics, r.countKills)
	return nil
})

func (r *rules) loaded(e ecs.Entity) bool {
	kit := r.kit.Get(r.store, e)
	return kit != nil && r.host.Tick() >= kit.Loaded
}

type shot struct {
	Toward geom.Vec3
	Damage float64
	Range  float64 `default:"40"`
}

func (r *rules) shoot(w *worlds.World, e ecs.Entity, s shot) error {
	kit, at := r.kit.Get(r.store, e), *r.position.Get(r.store, e)
	way := s.Toward.Sub(at).Flat().Unit().Turn(spread * (r.host.Random(e, "spread") - 0.5))
	kit.Fired, kit.From = w.Tick()+1, at.Add(geom.Vec3{Y: gunHeight})
	kit.To = kit.From.Add(way.Scale(s.Range).At(0))
	if kit.Spent++; kit.Spent == Magazine {
		kit.Spent, kit.Loaded = 0, w.Tick()+int64(reloadTime*w.TickRate())
	}
	// The player shoots over barricades.
	hit, found := w.Ray(kit.From, kit.To, func(other ecs.Entity) bool { return other == 0 || w.GroupOf(other) == "zombies" })
	if found {
		kit.To = hit.At
	}
	if hit.Entity == 0 {
		return nil
	}
	return w.Send("hit", worlds.To(hit.Entity), worlds.With("damage", s.Damage))
}

// Site returns the middle of the barricade that would be built at a point.
func Site(aim geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Round(aim.X), Y: 0.8, Z: math.Round(aim.Z)}
}

func (r *rules) build(w *worlds.World, e ecs.Entity, args struct{ At geom.Vec3 }) error {
	kit, site := r.kit.Get(r.store, e), Site(args.At)
	if kit.PlanksLeft(r.score) == 0 || site.Sub(*r.position.Get(r.store, e)).Flat().Len() > Reach {
		return nil
	}
	_, onGround := w.Ray(site, site.Sub(geom.Vec3{Y: 1}), nil)
	if !onGround || len(w.Overlap(nil, site, 0.49, nil)) > 0 {
		return nil
	}
	kit.Planks++
	return w.Spawn("barricades", site, nil)
}

func (r *rules) countKills(w *worlds.World) error {
	for e := range w.Events(worlds.Despawned) {
		if e.Group == "zombies" {
			r.score.Kills++
		}
	}
	return nil
}
