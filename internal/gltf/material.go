package gltf

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// sRGB encodes linear light (IEC 61966-2-1).
func sRGB(light geom.Vec3) color.RGBA {
	encode := func(x float64) uint8 {
		if x = geom.Clamp(x, 0, 1); x > 0.0031308 {
			return uint8(float64(255*1.055*geom.Pow(x, 1/2.4)) - 255*0.055 + 0.5)
		}
		return uint8(float64(255*12.92*x) + 0.5)
	}
	return color.RGBA{encode(light.X), encode(light.Y), encode(light.Z), 255}
}

// colour gives a part its patch's base colour, and reports whether any of it can be seen.
func (f *file) colour(p *patch, part *figure.Part) (seen bool) {
	if tints, has := f.attribute(p, p.Attributes, "COLOR_0", "VEC3", "VEC4"); has {
		for _, tint := range tints.vectors() {
			part.Tints = append(part.Tints, sRGB(tint))
		}
	}
	m, at := new(material), p.at
	if p.Material != nil {
		m, at = item(f, p.at, "materials", f.Materials, p.Material)
	}
	factor, use := m.PBRMetallicRoughness.BaseColorFactor, m.PBRMetallicRoughness.BaseColorTexture
	if glossy := m.Extensions.Glossy; glossy != nil {
		factor, use = glossy.DiffuseFactor, glossy.DiffuseTexture
	}
	factor = f.vector(at, "baseColorFactor", factor, 1, 1, 1, 1)
	if part.Color = sRGB(vec(factor)); use != nil {
		f.drape(p, part, at, use)
	}
	if m.AlphaMode != "MASK" && m.AlphaMode != "BLEND" {
		return true
	}
	cutoff := *cmp.Or(m.AlphaCutoff, new(0.5))
	if part.Texture != nil && cutoff > 0 && cutoff <= factor[3] {
		part.Cutoff = float32(cutoff / factor[3])
	}
	return cutoff <= factor[3]
}

// drape gives a part a texture, and its place on it.
func (f *file) drape(p *patch, part *figure.Part, at string, use *textureUse) {
	t := &use.Extensions.Transform
	uvs, has := f.attribute(p, p.Attributes, fmt.Sprint("TEXCOORD_", *cmp.Or(t.TexCoord, &use.TexCoord)), "VEC2")
	if !has {
		return
	}
	part.Texture = f.texture(at, use.Index)
	offset, scale := f.vector(at, "offset", t.Offset, 0, 0), f.vector(at, "scale", t.Scale, 1, 1)
	sin, cos := geom.SinCos(f.vector(at, "rotation", []float64{t.Rotation}, 0)[0])
	for i := range uvs.len() {
		u, v := float64(uvs.at(i)[0])*scale[0], float64(uvs.at(i)[1])*scale[1]
		part.UVs = append(part.UVs, [2]float32{
			float32(offset[0] + float64(cos*u) + float64(sin*v)), float32(offset[1] - float64(sin*u) + float64(cos*v)),
		})
	}
}

var wraps = map[whole]figure.Wrap{33071: figure.Clamp, 33648: figure.Mirror}

func (f *file) texture(by string, i *whole) *figure.Texture {
	t, at := item(f, by, "textures", f.Textures, i)
	if f.textures[*i] != nil {
		return f.textures[*i]
	}
	made := f.image(at, t.Source)
	if t.Sampler != nil {
		s, _ := item(f, at, "samplers", f.Samplers, t.Sampler)
		made.Wrap = [2]figure.Wrap{wraps[s.WrapS], wraps[s.WrapT]}
	}
	f.textures[*i] = &made
	return &made
}
