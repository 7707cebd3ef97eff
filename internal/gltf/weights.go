package gltf

import (
	"fmt"

	"github.com/jostle/jostle/internal/figure"
)

// attach finds what moves each vertex of a patch: its four heaviest joints, or else its node.
func (f *file) attach(p *patch) {
	p.influences = make([]figure.Influence, len(p.vertices))
	p.joints, p.binds = []whole{p.node}, []figure.Matrix{identity}
	for set := 0; f.Nodes[p.node].Skin != nil; set++ {
		name := fmt.Sprint("JOINTS_", set)
		i, has := p.Attributes[name]
		if !has {
			break
		}
		if set == 0 {
			p.joints, p.binds = f.joints(f.nodePath(p.node), f.Nodes[p.node].Skin)
		}
		joints := f.indices(p.at+"."+name, &i, "VEC4", len(p.joints), "joints")
		f.oneEach(p, name, joints)
		weights, has := f.attribute(p, p.Attributes, fmt.Sprint("WEIGHTS_", set), "VEC4")
		if !has {
			f.fail("%s has %s without WEIGHTS_%d", p.at, name, set)
		}
		for k, weight := range weights.numbers {
			weigh(&p.influences[k/4], uint16(joints.numbers[k]), weight)
		}
	}
	for v := range p.influences {
		normalise(&p.influences[v])
	}
}

// weigh puts a joint in its place by weight, and the lightest drops out.
func weigh(in *figure.Influence, joint uint16, weight float32) {
	for k := range in.Weights {
		if weight > in.Weights[k] {
			in.Bones[k], joint = joint, in.Bones[k]
			in.Weights[k], weight = weight, in.Weights[k]
		}
	}
}

// normalise makes weights sum to 1. A vertex with none follows the first joint.
func normalise(in *figure.Influence) {
	sum := in.Weights[0] + in.Weights[1] + in.Weights[2] + in.Weights[3]
	if sum == 0 {
		in.Weights[0], sum = 1, 1
	}
	for k := range in.Weights {
		in.Weights[k] /= sum
	}
}
