package raster

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Staging sets scenes as the pictures do, for a renderer that has a camera of its own. The zero value is ready.
type Staging struct{ set set }

// Dress takes a scene's props. It returns the plinth of its ground, which may have no model,
// and the height of its floor or table, if it has anything to stand on one.
func (st *Staging) Dress(scene *Scene) (plinth Prop, base float64, staged bool) {
	s := &st.set
	if s.dress(scene); len(s.instances) > 0 {
		if last := s.instances[len(s.instances)-1]; !slices.ContainsFunc(scene.Props, func(p Prop) bool { return p.Model == last.Model }) {
			plinth = Prop{Model: last.Model, Color: last.albedo.sRGB()}
		}
	}
	return plinth, s.base, s.staged()
}

// Subject returns the box that a picture of the scene that was last dressed would show.
func (st *Staging) Subject(scene *Scene) geom.Box {
	s := chooseSubject(appendProps(nil, scene.Props...), scene.Figures, withoutStrays(appendPieces(nil, scene.Pieces)))
	if s.bounds.Empty() {
		s = newSubject(bareStage.points)
		s.margin = bareStage.margin
	}
	margin := geom.Vec3{X: s.margin, Z: s.margin}
	return geom.Box{Min: s.bounds.Min.Sub(margin), Max: s.bounds.Max.Add(margin)}
}

// Share returns what to scale a piece by: 1, or less where the near side of a hollow is cut away.
func (st *Staging) Share(piece, eye geom.Vec3) float64 {
	share := 1.0
	for i := range st.set.hollows {
		share *= st.set.hollows[i].share(piece, eye)
	}
	return share
}
