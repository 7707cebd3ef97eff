package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/action"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/place"
	"github.com/jostle/jostle/systems/measure"
)

// sceneFile is what a scene file may hold.
type sceneFile struct {
	doc.Origin
	doc.Header
	Seed     int64                `key:"seed" otherwise:"0" help:"Every random draw follows from it. Adding a group changes no other group's draws."`
	TickRate float64              `key:"tick_rate" default:"30" min:"1" max:"10000" unit:"1/s" help:"How often the world steps."`
	Substeps int                  `key:"substeps" default:"10" min:"1" max:"1000" help:"Of the physics, in each tick. Agents take none."`
	Gravity  geom.Vec3            `key:"gravity,live" min:"-1e6" max:"1e6" unit:"m/s²" otherwise:"[0, -9.81, 0]" help:"On bodies and soft things."`
	Duration doc.Seconds          `key:"duration" default:"10s" help:"How long the command line runs it. The library steps for ever."`
	Vars     doc.Named[*doc.Node] `key:"vars,live" is:"expression" help:"Variables of the whole world, with their first values."`

	Shapes    doc.Named[*doc.Node] `key:"shapes" is:"shape" help:"Shapes, by name."`
	Terrain   []*doc.Node          `key:"terrain" is:"shape" otherwise:"for agents, the endless plane y = 0" help:"What agents stand on, and bodies land on."`
	Obstacles []*doc.Node          `key:"obstacles" is:"shape" help:"What agents walk round, and bodies hit: shapes, or groups of bodies."`
	Walkable  walkableFile         `key:"walkable" default:"" help:"What ground counts."`

	Zones      doc.Named[zoneFile] `key:"zones" help:"Ground that is slower, dearer or one way, by name."`
	Navigation navigationFile      `key:"navigation" default:"" help:"How ways are found."`

	Agents  doc.Named[agentFile]  `key:"agents" help:"Groups of agents, by name."`
	Walkers doc.Named[walkerFile] `key:"walkers" help:"Groups that hop over the faces of a surface, by name."`
	Sand    doc.Named[sandFile]   `key:"sand" help:"Surfaces in which balls leave grooves, by name."`
	Balls   doc.Named[ballFile]   `key:"balls" help:"Groups that roll on a surface, by name."`
	Bodies  doc.Named[bodyFile]   `key:"bodies" help:"Groups of rigid bodies, by name."`

	Soft        doc.Named[softFile]       `key:"soft" help:"Cloth, soft solids, strings and hair, by name."`
	Constraints doc.Named[constraintFile] `key:"constraints" help:"Groups of pins, attachments, stitches and welds, by name."`

	Places   doc.Named[place.Definition]   `key:"places" help:"Slots that agents claim and queue for, by name."`
	Measures doc.Named[measure.Definition] `key:"measures" help:"What to count of the agents, by name."`

	Timeline []action.Cue `key:"timeline" help:"What happens, and when."`
}
