package figure

import "github.com/jostle/jostle/components/geom"

// Rest fills a pose with each bone at rest, relative to its parent.
func (f *Figure) Rest(pose []Transform) {
	for i := range f.Bones {
		pose[i] = f.Bones[i].Rest
	}
}

// Place turns a pose relative to parents into one relative to the figure.
// The two may be the same slice.
func (f *Figure) Place(local, placed []Transform) {
	for i := range f.Bones {
		if parent := f.Bones[i].Parent; parent >= 0 {
			placed[i] = placed[parent].Carry(&local[i])
		} else {
			placed[i] = local[i]
		}
	}
}

// Posed returns the bones relative to the figure, at a time in a clip, or at rest if that is nil.
func (f *Figure) Posed(clip *Clip, time float64) []Transform {
	pose := make([]Transform, len(f.Bones))
	f.Rest(pose)
	if clip != nil {
		clip.Sample(time, pose)
	}
	f.Place(pose, pose)
	return pose
}

// Palette fills in, for each placed bone, the map that it gives to its vertices.
func (f *Figure) Palette(placed []Transform, palette []Matrix) {
	for i := range f.Bones {
		m := placed[i].Matrix()
		palette[i] = m.Mul(&f.Bones[i].Bind)
	}
}

// Blend returns the weighted mean of the bones' maps.
func (in *Influence) Blend(palette []Matrix) (sum Matrix) {
	if in.Weights[1] == 0 {
		return palette[in.Bones[0]]
	}
	for k := 0; k < 4 && in.Weights[k] != 0; k++ {
		m, w := &palette[in.Bones[k]], float64(in.Weights[k])
		sum = Matrix{sum.X.Add(m.X.Scale(w)), sum.Y.Add(m.Y.Scale(w)), sum.Z.Add(m.Z.Scale(w)), sum.At.Add(m.At.Scale(w))}
	}
	return sum
}

// Skin fills in where a palette puts the part's vertices, and their normals unless that is nil.
func (p *Part) Skin(palette []Matrix, vertices, normals []geom.Vec3) {
	for i, v := range p.Vertices {
		m := p.Influences[i].Blend(palette)
		if vertices[i] = m.Apply(v); normals != nil {
			normals[i] = m.Normal(p.Normals[i])
		}
	}
}

// Bounds returns the least box round the skin in a placed pose, or round the bones if there is none.
func (f *Figure) Bounds(placed []Transform) geom.Box {
	box, palette := geom.Bound(), make([]Matrix, len(f.Bones))
	f.Palette(placed, palette)
	for i := range f.Parts {
		vertices := make([]geom.Vec3, len(f.Parts[i].Vertices))
		f.Parts[i].Skin(palette, vertices, nil)
		box = box.Union(geom.Bound(vertices...))
	}
	if len(f.Parts) == 0 {
		for _, bone := range placed {
			box = box.Union(geom.Bound(bone.At))
		}
	}
	return box
}

// SmoothNormals gives each vertex the mean normal of its triangles, by area.
func (p *Part) SmoothNormals() {
	p.Normals = make([]geom.Vec3, len(p.Vertices))
	for _, t := range p.Triangles {
		a := p.Vertices[t[0]]
		normal := p.Vertices[t[1]].Sub(a).Cross(p.Vertices[t[2]].Sub(a))
		for _, v := range t {
			p.Normals[v] = p.Normals[v].Add(normal)
		}
	}
	for i, n := range p.Normals {
		if p.Normals[i] = n.Unit(); p.Normals[i] == (geom.Vec3{}) {
			p.Normals[i].Y = 1
		}
	}
}
