// Package character poses a figure from a few numbers.
//
// A Character is a figure with what has been measured of it: its legs, and the
// speed and footfalls of its clips. It never changes, and New makes the same one
// from the same figure and Spec. An Act is what differs between agents and
// ticks. A pose is a pure function of the two, with the same bits on every target.
package character

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/humanoid"
)

// Spec is what a scene says of a figure.
type Spec struct {
	Plays []Play
	// Idle, Walk and Run are the plays that speed chooses among, or None.
	Idle, Walk, Run int
	Legs            []Joints // nil to find them
	Head            int      // a bone, or None to find it
}

// None is the place of a play or bone that there is not.
const None = -1

// Play is one way to play one of the figure's clips.
type Play struct {
	Name  string
	Clip  int
	Hold  bool    // it stops on its last pose
	Root  bool    // its travel moves the agent
	Timed bool    // it keeps its own time, whatever the agent's speed
	Speed float64 // of its gait, in the figure's m/s; 0 to measure it
}

// Character is a figure that is ready to act. Its exported fields are all that
// need be stored, and Check works out the rest from them.
type Character struct {
	Figure *figure.Figure
	Spec   Spec

	moves []Move // one for each play
	legs  []Leg
	head  int // a bone, or None

	limbs  []Limb
	owners []uint8 // by bone: the limb that carries it

	still     []figure.Transform // how it stands if it has no idle clip, relative to parents
	rest      []figure.Transform // placed
	held      [][]int32          // by bone: itself, and all below it
	neck      int                // the bone that the head is on, unless that bears legs; or None
	size      float64            // the length of a leg, or what stands for it
	walk, run gait
	strides   strideTable
}

// New measures a figure.
func New(f *figure.Figure, spec Spec) (*Character, error) {
	c := &Character{Figure: f, Spec: spec}
	return c, c.Check()
}

// Move returns a play as it has been measured.
func (c *Character) Move(play int) *Move { return &c.moves[play] }

// Legs returns none, two or four: left then right, from the front.
func (c *Character) Legs() []Leg { return c.legs }

// Looks reports whether it has a head to turn.
func (c *Character) Looks() bool { return c.head != None }

// Eyes returns about where it sees from, at rest.
func (c *Character) Eyes() geom.Vec3 {
	if c.head == None {
		return geom.Vec3{Y: c.Figure.Height}
	}
	return c.rest[c.head].At
}

// trunk returns a bone that goes wherever the body does.
func (c *Character) trunk() int {
	if len(c.legs) > 0 {
		return c.legs[0].Hip
	}
	return len(c.rest) - 1
}

// Check refuses a spec that does not fit the figure, and otherwise readies the character for use.
func (c *Character) Check() error {
	f, spec := c.Figure, c.Spec
	if f == nil || len(f.Bones) == 0 {
		return errors.New("a character needs a figure with bones")
	}
	if err := spec.check(f); err != nil {
		return err
	}
	*c = Character{Figure: f, Spec: spec, rest: f.Posed(nil, 0), size: f.Height / 2}
	body := newAnatomy(f, c.rest)
	c.legs, c.head = body.legs(spec.Legs), spec.Head
	if len(c.legs) > 0 {
		c.size = c.legs[0].Length
	}
	if c.head == None {
		c.head = body.head(c.legs)
	}
	c.held, c.neck = body.held(), body.neck(c.head, c.legs)
	for _, play := range spec.Plays {
		c.moves = append(c.moves, c.measure(play))
	}
	c.chooseGaits()
	c.tabulate()
	c.settle()
	c.buildLimbs(body)
	return nil
}

// Same reports whether two specs say the same.
func (s *Spec) Same(t *Spec) bool {
	return slices.Equal(s.Plays, t.Plays) && slices.Equal(s.Legs, t.Legs) && [...]int{s.Idle, s.Walk, s.Run, s.Head} == [...]int{t.Idle, t.Walk, t.Run, t.Head}
}

func (s *Spec) check(f *figure.Figure) error {
	for _, play := range s.Plays {
		if play.Clip < 0 || play.Clip >= len(f.Clips) {
			return fmt.Errorf("%s plays clip %d, of %d", play.Name, play.Clip, len(f.Clips))
		}
	}
	for _, play := range [...]int{s.Idle, s.Walk, s.Run} {
		if play < None || play >= len(s.Plays) {
			return fmt.Errorf("there is no play %d, of %d", play, len(s.Plays))
		}
	}
	if s.Head < None || s.Head >= len(f.Bones) {
		return fmt.Errorf("the head is bone %d, of %d", s.Head, len(f.Bones))
	}
	if n := len(s.Legs); n != 0 && n != 2 && n != MaxLegs {
		return fmt.Errorf("a character has two legs or four, not %d", n)
	}
	for i, leg := range s.Legs {
		if err := leg.Check(f); err != nil {
			return err
		}
		for _, other := range s.Legs[:i] {
			if holds(f, leg.Hip, other.Hip) || holds(f, other.Hip, leg.Hip) {
				return fmt.Errorf("two legs share the bone %q", f.Bones[max(leg.Hip, other.Hip)].Name)
			}
		}
	}
	return nil
}

// Default returns the built-in humanoid, which idles, walks and runs by its speed.
var Default = sync.OnceValue(func() *Character {
	f, spec := humanoid.Figure(), Spec{Idle: 0, Walk: 1, Run: 2, Head: None}
	for _, name := range []string{"idle", "walk", "run"} {
		spec.Plays = append(spec.Plays, Play{Name: name, Clip: f.Clip(name)})
	}
	c, _ := New(f, spec) // which has those clips
	return c
})
