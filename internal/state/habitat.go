package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// Habitat finds places for the members of groups that do not stand on the terrain.
type Habitat interface {
	// Survey notes who is there. It comes before the rest, and again once anyone has moved.
	Survey()
	// Seats returns how many it can ever hold, or 0 if that depends on their size.
	Seats() int
	// Vacant returns how many of those are free, within a shape if that is not nil.
	Vacant(in *Shape) int
	// Draw returns a random site, which may be taken, or outside the shape that it should be in. That may be nil.
	Draw(key random.Key, in *Shape) Site
	// Nearest returns the site for one that is put at a point, if there is any.
	Nearest(p geom.Vec3) (Site, bool)
	// Fits reports whether the context's entity would be clear of all others at a site.
	Fits(ctx *formula.Context, site Site) bool
	// Lodge puts the context's entity at a site.
	Lodge(ctx *formula.Context, site Site)
}

// Site is a place in a habitat.
type Site struct {
	At   geom.Vec3
	Part int32 // which means what the habitat likes
	// Chosen says that Draw has put it where it belongs for its shape, though that may be outside: a large body lies well above a floor.
	Chosen bool
}

// Given is the Habitat of entities that stay just where they are put. It is
// told of each, unless it is nil.
type Given func(*formula.Context)

func (Given) Survey()                          {}
func (Given) Seats() int                       { return 0 }
func (Given) Vacant(*Shape) int                { return 0 }
func (Given) Draw(random.Key, *Shape) Site     { return Site{} }
func (Given) Nearest(p geom.Vec3) (Site, bool) { return Site{At: p}, true }
func (Given) Fits(*formula.Context, Site) bool { return true }

func (g Given) Lodge(ctx *formula.Context, _ Site) {
	if g != nil {
		g(ctx)
	}
}
