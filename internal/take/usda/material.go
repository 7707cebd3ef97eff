package usda

import (
	"bytes"
	"fmt"
	"image/color"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/take"
)

// finish is what tells one material from another.
type finish struct {
	name    string
	primvar string     // that has its colour; or else
	colour  color.RGBA // with
	texture *figure.Texture
	cutoff  float32
	glossy  bool
}

// material is a UsdPreviewSurface.
type material struct {
	finish
	prim          string
	worn, differs bool // its primvar has had a colour, and more than one
}

const (
	displayColor = "displayColor"
	bindable     = `prepend apiSchemas = ["MaterialBindingAPI"]`
)

var slotPrimvars = [take.Slots]string{take.Outer: displayColor, take.Inner: "innerColor"}

func (w *Writer) material(f finish) *material {
	m := w.materialOf[f]
	if m == nil {
		m = &material{finish: f, prim: w.materialNames.claim(f.name)}
		w.materialOf[f], w.materials = m, append(w.materials, m)
	}
	return m
}

// partMaterial returns that of a part of a form, among the things of some name.
func (w *Writer) partMaterial(name string, p *take.Part) *material {
	switch p.Slot {
	case take.Fixed:
		return w.material(finish{name: fmt.Sprintf("%s_%02x%02x%02x", name, p.Color.R, p.Color.G, p.Color.B), colour: p.Color, glossy: p.Glossy})
	case take.Inner:
		name += "_inner"
	}
	return w.material(finish{name: name, primvar: slotPrimvars[p.Slot], glossy: p.Glossy})
}

// wear notes a colour that its primvar has. A material that only ever has one needs no primvar, which not all importers read.
func (m *material) wear(c color.RGBA) {
	if m.primvar != "" && !m.worn {
		m.worn, m.colour = true, c
	}
	m.differs = m.differs || m.primvar != "" && c != m.colour
}

func (m *material) bind(p *page) { p.line("rel material:binding = </World/Materials/%s>", m.prim) }

func (w *Writer) writeMaterial(p *page, m *material) error {
	path := "/World/Materials/" + m.prim
	image, err := w.image(m.texture)
	p.open("def Material %q", m.prim)
	p.line("token outputs:surface.connect = <%s/Surface.outputs:surface>", path)
	p.open(`def Shader "Surface"`)
	p.line(`uniform token info:id = "UsdPreviewSurface"`)
	p.line("color3f inputs:diffuseColor = %s", colour(nil, m.colour))
	if image != "" {
		p.line("color3f inputs:diffuseColor.connect = <%s/Texture.outputs:rgb>", path)
	} else if m.differs {
		p.line("color3f inputs:diffuseColor.connect = <%s/Primvar.outputs:result>", path)
	}
	if image != "" && m.cutoff > 0 {
		p.line("float inputs:opacity.connect = <%s/Texture.outputs:a>", path)
		p.line("float inputs:opacityThreshold = %g", m.cutoff)
	}
	p.line("float inputs:roughness = %g", take.Roughness(m.glossy))
	p.line("token outputs:surface")
	if p.close(); image != "" {
		m.writeTexture(p, path, image)
		writeReader(p, "float2", "st", []byte("(0,0)"))
	} else if m.differs {
		writeReader(p, "float3", m.primvar, colour(nil, m.colour))
	}
	p.close()
	return err
}

func writeReader(p *page, kind, primvar string, fallback []byte) {
	p.open(`def Shader "Primvar"`)
	p.line(`uniform token info:id = "UsdPrimvarReader_%s"`, kind)
	p.line("string inputs:varname = %q", primvar)
	p.line("%s inputs:fallback = %s", kind, fallback)
	p.line("%s outputs:result", kind)
	p.close()
}

var wraps = map[figure.Wrap]string{figure.Repeat: "repeat", figure.Clamp: "clamp", figure.Mirror: "mirror"}

func (m *material) writeTexture(p *page, path, image string) {
	l := raster.Linear(m.colour)
	p.open(`def Shader "Texture"`)
	p.line(`uniform token info:id = "UsdUVTexture"`)
	p.line("asset inputs:file = @./%s@", image)
	p.line("float2 inputs:st.connect = <%s/Primvar.outputs:result>", path)
	p.line("float4 inputs:scale = (%g,%g,%g,1)", l[0], l[1], l[2])
	p.line(`token inputs:sourceColorSpace = "sRGB"`)
	p.line("token inputs:wrapS = %q", wraps[m.texture.Wrap[0]])
	p.line("token inputs:wrapT = %q", wraps[m.texture.Wrap[1]])
	p.line("float3 outputs:rgb")
	p.line("float outputs:a")
	p.close()
}

// image saves a texture beside the file, and returns its name, or "" if there is none or no way to.
func (w *Writer) image(t *figure.Texture) (name string, err error) {
	if t == nil || w.beside == nil {
		return "", nil
	}
	if w.images[t] == "" {
		extension := ".jpg"
		if bytes.HasPrefix(t.Encoded, []byte("\x89PNG")) {
			extension = ".png"
		}
		// It is named after its bytes, so it replaces no other image, and exports can share it.
		w.images[t] = fmt.Sprintf("texture_%016x%s", xxh3.Hash(t.Encoded), extension)
		err = w.beside(w.images[t], t.Encoded)
	}
	return w.images[t], err
}
