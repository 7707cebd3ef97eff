package sand

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// pressRegion presses every track into one region. The deepest wins, so their order is of no account.
func (sh *sheet) pressRegion(_, region int) {
	tracks, top := sh.group.Land.Tracks, sh.regions[region]
	for i := range tracks {
		t := &tracks[i]
		middle := t.From.Lerp(t.To, 0.5)
		sh.pressNode(top, t, middle, float64(2*t.Radius)+t.To.Sub(middle).Len())
	}
}

func far(box *geom.Box, p geom.Vec3, distance float64) bool {
	way := box.Closest(p).Sub(p)
	return way.Dot(way) > distance*distance
}

// pressNode presses a track, all of whose effect is within a distance of a point, into the tiles under a node.
func (sh *sheet) pressNode(number int32, t *state.Track, middle geom.Vec3, distance float64) {
	switch n := &sh.nodes[number]; {
	case far(&n.box, middle, distance):
	case n.second == 0:
		sh.pressTile(n, t)
	default:
		sh.pressNode(number+1, t, middle, distance)
		sh.pressNode(n.second, t, middle, distance)
	}
}

// pressTile presses by the distance to the whole track, so that a fast ball leaves a groove and not a row of pits.
func (sh *sheet) pressTile(n *node, t *state.Track) {
	depths, grains := sh.depths[n.start:n.end], sh.grains[n.start:n.end]
	if sh.stamps[n.tile] != *sh.faded {
		decay := sh.decay(n.tile)
		for i := range depths {
			depths[i] *= decay
			if depths[i] < flat {
				depths[i] = 0
			}
		}
		sh.stamps[n.tile] = *sh.faded
	}
	from, step, normal := narrow(t.From.Sub(n.box.Min)), narrow(t.To.Sub(t.From)), narrow(t.Normal)
	radius := float32(t.Radius)
	perStep, perReach := 1/(step.dot(step)+float32(radius*radius*1e-8)), 1/(4*radius*radius)
	for i := range grains {
		g := &grains[i]
		way := vec{g.at.x - from.x, g.at.y - from.y, g.at.z - from.z}
		along := float32(way.dot(step) * perStep)
		along = (f32.Abs(along) - f32.Abs(along-1) + 1) / 2 // clamped to 0..1, with no branch to mispredict
		way = vec{way.x - float32(step.x*along), way.y - float32(step.y*along), way.z - float32(step.z*along)}
		// The far side of a thin part is near, but faces away.
		if square := float32(way.dot(way) * perReach); square < 1 && g.normal.dot(normal) > farSide {
			if depth := radius * bell(square); depth > depths[i] {
				depths[i] = depth
			}
		}
	}
}

const (
	flat    = 1e-12 // m; less is 0
	farSide = -0.5  // the cosine between normals
)

// bell returns (1 + cos πs) / 2 from s², as the square of the series of cos(πs/2). It is right to 1e-6.
func bell(square float32) float32 {
	cosine := float32(square*-2.52020424e-5) + 9.19260275e-4
	cosine = float32(square*cosine) - 2.08634808e-2
	cosine = float32(square*cosine) + 2.53669508e-1
	cosine = float32(square*cosine) - 1.23370055
	cosine = float32(square*cosine) + 1
	return cosine * cosine
}
