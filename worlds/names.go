package worlds

import (
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/drape"
	"github.com/jostle/jostle/internal/store"
)

// These come from within. A game may use the members that are spoken of here; the others may change.
type (
	// Character is what a group's agents look like. Its Figure is the skeleton, skin
	// and clips of package figure, and its Playing method names the clip of an [Act].
	Character = character.Character
	// Stride is how far an agent is through its gait. Its Scale is the agent's size, as a multiple of its figure's.
	Stride = character.Stride
	// Act is all that poses an agent.
	Act = character.Act
	// Poser is the scratch for [Frame.Pose]. Each goroutine needs its own, and the zero value is ready.
	Poser = character.Poser

	// Topology is the Faces and Lines that a soft thing has left, by the Index of its particles.
	Topology = drape.Topology

	// Digest is the Name of a component or resource, and the Sum of its values. The name "entities" stands for which there are.
	Digest = store.Digest
)
