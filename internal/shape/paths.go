package shape

// Paths gathers faces or polylines in shared blocks of memory, where a slice
// for each would cost an allocation. The zero value is ready.
type Paths struct {
	List  [][]int32
	block []int32
}

func withRoomFor(count int) Paths { return Paths{List: make([][]int32, 0, count)} }

// Add appends a copy of a path to the list.
func (p *Paths) Add(path ...int32) {
	const largestBlock = 1 << 16
	if cap(p.block)-len(p.block) < len(path) {
		p.block = make([]int32, 0, max(len(path), min(2*cap(p.block)+32, largestBlock)))
	}
	start := len(p.block)
	p.block = append(p.block, path...)
	p.List = append(p.List, p.block[start:len(p.block):len(p.block)])
}
