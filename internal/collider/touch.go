package collider

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Encounter is two shapes that may touch, seen from A's frame. B is not a mesh.
type Encounter struct {
	A, B         *Shape
	GoneA, GoneB []bool
	Pose         geom.Pose // of B
	Travel       geom.Vec3 // of B, in the time that is looked ahead
	Rocking      geom.Vec3 // B's own turn in that time, as an axis times an angle
	Margin       float64   // gaps that stay wider than this are left out
	Remote       float64   // two convex shapes whose gap stays in this outer part of the margin get only their nearest point
	// Axis is the way from A to B as last found, or zero. Touch brings it up to date.
	Axis geom.Vec3
	Last geom.Vec3 // if A is a mesh, the point of it where that axis was found
}

// maxNormals is how many different normals two shapes may touch with. Those with the widest gaps are left out.
const maxNormals = 12

// Finder finds contacts. It holds only scratch, and serves one goroutine.
type Finder struct {
	couple
	clipper
	e        *Encounter
	room     triangle
	meetings []meeting
	normals  []geom.Vec3
	points   [maxNormals][]Point // by normal
	patches  []Patch
}

// meeting is a piece of each shape, which are near.
type meeting struct {
	parting
	partA, partB int32
	own          bool // the parting is the pieces' best, and not one imposed on them
	sketchy      bool // its nearest point will do
}

// Touch returns where two shapes touch or soon may. The patches last until the next call.
func (f *Finder) Touch(e *Encounter) []Patch {
	f.turn, f.at, f.travel, f.margin = BasisOf(e.Pose.Turn), e.Pose.At, e.Travel, e.Margin
	f.e, f.patches, f.meetings = e, f.patches[:0], f.meetings[:0]
	switch {
	case e.B.mesh != nil:
	case e.A.tree == nil && e.B.tree == nil:
		f.touchConvex()
	default:
		f.findMeetings()
		f.merge()
	}
	return f.patches
}

func (f *Finder) touchConvex() {
	e := f.e
	f.a, f.b = &e.A.convex, &e.B.convex
	known := e.Axis != geom.Vec3{}
	if !known {
		e.Axis = f.guess()
	}
	p, near := f.separate(e.Axis, known)
	switch e.Axis = p.normal; {
	case !near:
	case p.gap > f.reach(p.normal)-e.Remote:
		f.patches = append(f.patches, Patch{Normal: p.normal, Count: 1, Points: [4]Point{f.nearest(p)}})
	default:
		f.points[0] = f.meet(f.points[0][:0], &f.couple, p, true)
		if f.a.radius > 0 && f.b.faces != nil {
			f.points[0] = f.rock(f.points[0], p)
		}
		f.patches = reduce(f.patches, p.normal, f.points[0], false)
	}
}

// rock appends the point onto which a hull is rolling, over something round.
// If its weight stayed on the point that it is leaving, it would rock ever harder.
func (f *Finder) rock(to []Point, p parting) []Point {
	const lead = 1.5 // of the way that it rolls; anything over a half damps the rocking
	shift := f.e.Rocking.Limit(0.5).Cross(p.normal).Scale(lead * f.a.radius)
	f.at = f.at.Sub(shift)
	next, near := f.separate(p.normal, true)
	if !near {
		return to
	}
	at := next.onB.Add(shift)
	return append(to, Point{At: at, Gap: p.gap + max(0, at.Sub(p.onB).Dot(p.normal))})
}

func (f *Finder) findMeetings() {
	a, b := f.e.A, f.e.B
	switch {
	case a.bounds.Empty() || b.bounds.Empty():
	case b.tree == nil:
		box, _ := b.Extent(f.e.Pose.Turn, geom.Vec3{})
		f.search(f.swept(box), 0)
	case !f.findCloseMeetings():
		f.descend(&b.tree.nodes[0])
	}
}

// findCloseMeetings looks ever further between two compounds, and reports whether it
// found plenty short of their whole reach. If they meet along a whole crack, the
// layers behind it can add nothing, and there may be millions of pairs in them.
func (f *Finder) findCloseMeetings() (enough bool) {
	const plenty, nearest = 48, 0.03 // meetings, and metres
	e := f.e
	reach := e.Margin + e.Travel.Len()
	for near := max(e.B.grain, nearest); e.A.IsCompound() && near < reach && !enough; near *= 3 {
		f.margin, f.travel = e.Margin*near/reach, e.Travel.Scale(near/reach)
		f.descend(&e.B.tree.nodes[0])
		if enough = len(f.meetings) >= plenty; !enough {
			f.meetings = f.meetings[:0]
		}
	}
	f.margin, f.travel = e.Margin, e.Travel
	return enough
}

// swept returns all that a box about B's origin may come near.
func (f *Finder) swept(box geom.Box) geom.Box {
	return Swept(geom.Box{Min: box.Min.Add(f.at), Max: box.Max.Add(f.at)}, f.travel).Grow(f.margin)
}

// descend finds the meetings of the parts of B under a node.
func (f *Finder) descend(n *node) {
	tree := f.e.B.tree
	if n.count > 0 && isGone(f.e.GoneB, tree.items[n.first]) {
		return
	}
	switch box := f.swept(f.turn.bound(n.box)); {
	case !overlap(&box, &f.e.A.bounds):
	case n.count > 0:
		f.search(box, tree.items[n.first])
	default:
		f.descend(&tree.nodes[n.first])
		f.descend(&tree.nodes[n.first+1])
	}
}

