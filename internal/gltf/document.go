package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// document is what is read of the JSON. Package json ignores the case of names.
type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string

	Scene      *whole
	Scenes     []struct{ Nodes []whole }
	Nodes      []node
	Meshes     []mesh
	Skins      []skin
	Animations []animation

	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer

	Materials []material
	Textures  []struct{ Source, Sampler *whole }
	Samplers  []struct{ WrapS, WrapT whole }
	Images    []struct {
		URI        string
		BufferView *whole
	}
}

// keyPath spells a path of fields as a file does.
func keyPath(fields string) string {
	return capitals.ReplaceAllStringFunc(strings.ReplaceAll(fields, "span.", ""), strings.ToLower)
}

var capitals = regexp.MustCompile(`(^|\.)(PBR|URI|[A-Z])`)

// whole is an index, count or size. glTF allows it to be written as 1.0 or 1e0.
type whole int32

func (w *whole) UnmarshalJSON(text []byte) error {
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > math.MaxInt32 || x != math.Floor(x) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("value %.40s; expected a whole number from 0 to %d", text, math.MaxInt32), Type: reflect.TypeFor[whole]()}
	}
	*w = whole(x)
	return nil
}

type node struct {
	Name                                 string
	Children                             []whole
	Mesh, Skin                           *whole
	Matrix, Translation, Rotation, Scale []float64
	Weights                              []float64
}

type mesh struct {
	Primitives []primitive
	Weights    []float64
}

type primitive struct {
	Attributes              map[string]whole
	Indices, Material, Mode *whole
	Targets                 []map[string]whole
}

type skin struct {
	Joints              []whole
	InverseBindMatrices *whole
}

type animation struct {
	Name     string
	Channels []struct {
		Sampler *whole
		Target  struct {
			Node *whole
			Path string
		}
	}
	Samplers []struct {
		Input, Output *whole
		Interpolation string
	}
}

// span is where some elements begin, and the type of their numbers.
type span struct {
	BufferView                *whole
	ByteOffset, ComponentType whole
}

type accessor struct {
	span
	Type       string
	Count      whole
	Normalized bool
	Sparse     *struct {
		Count           whole
		Indices, Values span
	}
}

type bufferView struct {
	Buffer                             *whole
	ByteOffset, ByteLength, ByteStride whole
}

type buffer struct {
	URI        string
	ByteLength whole
}

type material struct {
	PBRMetallicRoughness struct {
		BaseColorFactor  []float64
		BaseColorTexture *textureUse
	}
	AlphaMode   string
	AlphaCutoff *float64
	Extensions  struct {
		Glossy *struct {
			DiffuseFactor  []float64
			DiffuseTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index      *whole
	TexCoord   whole
	Extensions struct {
		Transform struct {
			Offset, Scale []float64
			Rotation      float64
			TexCoord      *whole
		} `json:"KHR_texture_transform"`
	}
}

// vector returns a list of numbers that must be as long as its default.
func (f *file) vector(of, key string, given []float64, usual ...float64) []float64 {
	if given == nil {
		return usual
	}
	if len(given) != len(usual) {
		f.fail("%s.%s has %d numbers, not %d", of, key, len(given), len(usual))
	}
	for _, x := range given {
		if math.Abs(x) > farthest {
			f.fail("%s.%s has %g, past the limit of %g", of, key, x, farthest)
		}
	}
	return given
}
