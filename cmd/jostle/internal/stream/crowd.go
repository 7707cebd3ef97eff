package stream

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/worlds"
)

// The nearest figures have poses of their own. Those behind them share a few
// poses of each clip. The rest, and all that are only a few pixels high, are tokens.
const (
	mostBones    = 12_000 // in poses of their own
	mostVertices = 4_000_000
	posedPixels  = 24
	phases       = 24 // shared poses of each clip
	// inView is the cosine of the angle from the camera's axis within which a figure is seen, or soon may be.
	inView = 0.35
)

// crowd is the scratch for choosing and posing.
type crowd struct {
	near    []candidate
	shared  map[sharedPose]uint32
	poser   character.Poser
	palette []figure.Matrix
}

type candidate struct {
	figure int
	pixels float64
}

type sharedPose struct {
	*character.Character
	move, phase int
}

// dress is a skinned figure's second row.
type dress struct {
	Bones uint32                       // the place of its first
	Dyes  [figure.Shoes - 1]color.RGBA // from figure.Skin on
	_     [3]uint32
}

func (s *Stream) addFigures(frame *worlds.Frame, figures []raster.Figure, whose []*worlds.Entity) {
	c := &s.crowd
	c.near, c.shared = c.near[:0], map[sharedPose]uint32{}
	for i := range figures {
		f := &figures[i]
		if !f.Position.Finite() || !(f.Scale > 0) {
			continue
		}
		way := f.Position.Sub(s.Camera.Eye)
		distance := way.Len()
		pixels, seen := f.Size()*s.Camera.Focal/distance, way.Dot(s.Camera.Forward)+3*f.Size() > inView*distance
		if !seen {
			pixels = 0
		}
		if f.Costume.Skin(pixels) != nil {
			c.near = append(c.near, candidate{i, pixels})
		} else {
			s.addToken(f, pixels, whose[i])
		}
	}
	slices.SortFunc(c.near, func(a, b candidate) int { return cmp.Compare(b.pixels, a.pixels) })
	vertices := 0
	for _, n := range c.near {
		f, e := &figures[n.figure], whose[n.figure]
		if vertices > mostVertices {
			s.addToken(f, n.pixels, e)
			continue
		}
		// Detail gives way before numbers do.
		detail := n.pixels
		if vertices > mostVertices/2 {
			detail = min(detail, 16)
		}
		skin := f.Costume.Skin(detail)
		vertices += skin.Len()
		s.addSkinned(f, skin, s.pose(frame, e, n.pixels >= posedPixels && len(s.bones) < mostBones), e)
	}
}

func (s *Stream) addSkinned(f *raster.Figure, skin *raster.Skin, bones uint32, e *worlds.Entity) {
	d := dress{Bones: bones}
	for i := range d.Dyes {
		d.Dyes[i] = (&figure.Part{Dye: figure.Skin + figure.Dye(i)}).Shade(f.ID, f.Color)
	}
	b := s.batchOf(s.skin(skin), Style{})
	b.rows = append(b.rows, s.row(f.Position, f.Orientation, f.Scale, f.Afar(), e), *(*row)(unsafe.Pointer(&d)))
	if f.Color.A != 0 && !f.Costume.Dyed() {
		s.AddRing(f.Position, 0.24*f.Size(), f.Color, e)
	}
}

// pose returns the place of an agent's first bone.
func (s *Stream) pose(frame *worlds.Frame, e *worlds.Entity, own bool) uint32 {
	c, act, time := &s.crowd, frame.Act(e), character.OwnTime(frame.Time, e.ID)
	first := uint32(len(s.bones))
	if !own && act.Ragdoll == nil {
		var room [character.MaxSamples]character.Sample
		key := sharedPose{e.Character, character.None, 0}
		if samples := e.Character.Samples(&act, time, room[:0]); len(samples) > 0 {
			leading := slices.MaxFunc(samples, func(a, b character.Sample) int { return cmp.Compare(a.Weight, b.Weight) })
			key.move, key.phase = leading.Move, int(leading.Phase*phases)
		}
		if known, ok := c.shared[key]; ok {
			return known
		}
		c.shared[key], act.Footing, act.Gaze = first, nil, nil
	}
	placed := e.Character.Pose(&act, time, &c.poser)
	c.palette = reuse.Resized(c.palette, len(placed))
	e.Character.Figure.Palette(placed, c.palette)
	for _, m := range c.palette {
		s.bones = append(s.bones, [3][4]float32{
			{float32(m.X.X), float32(m.Y.X), float32(m.Z.X), float32(m.At.X)},
			{float32(m.X.Y), float32(m.Y.Y), float32(m.Z.Y), float32(m.At.Y)},
			{float32(m.X.Z), float32(m.Y.Z), float32(m.Z.Z), float32(m.At.Z)},
		})
	}
	return first
}

// The tokens are 1 high, and the ring has a radius of 1.
var (
	speck = lathe(3, [][2]float64{{0.1, 0}, {0.17, 0.75}, {0, 1}})
	pawn  = lathe(6, [][2]float64{{0.07, 0}, {0.135, 0.76}, {0.04, 0.84}, {0.08, 0.92}, {0, 1}})
	ring  = lathe(20, [][2]float64{{1, 0.04}, {0.84, 0.05}})
)

// lathe turns an outline, as radii and heights, about Y.
func lathe(sides int, outline [][2]float64) *raster.Model {
	m := new(geom.Mesh)
	for step, at := range outline {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
			m.Vertices = append(m.Vertices, geom.Vec3{X: at[0] * sin, Y: at[1], Z: at[0] * cos})
			if here, next, below := int32(step*sides+i), int32(step*sides+(i+1)%sides), int32(sides); step > 0 {
				face := []int32{here - below, next - below, here}
				if at[0] > 0 {
					face = slices.Insert(face, 2, next)
				}
				m.Faces = append(m.Faces, face)
			}
		}
	}
	return &raster.NewPliant(m).Model // which is smooth, and so has the fewest vertices
}

func (s *Stream) addToken(f *raster.Figure, pixels float64, e *worlds.Entity) {
	const headedPixels, leastPixels, mostGrowth = 6, 2.5, 3
	token, height := pawn, f.Height()
	if pixels < headedPixels {
		token = speck
	}
	if pixels > 0 { // or the farthest would vanish
		height *= geom.Clamp(leastPixels/pixels, 1, mostGrowth)
	}
	s.addUpright(token, f.Position, height, f.Afar(), e)
}

// AddRing adds a level ring.
func (s *Stream) AddRing(at geom.Vec3, radius float64, colour color.RGBA, whose *worlds.Entity) {
	s.addUpright(ring, at, radius, colour, whose)
}

func (s *Stream) addUpright(m *raster.Model, at geom.Vec3, scale float64, colour color.RGBA, whose *worlds.Entity) {
	s.batchOf(s.flock(m), Style{}).add(s.row(at, geom.Quat{W: 1}, scale, colour, whose))
}
