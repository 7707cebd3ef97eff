package humanoid

import (
	"image/color"

	"github.com/jostle/jostle/internal/figure"
)

// dress returns a part for each dye.
func dress(coarse bool) (parts []figure.Part) {
	for _, p := range []figure.Part{
		{Name: "top", Dye: figure.Top, Color: color.RGBA{0x3f, 0x7f, 0xbf, 255}},
		{Name: "skin", Dye: figure.Skin, Color: color.RGBA{0xdb, 0xa6, 0x7c, 255}},
		{Name: "hair", Dye: figure.Hair, Color: color.RGBA{0x46, 0x30, 0x1f, 255}},
		{Name: "legs", Dye: figure.Legs, Color: color.RGBA{0x36, 0x45, 0x5f, 255}},
		{Name: "shoes", Dye: figure.Shoes, Color: color.RGBA{0x26, 0x26, 0x2a, 255}},
		{Name: "eyes", Color: color.RGBA{0x22, 0x1c, 0x1c, 255}},
	} {
		for _, t := range body {
			if t.dye != p.Dye || coarse && t.coarse == 0 {
				continue
			}
			if t.addTo(&p, left, coarse); t.paired {
				t.addTo(&p, right, coarse)
			}
		}
		if p.SmoothNormals(); len(p.Triangles) > 0 {
			parts = append(parts, p)
		}
	}
	return parts
}

