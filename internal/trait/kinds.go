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
	Radius         *doc.Node `key:"radius" is:"expression" min:"0.005" max:"100" help:"In metres. By default 0.2."`
	PreferredSpeed *doc.Node `key:"preferred_speed" is:"expression" max:"1e4" help:"In m/s. By default 1.34."`
	MaxSpeed       *doc.Node `key:"max_speed" is:"expression" max:"1e9" help:"In m/s. By default 1.5 times the preferred speed, and at least 2.5."`
	MaxForce       *doc.Node `key:"max_force" is:"expression" max:"1e9" help:"The limit on steering, in m/s². By default 4 times the preferred speed, and at least 10."`
	MaxTurnRate    *doc.Node `key:"max_turn_rate" is:"expression" max:"1e9" help:"Of its facing, in degrees a second. By default 360."`
	Push           *doc.Node `key:"push" is:"expression" max:"1e9" help:"In a contact, each yields by the other's share of their sum. By default 1."`
	Avoidance      *doc.Node `key:"avoidance" is:"expression" help:"Whether it turns and slows for agents and obstacles. By default true."`
	Collide        *doc.Node `key:"collide" is:"expression" help:"Whether it has contacts with other agents. By default true."`
}

// Walker is the keys for components.Walker.
type Walker struct {
	HopTime     *doc.Node `key:"hop_time" is:"expression" min:"1e-4" max:"1e5" help:"How long a hop takes. By default 0.5s."`
	MaxTurnRate *doc.Node `key:"max_turn_rate" is:"expression" max:"1e9" help:"In degrees a second. By default, half a turn in a hop."`
	Scale       *doc.Node `key:"scale" is:"expression" min:"0.001" max:"1000" help:"Of its size, which follows that of the faces. By default 1."`
	Regrow      *doc.Node `key:"regrow" is:"expression" max:"1e9" help:"How soon a pellet that it eats is back. By default 10s."`
	Eats        *doc.Node `key:"eats" is:"expression" help:"Whether it eats the pellets that it lands on. By default a pac does."`
}

// Ball is the keys for components.Ball.
type Ball struct {
	Radius   *doc.Node `key:"radius" is:"expression" min:"1e-4" max:"1000" help:"In metres. By default 0.3."`
	MaxSpeed *doc.Node `key:"max_speed" is:"expression" max:"1e4" help:"In m/s. By default 2."`
}

// Sand is the keys for components.Sand.
type Sand struct {
	Flatten *doc.Node `key:"flatten" is:"expression" max:"1e4" help:"Depth decays by exp(-flatten · time). By default 0.3."`
}

// Body is the keys for components.Body.
type Body struct {
	Density     *doc.Node `key:"density" is:"expression" min:"1e-3" max:"1e9" help:"In kg/m³. By default 1000."`
	Friction    *doc.Node `key:"friction" is:"expression" max:"1000" help:"Two combine as their geometric mean. By default 0.6."`
	Restitution *doc.Node `key:"restitution" is:"expression" max:"1" help:"Two combine as the larger. By default 0."`
	Damping     *doc.Node `key:"damping" is:"expression" max:"1e6" help:"The rate at which its velocity decays, a second. By default 0."`
	SpinDamping *doc.Node `key:"spin_damping" is:"expression" max:"1e6" help:"Likewise for its spin."`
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
