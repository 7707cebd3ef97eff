package formula

import (
	"math/bits"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/random"
)

// BlockRows is how many rows a Block has at most: one for each bit of a word.
const BlockRows = 64

// Block is a run of one group's rows in the context's table. A condition that
// is read for all of them at once pays for its calls once, and not for each.
type Block struct {
	*Context
	First int                   // the table's row that is its row 0
	Who   []components.Identity // of each row
	Group random.Key

	Scratch [BlockRows]float64 // for Expr.Numbers
}

// Rows is a set of a block's rows.
type Rows uint64

// After returns the set as it would be after one more row, which is in it if
// a condition holds. A loop from the last row to the first builds a set so, with no branch.
func (r Rows) After(holds bool) Rows {
	var bit Rows
	if holds {
		bit = 1
	}
	return r*2 + bit
}

// First returns the lowest row of a set that is not empty.
func (r Rows) First() int { return bits.TrailingZeros64(uint64(r)) & (BlockRows - 1) }

// Rest returns all but the first.
func (r Rows) Rest() Rows { return r & (r - 1) }

// Rows returns all that it has.
func (b *Block) Rows() Rows { return 1<<len(b.Who) - 1 }

// key is what Compiler.Key gives for a row.
func (b *Block) key(row int) random.Key { return b.Group.With(uint64(b.Who[row].Index)) }

// At turns the context to a row, and returns it. Its Key must be cleared after the last.
func (b *Block) At(row int) *Context {
	b.Row, b.Key = b.First+row, b.key(row)
	return b.Context
}

// Sieve returns those of some rows for which a condition holds. It reads nothing for the others.
type Sieve func(b *Block, among Rows) Rows

// Sieve returns a condition's: its own, or else one that reads a row at a time.
func (e *Expr) Sieve() Sieve {
	if e.Sift != nil {
		return e.Sift
	}
	return rowByRow(e.Bool)
}

func rowByRow(holds func(*Context) bool) Sieve {
	return func(b *Block, among Rows) (held Rows) {
		for rest := among; rest != 0; rest = rest.Rest() {
			if row := rest.First(); holds(b.At(row)) {
				held |= 1 << row
			}
		}
		return held
	}
}
