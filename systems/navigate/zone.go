package navigate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// Zone is what holds for those who stand in a shape.
type Zone struct {
	SpeedScale, Cost float64
	OneWay           geom.Vec3
}

type zone struct {
	*Zone
	region roadmap.Zone
}

// AddZone adds a zone, and returns its settings, which are state.
func (s *System) AddZone(name string, shape *state.Shape, settings Zone) *Zone {
	z := zone{ecs.NewResource[Zone](s.world.World, "zone "+name), roadmap.NewZone(shape)}
	*z.Zone, s.zones = settings, append(s.zones, z)
	return z.Zone
}

func (z *zone) rule() roadmap.Rule {
	if !*z.region.Shape.Enabled {
		return roadmap.Rule{Cost: 1}
	}
	return roadmap.Rule{Cost: z.Cost, OneWay: z.OneWay.Flat().Unit()}
}

// Regulate holds every agent, whatever steers it, to the speed and direction of the zones that it is in.
func (s *System) Regulate() {
	if len(s.zones) > 0 {
		s.regulate()
	}
}

func (s *System) regulateSpan(_ int, _ *formula.Context, span *state.Span) {
	w := s.world
	positions, intents, uptake := w.Position.Column(span.Table), w.Intents[span.Base:], min(w.Dt/state.Relaxation, 1)
	for i := range s.zones {
		z := &s.zones[i]
		oneWay := z.rule().OneWay
		if !*z.region.Shape.Enabled || z.SpeedScale == 1 && oneWay == (geom.Vec2{}) {
			continue
		}
		for row := span.Start; row < span.End; row++ {
			if !z.region.Holds(positions[row]) {
				continue
			}
			intent, oneWay := &intents[row], oneWay
			if intent.Charted { // its way allows for it, and to hold it where it cuts a corner could hold it for good
				oneWay = geom.Vec2{}
			}
			wanted := intent.Preferred.Wide()
			allowed := along(wanted, oneWay).Scale(z.SpeedScale)
			intent.Preferred = state.Narrow(allowed)
			intent.Velocity = state.Narrow(along(intent.Velocity.Wide().Add(allowed.Sub(wanted).Scale(uptake)), oneWay))
			intent.SpeedLimit *= float32(max(z.SpeedScale, 1))
		}
	}
}

// along returns a velocity without the part that is against a unit direction.
func along(velocity, direction geom.Vec2) geom.Vec2 {
	return velocity.Sub(direction.Scale(min(velocity.Dot(direction), 0)))
}
