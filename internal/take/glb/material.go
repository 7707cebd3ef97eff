package glb

import (
	"fmt"
	"image/color"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/take"
)

// finish is all that a material is made from.
type finish struct {
	name    string
	colour  color.RGBA
	glossy  bool
	texture *figure.Texture
	cutoff  float32
}

const pointerExtension = "KHR_animation_pointer"

var colourGrain = grain{width: 4, tolerance: 0.002}

func light(c color.RGBA) value {
	l := raster.Linear(c)
	return value{l[0], l[1], l[2], 1}
}

// material returns the one that all things of a finish share.
func (w *Writer) material(f finish) int {
	number, known := w.materials[f]
	if !known {
		name := f.name
		if f.texture == nil {
			name = fmt.Sprintf("%s #%02x%02x%02x", name, f.colour.R, f.colour.G, f.colour.B)
		}
		number = w.addMaterial(name, f)
		w.materials[f] = number
	}
	return number
}

// changingMaterial adds one whose colour follows a track.
func (w *Writer) changingMaterial(name string, f finish, colour *track) int {
	number := w.addMaterial(name, f)
	pointer := object{"pointer": fmt.Sprintf("/materials/%d/pbrMetallicRoughness/baseColorFactor", number)}
	w.animate(colour, object{"path": "pointer", "extensions": object{pointerExtension: pointer}}, linear)
	w.pointers = true
	return number
}

func (w *Writer) addMaterial(name string, f finish) int {
	surface := object{"baseColorFactor": light(f.colour), "metallicFactor": 0, "roughnessFactor": take.Roughness(f.glossy)}
	material := object{"name": name, "pbrMetallicRoughness": surface, "doubleSided": true}
	if f.texture != nil {
		surface["baseColorTexture"] = object{"index": w.texture(f.texture)}
	}
	if f.cutoff > 0 {
		material["alphaMode"], material["alphaCutoff"] = "MASK", f.cutoff
	}
	return w.add("materials", material)
}

var wraps = map[figure.Wrap]int{figure.Repeat: 10497, figure.Clamp: 33071, figure.Mirror: 33648}

func (w *Writer) texture(t *figure.Texture) int {
	number, known := w.textures[t]
	if !known {
		at := w.put(layout{apart: len(w.textures) + 1}, t.Encoded)
		number = w.add("textures", object{
			"source":  w.add("images", object{"bufferView": at.BufferView, "mimeType": t.MIME}),
			"sampler": w.add("samplers", object{"wrapS": wraps[t.Wrap[0]], "wrapT": wraps[t.Wrap[1]]}),
		})
		w.textures[t] = number
	}
	return number
}
