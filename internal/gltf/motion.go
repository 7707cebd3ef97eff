package gltf

import "github.com/jostle/jostle/internal/figure"

// Motion is how a node moves when all of a file's animations play once, together.
// That is how a tool that writes one for each object means them. Where two set
// the same thing, the first wins.
type Motion struct {
	parent      *Motion
	local       figure.Transform
	tracks      [3]*figure.Track // by property
	start, undo figure.Matrix    // its place at time 0, and the inverse
	moves       bool             // it or an ancestor has keys that differ
	// Scales is whether that changes its size.
	Scales bool
}

// motions returns one for each node.
func (f *file) motions(t *tree) []Motion {
	all := make([]Motion, len(f.Nodes))
	for _, clip := range f.clips() {
		for k := range clip.Tracks {
			track := &clip.Tracks[k]
			if m := &all[track.Bone]; m.tracks[track.Property] == nil {
				m.tracks[track.Property] = track
				m.moves, m.Scales = m.moves || !track.Still(), m.Scales || !track.Still() && track.Property == figure.Scale
			}
		}
	}
	for _, i := range t.order {
		m := &all[i]
		m.local = t.locals[i]
		m.start = m.localAt(0)
		if t.parents[i] >= 0 {
			m.parent = &all[t.parents[i]]
			m.start, m.moves, m.Scales = m.parent.start.Mul(&m.start), m.moves || m.parent.moves, m.Scales || m.parent.Scales
		}
		f.inReach(i, &m.start)
		m.undo = m.start.Inverse()
	}
	return all
}

func (m *Motion) orNil() *Motion {
	if !m.moves || !m.undo.Finite() {
		return nil
	}
	return m
}

func (m *Motion) localAt(seconds float64) figure.Matrix {
	local := m.local
	for _, track := range m.tracks {
		if track != nil {
			track.Sample(seconds, &local)
		}
	}
	return local.Matrix()
}

// At returns the map from where the node's points start to where they are at a time.
func (m *Motion) At(seconds float64) figure.Matrix {
	moved := m.undo
	for n := m; n != nil; n = n.parent {
		local := n.localAt(seconds)
		moved = local.Mul(&moved)
	}
	return moved
}
