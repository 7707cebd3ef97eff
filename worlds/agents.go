package worlds

import (
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/trait"
)

// agentFile is the keys of a group of agents.
type agentFile struct {
	spawnKey
	groupKeys
	agentSettings
}

// agentSettings is those that its states may have too.
type agentSettings struct {
	trait.Agent
	steerKey
	forceKey
	colorKey
	Face *doc.Node `key:"face" is:"expression" help:"A target to face. By default it faces the way that it moves."`
}

func (b *builder) declareAgents() {
	w, agents := b.world, kindOf[agentSettings]("agents", b.settings.Agent)
	for _, entry := range b.file.Agents {
		g := b.declare(entry.Node, agents, entry.Value.groupKeys, entry.Value.Spawn)
		g.Require(w.Agent.ID(), w.Course.ID())
		g.look, w.Agents.Groups = Person, append(w.Agents.Groups, g.Group)
		for _, s := range w.Shapes {
			if s.Terrain {
				g.Floor = append(g.Floor, s)
			}
		}
	}
}