// search finds the meetings of one part of B, which stays within a box.
func (f *Finder) search(box geom.Box, partB int32) {
	f.b = f.e.B.piece(partB, nil)
	if f.e.A.tree == nil {
		f.try(0, partB)
		return
	}
	f.e.A.tree.Search(box, func(partA int32) { f.try(partA, partB) })
}

func (f *Finder) try(partA, partB int32) {
	if isGone(f.e.GoneA, partA) {
		return
	}
	f.a = f.e.A.piece(partA, &f.room)
	m, near := meeting{partA: partA, partB: partB, own: true}, false
	if f.e.A.mesh != nil {
		near = f.tryTriangle(&m)
	} else {
		m.parting, near = f.separate(f.guess(), false)
	}
	if near {
		f.meetings = append(f.meetings, m)
	}
}

// tryTriangle parts a piece from a triangle, by no edge that is inside the surface.
func (f *Finder) tryTriangle(m *meeting) (near bool) {
	centre := f.place(f.b.centre)
	side := &f.room.sides[0]
	if side.normal.Dot(centre) < side.offset {
		side = &f.room.sides[1]
	}
	normal := side.normal
	if f.pressedThrough(side, centre) {
		if f.gapAlong(normal) <= 0 {
			normal = opposite(normal)
		} else if f.e.B.tree != nil {
			return false // the parts that are still in the surface will draw it out
		}
	}
	if m.parting, near = f.separate(normal, true); !near {
		return false
	}
	const square = 1 - 1e-9
	lean := m.normal.Dot(normal)
	if lean > square || (lean > -0.5 || m.gap > 0) && !f.e.A.mesh.shields(m.partA, m.normal) {
		return true
	}
	if m.gap > 0 {
		return false // the neighbour is nearer, and speaks for both
	}
	m.normal, m.gap, m.own = normal, f.gapAlong(normal), false
	return true
}

// pressedThrough reports whether a piece is behind the surface that its shape
// last touched. It must go back the way that it came, and not out of the far side.
func (f *Finder) pressedThrough(side *face, centre geom.Vec3) bool {
	const facingAway, level, curve = -0.8, 0.02, 0.05 // a cosine, metres, and a slope
	return side.normal.Dot(f.e.Axis) < facingAway &&
		math.Abs(side.normal.Dot(f.e.Last)-side.offset) < level+float64(curve*centre.Sub(f.e.Last).Len())
}

// merge sorts the meetings' points by normal, and makes a patch or two of each sort.
func (f *Finder) merge() {
	e := f.e
	if e.Axis = (geom.Vec3{}); len(f.meetings) == 0 {
		return
	}
	slices.SortFunc(f.meetings, func(a, b meeting) int {
		if a.gap != b.gap {
			return cmp.Compare(a.gap, b.gap)
		}
		return cmp.Or(cmp.Compare(a.partA, b.partA), cmp.Compare(a.partB, b.partB))
	})
	const outlined = 16
	var lead *meeting // the deepest that has any points
	f.normals = f.normals[:0]
	for i := range f.meetings {
		m := &f.meetings[i]
		f.a, f.b = e.A.piece(m.partA, &f.room), e.B.piece(m.partB, nil)
		if lead != nil && e.A.mesh == nil {
			f.follow(m, lead)
		}
		// Among so many, those that bear no weight yet have no need of their outlines.
		m.sketchy = i >= outlined && lead != nil && m.own && m.gap > max(lead.gap, 0)+bearing
		if f.file(m) && lead == nil {
			lead, e.Axis = m, m.normal
		}
	}
	for i, normal := range f.normals {
		f.patches = reduce(f.patches, normal, f.points[i], true)
	}
}

// alike is the cosine within which normals share a patch.
const alike = 0.998

// follow gives a meeting the lead's normal if that parts it as well as it parts
// the lead. So nothing catches on the joins in a level floor of parts.
func (f *Finder) follow(m, lead *meeting) {
	if m.normal.Dot(lead.normal) > alike {
		return
	}
	if gap := f.gapAlong(lead.normal); gap >= lead.gap-bearing && math.Abs(gap) < math.Abs(lead.gap)+bearing {
		m.normal, m.gap, m.own = lead.normal, gap, false
	}
}

// file adds a meeting's points to those of its normal, and reports whether it has any.
func (f *Finder) file(m *meeting) bool {
	sort := slices.IndexFunc(f.normals, func(n geom.Vec3) bool { return n.Dot(m.normal) > alike })
	if sort < 0 {
		if sort = len(f.normals); sort == maxNormals {
			return false
		}
		f.points[sort] = f.points[sort][:0]
	}
	points, had := f.points[sort], len(f.points[sort])
	if m.sketchy {
		points = append(points, f.nearest(m.parting))
	} else {
		points = f.meet(points, &f.couple, m.parting, m.own)
	}
	for i := had; i < len(points); i++ {
		points[i].PartA, points[i].PartB = m.partA, m.partB
	}
	if f.points[sort] = points; had == 0 && len(points) > 0 {
		f.normals = append(f.normals, m.normal)
	}
	return len(points) > had
}
