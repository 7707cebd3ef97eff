package worlds

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/navigate"
)

type navigationFile struct {
	CellSize float64 `key:"cell_size" default:"1" min:"0.01" max:"1000" unit:"m" help:"The side of a cell of the host's cost grid."`
	Budget   float64 `key:"budget" default:"1" above:"0" max:"1e6" help:"How much searching a tick may do, as a multiple of the usual."`
}

type zoneFile struct {
	doc.Origin
	Shape      *doc.Node `key:"shape,required" is:"shape" help:"Those who stand in it or on it are in the zone. It needs faces, and cannot have keys. While it is disabled, so is the zone."`
	SpeedScale float64   `key:"speed_scale,live" default:"1" min:"0" max:"100" help:"Multiplies the speed that agents want. It does not change the cost."`
	Cost       float64   `key:"cost,live" default:"1" min:"0.01" max:"1e6" help:"To navigation, a metre of it is as bad as so many elsewhere."`
	OneWay     geom.Vec3 `key:"one_way,live" help:"A direction that nobody walks against."`
}

func (b *builder) addZones() {
	for _, entry := range b.file.Zones {
		def := entry.Value
		if def.Shape == nil {
			continue
		}
		s := b.shapes.Find(def.Shape)
		switch {
		case s == nil:
		case s.Keys != nil || len(s.Mesh.Faces) == 0:
			b.report.Errorf(def.Shape.Pos, "a zone needs a shape that has faces and no keys")
		case def.OneWay.Flat() == geom.Vec2{} && def.OneWay.Y != 0:
			b.report.Errorf(def.At("one_way").Pos, "one_way is a direction over the ground, so it needs an x or a z")
		default:
			b.addZoneKnobs("zones."+entry.Name+".", b.navigate.AddZone(entry.Name, s, navigate.Zone{SpeedScale: def.SpeedScale, Cost: def.Cost, OneWay: def.OneWay}))
		}
	}
}

func (b *builder) addZoneKnobs(path string, zone *navigate.Zone) {
	number := func(key string, value *float64, least, most float64) {
		b.addKnob(path+key, &state.Variable{
			Read: formula.OfNumber(func(*formula.Context) float64 { return *value }),
			Write: func(ctx *formula.Context, v formula.Value) {
				if *value = geom.Clamp(v.Number(), least, most); *value != v.Number() {
					ctx.Fault(ctx, b.file.At("timeline").Pos, fmt.Sprintf("%s must be from %g to %g, not %g", path+key, least, most, v.Number()))
				}
				b.world.Rearranged()
			},
		}).Limits = trait.Limits{Least: least, Most: most}
	}
	number("speed_scale", &zone.SpeedScale, 0, 100)
	number("cost", &zone.Cost, 0.01, 1e6)
	b.addKnob(path+"one_way", &state.Variable{
		Read: formula.OfVector(func(*formula.Context) geom.Vec3 { return zone.OneWay }),
		Write: func(_ *formula.Context, v formula.Value) {
			zone.OneWay = v.Vector()
			b.world.Rearranged()
		},
	})
}

func (b *builder) addNavigation() {
	def := b.file.Navigation
	b.navigate.Prepare(navigate.Options{CellSize: def.CellSize, Budget: def.Budget, Bodies: b.barrier.Groups, Fixtures: b.barrier.Fixtures})
}