var body = []tube{
	{dye: figure.Top, sides: 10, coarse: 4, square: 0.25, rings: []ring{ // the trunk
		{xyz(0, 0.945, 0), 0.166, 0.108, 0, on(hips), true},
		{xyz(0, 0.96, 0), 0.168, 0.11, 0, on(hips), false},
		{xyz(0, 1.08, 0.004), 0.146, 0.098, 0, between(spine, hips, 0.4), false},
		{xyz(0, 1.2, 0.008), 0.155, 0.108, 0, between(spine, chest, 0.45), false},
		{xyz(0, 1.32, 0.006), 0.168, 0.114, 0, on(chest), false},
		{xyz(0, 1.425, -0.008), 0.176, 0.082, 0, on(chest), true},
		{xyz(0, 1.478, -0.012), 0.066, 0.056, -0.014, on(chest), false},
	}},
	{dye: figure.Top, sides: 7, coarse: 3, paired: true, rings: []ring{ // a sleeve
		{xyz(0.227, 0.895, -0.001), 0.03, 0.033, 0, on(forearm), true},
		{xyz(0.217, 1.05, -0.012), 0.043, 0.046, 0, on(forearm), false},
		{xyz(0.212, 1.12, -0.018), 0.043, 0.046, 0, between(forearm, upperArm, 0.5), true},
		{xyz(0.205, 1.19, -0.015), 0.046, 0.051, 0, on(upperArm), false},
		{xyz(0.186, 1.35, -0.008), 0.055, 0.061, 0, on(upperArm), false},
		{xyz(0.175, 1.41, -0.008), 0.05, 0.056, 0, between(upperArm, chest, 0.25), true},
		{xyz(0.158, 1.44, -0.008), 0.028, 0.036, 0, between(upperArm, chest, 0.5), false},
	}},
	{dye: figure.Skin, sides: 5, paired: true, rings: []ring{ // a hand
		{xyz(0.222, 0.745, 0.006), 0.01, 0.024, 0, on(hand), false},
		{xyz(0.233, 0.79, 0.006), 0.02, 0.042, 0, on(hand), false},
		{xyz(0.23, 0.845, 0.008), 0.024, 0.043, 0, on(hand), false},
		{xyz(0.227, 0.9, -0.001), 0.02, 0.025, 0, on(forearm), false},
	}},
	{dye: figure.Skin, sides: 6, rings: []ring{ // the neck
		{xyz(0, 1.45, -0.014), 0.054, 0.052, 0, on(chest), false},
		{xyz(0, 1.51, -0.008), 0.047, 0.048, 0, on(neck), false},
		{xyz(0, 1.58, 0), 0.05, 0.052, 0, on(head), false},
	}},
	{dye: figure.Skin, sides: 10, coarse: 4, rings: []ring{ // the head
		{xyz(0, 1.523, 0.042), 0.034, 0.044, -0.012, on(head), false},
		{xyz(0, 1.55, 0.022), 0.064, 0.078, -0.018, on(head), true},
		{xyz(0, 1.595, 0.011), 0.078, 0.095, -0.008, on(head), false},
		{xyz(0, 1.65, 0.007), 0.081, 0.099, 0.012, on(head), true},
		{xyz(0, 1.705, 0.005), 0.07, 0.088, 0, on(head), false},
	}},
	{dye: figure.Skin, sides: 3, rings: []ring{ // the nose, turned about to have a corner in front
		{xyz(0, 1.588, 0.106), -0.015, -0.017, 0, on(head), false},
		{xyz(0, 1.638, 0.097), -0.006, -0.008, 0, on(head), false},
	}},
	{dye: figure.Skin, sides: 4, paired: true, rings: []ring{ // an ear
		{xyz(0.078, 1.595, 0.004), 0.007, 0.01, 0, on(head), false},
		{xyz(0.085, 1.64, -0.002), 0.01, 0.02, 0, on(head), false},
	}},
	{sides: 4, paired: true, rings: []ring{ // an eye
		{xyz(0.033, 1.626, 0.094), 0.01, 0.009, 0, on(head), false},
		{xyz(0.033, 1.642, 0.095), 0.01, 0.009, 0, on(head), false},
	}},
	{dye: figure.Hair, sides: 10, coarse: 4, rings: []ring{
		{xyz(0, 1.63, 0.003), 0.084, 0.103, 0.062, on(head), true},
		{xyz(0, 1.672, 0.005), 0.091, 0.112, 0.036, on(head), false},
		{xyz(0, 1.718, 0.005), 0.075, 0.096, 0.015, on(head), true},
		{xyz(0, 1.746, 0.003), 0.04, 0.054, 0.004, on(head), false},
	}},
	{dye: figure.Legs, sides: 10, square: 0.2, rings: []ring{ // the seat
		{xyz(0, 0.815, -0.004), 0.06, 0.055, 0, on(hips), false},
		{xyz(0, 0.88, -0.008), 0.152, 0.1, 0, on(hips), false},
		{xyz(0, 0.97, 0), 0.154, 0.1, 0, on(hips), false},
	}},
	{dye: figure.Legs, sides: 8, coarse: 4, paired: true, rings: []ring{ // a leg
		{xyz(0.086, 0.075, -0.008), 0.043, 0.049, 0.008, between(shin, foot, 0.3), true},
		{xyz(0.086, 0.2, -0.006), 0.045, 0.05, 0, on(shin), false},
		{xyz(0.086, 0.39, -0.002), 0.057, 0.065, 0, on(shin), false},
		{xyz(0.086, 0.46, 0.01), 0.056, 0.061, 0, between(shin, thigh, 0.2), false},
		{xyz(0.086, 0.51, 0.014), 0.058, 0.065, 0, between(thigh, shin, 0.45), true},
		{xyz(0.086, 0.58, 0.012), 0.064, 0.07, 0, on(thigh), false},
		{xyz(0.087, 0.8, 0.002), 0.083, 0.092, 0, on(thigh), false},
		{xyz(0.078, 0.96, 0), 0.08, 0.088, 0, between(hips, thigh, 0.35), true},
	}},
	{dye: figure.Shoes, sides: 6, coarse: 3, paired: true, lying: true, square: 0.5, rings: []ring{
		{xyz(0.086, 0.034, heel.Z), 0.028, 0.04, 0, on(foot), true},
		{xyz(0.086, 0.046, -0.03), 0.04, 0.054, 0, on(foot), false},
		{xyz(0.086, 0.044, 0.04), 0.043, 0.052, 0, on(foot), false},
		{xyz(0.088, 0.026, 0.12), 0.048, 0.031, 0, between(toes, foot, 0.3), false},
		{xyz(0.086, 0.019, 0.172), 0.04, 0.023, 0, on(toes), true},
		{xyz(0.084, 0.015, 0.195), 0.02, 0.012, 0, on(toes), false},
	}},
}
