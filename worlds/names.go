package worlds

import (
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/drape"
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
	// DrapedMesh is a soft thing's Mesh in the world, with the Source of each vertex: the Index of its nearest particle.
	DrapedMesh = drape.Drape

	// Diagram is a behaviour as plain data: its States, its Arrows, and the Events that it listens for.
	Diagram = fsm.Diagram
	// DiagramState is a state's Name and Parent, and whether it is Initial or Final.
	DiagramState = fsm.Box
	// DiagramArrow is a transition as it is drawn.
	DiagramArrow = fsm.Arrow
)
