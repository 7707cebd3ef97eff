package trait

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// Each of these is the keys that a group of one kind, or one of its states, may
// have. A key sets the component's field of the same name.

// Agent is the keys for components.Agent.
type Agent struct {
	Radius         *doc.Node `key:"radius,live" is:"expression" min:"0.005" max:"100" unit:"m" otherwise:"0.2" help:"Of its disc. To walls it is at least 0.01."`
	PreferredSpeed *doc.Node `key:"preferred_speed,live" is:"expression" max:"1e4" unit:"m/s" otherwise:"1.34" help:"The pace of its steering."`
	MaxSpeed       *doc.Node `key:"max_speed,live" is:"expression" max:"1e9" unit:"m/s" otherwise:"1.5 times the preferred speed, and at least 2.5" help:"Limits steering, force and contacts together."`
	MaxForce       *doc.Node `key:"max_force,live" is:"expression" max:"1e9" unit:"m/s²" otherwise:"4 times the preferred speed, and at least 10" help:"Limits the mean of its steer entries, but not avoidance."`
	MaxTurnRate    *doc.Node `key:"max_turn_rate,live" is:"expression" max:"1e9" unit:"degrees/s" otherwise:"360" help:"Of its facing. It does not limit its path."`
	Push           *doc.Node `key:"push,live" is:"expression" max:"1e9" otherwise:"1" help:"In a contact, each yields by the other's share of their sum."`
	Avoidance      *doc.Node `key:"avoidance,live" is:"expression" otherwise:"true" help:"Whether it turns and slows for agents and obstacles."`
	Collide        *doc.Node `key:"collide,live" is:"expression" otherwise:"true" help:"Whether it has contacts with other agents."`
}

// Walker is the keys for components.Walker.
type Walker struct {
	HopTime     *doc.Node `key:"hop_time,live" is:"expression" min:"1e-4" max:"1e5" unit:"s" otherwise:"0.5s" help:"How long a hop takes: at least one tick. A change takes effect with the next hop."`
	MaxTurnRate *doc.Node `key:"max_turn_rate,live" is:"expression" max:"1e9" unit:"degrees/s" otherwise:"half a turn in a hop" help:"Of its facing."`
	Scale       *doc.Node `key:"scale,live" is:"expression" min:"0.001" max:"1000" otherwise:"1" help:"Of its size, which follows that of the faces."`
	Regrow      *doc.Node `key:"regrow,live" is:"expression" max:"1e9" unit:"s" otherwise:"10s" help:"How soon a pellet that it eats is back."`
	Eats        *doc.Node `key:"eats,live" is:"expression" otherwise:"only a pac does" help:"Whether it eats the pellet of each face that it lands on."`
}

// Ball is the keys for components.Ball.
type Ball struct {
	Radius   *doc.Node `key:"radius,live" is:"expression" min:"1e-4" max:"1000" unit:"m" otherwise:"0.3" help:"Its size. Its mass goes with its volume."`
	MaxSpeed *doc.Node `key:"max_speed,live" is:"expression" max:"1e4" unit:"m/s" otherwise:"2" help:"At 0 it stands, and others bounce off it."`
}

// Sand is the keys for components.Sand.
type Sand struct {
	Flatten *doc.Node `key:"flatten,live" is:"expression" max:"1e4" unit:"1/s" otherwise:"0.3" help:"Depth decays by exp(-flatten · time)."`
}

// Body is the keys for components.Body.
type Body struct {
	Density     *doc.Node `key:"density,live" is:"expression" min:"1e-3" max:"1e9" unit:"kg/m³" otherwise:"1000" help:"Its mass is this times its volume."`
	Friction    *doc.Node `key:"friction,live" is:"expression" max:"1000" otherwise:"its shape's, which is 0.6" help:"Two combine as their geometric mean."`
	Restitution *doc.Node `key:"restitution,live" is:"expression" max:"1" otherwise:"0" help:"Two combine as the larger."`
	Damping     *doc.Node `key:"damping,live" is:"expression" max:"1e6" unit:"1/s" otherwise:"0" help:"The rate at which its velocity decays."`
	SpinDamping *doc.Node `key:"spin_damping,live" is:"expression" max:"1e6" unit:"1/s" otherwise:"0" help:"The rate at which its spin decays."`
}

// Kinds is the settings of every kind of entity in a world.
type Kinds struct {
	Agent  *Settings[components.Agent]
	Walker *Settings[components.Walker]
	Ball   *Settings[components.Ball]
	Sand   *Settings[components.Sand]
	Body   *Settings[components.Body]
	Matter *Settings[state.Matter]
	Law    *Settings[state.Law]
}

// NewKinds returns those of a world, and lets expressions read them.
func NewKinds(w *state.World) *Kinds {
	const auto = components.Automatic
	k := &Kinds{
		newSettings[Agent](w, w.Agent, components.Agent{
			Radius: 0.2, PreferredSpeed: 1.34, MaxSpeed: auto, MaxForce: auto, MaxTurnRate: 360, Push: 1, Avoidance: true, Collide: true,
		}),
		newSettings[Walker](w, w.Walker, components.Walker{HopTime: 0.5, MaxTurnRate: auto, Scale: 1, Regrow: 10}),
		newSettings[Ball](w, w.Ball, components.Ball{Radius: 0.3, MaxSpeed: 2}),
		newSettings[Sand](w, w.Sand, components.Sand{Flatten: 0.3}),
		newSettings[Body](w, w.Body, components.Body{Density: 1000, Friction: 0.6}),
		newMatter(w),
		newLaw(w),
	}
	k.Agent.resolve = func(a components.Agent) components.Agent {
		a.MaxSpeed, a.MaxForce = a.SpeedLimit(), a.ForceLimit()
		return a
	}
	k.Walker.resolve = func(w components.Walker) components.Walker {
		w.MaxTurnRate = w.TurnLimit()
		return w
	}
	return k
}

// Apply works out every entity's settings for this tick, from its state's and its usual ones.
func (k *Kinds) Apply() {
	k.Agent.apply()
	k.Walker.apply()
	k.Ball.apply()
	k.Sand.apply()
	k.Body.apply()
	k.Matter.apply()
	k.Law.apply()
}
