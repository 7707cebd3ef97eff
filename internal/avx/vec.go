package avx

// Vec is a vector in each lane.
type Vec [3]Lanes

func (a Vec) Dot(b Vec) Lanes { return a[0].Mul(b[0]).Add(a[1].Mul(b[1])).Add(a[2].Mul(b[2])) }

// PastAlong returns (a − b)·along, an axis at a time to spare registers.
func (a Vec) PastAlong(b, along Vec) Lanes {
	term := func(axis int) Lanes { return a[axis].Sub(b[axis]).Mul(along[axis]) }
	return term(0).Add(term(1)).Add(term(2))
}

// Update applies an instruction to a and b·s, in place.
func (a Vec) Update(instruction Instruction, b Vec, s Lanes) {
	for axis := range a {
		a[axis].Update(instruction, s.Mul(b[axis]))
	}
}
