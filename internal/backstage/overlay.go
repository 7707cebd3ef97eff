package backstage

import "github.com/jostle/jostle/components/geom"

// Overlay is something that a world works with, and that a frame does not show.
type Overlay int

// The overlays, and what the value of each one's strokes is.
const (
	Walls       Overlay = iota + 1 // that agents cannot cross; 0
	Paths                          // the next few legs of each agent's way; 1 if it is lost, or else 0
	Partners                       // from a fragment to its partner; the share of its threshold that is used up
	Contacts                       // from where a body or soft thing touches, a metre along the normal; the force in N, or 0 for a soft thing
	Constraints                    // of soft things; the stress
)

// Stroke is one line of an overlay.
type Stroke struct {
	From, To geom.Vec3
	Value    float64
}
