package worlds

import (
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/trait"
)

// agentFile is the keys of a group of agents.
type agentFile struct {
	spawnKey
	Character scene.Character `key:"character" default:"" help:"What its members look like, and how they move."`
	groupKeys
	agentSettings
}

// agentSettings is those that its states may have too.
type agentSettings struct {
	trait.Agent
	steerKey
	forceKey
	colorKey
	Face   *doc.Node `key:"face" is:"expression" otherwise:"the way that it moves, or wants to if it is held up" help:"A target to face."`
	Clip   *doc.Node `key:"clip" is:"clip" otherwise:"idle, walk or run, by its speed" help:"What to play."`
	LookAt *doc.Node `key:"look_at" is:"expression" help:"A target to turn the head to."`
}

func (b *builder) declareAgents() {
	w, agents := b.world, kindOf[agentSettings]("agents", b.settings.Agent)
	for _, entry := range b.file.Agents {
		g := b.declare(entry.Node, agents, entry.Value.groupKeys, entry.Value.Spawn)
		g.Require(w.Agent.ID(), w.Course.ID(), b.animate.Stride.ID())
		b.crowds = append(b.crowds, g)
		g.look, w.Agents.Groups = LookPerson, append(w.Agents.Groups, g.Group)
		for _, s := range w.Shapes {
			if s.Terrain {
				g.Floor = append(g.Floor, s)
			}
		}
	}
}
