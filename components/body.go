package components

// Body is what a rigid body is made of at present.
type Body struct {
	Density     float64 // kg/m³
	Friction    float64 // two combine as their geometric mean
	Restitution float64 // two combine as the larger
	Damping     float64 // the rate at which its velocity decays, a second
	SpinDamping float64 // likewise for its spin
}
