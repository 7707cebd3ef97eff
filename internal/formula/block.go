package formula

import (
	"math/bits"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/prefetch"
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

	keyed   bool // rowKeys are this block's
	rowKeys [BlockRows]random.Key
}

// Rows is a set of a block's rows.
type Rows uint64

// Poll gathers an answer from each of a block's rows, with no branch. It takes them
// from first to last, as the processor fetches ahead only for a walk in one direction.
type Poll uint64

// Next returns the poll with one more row's answer.
func (p Poll) Next(yes bool) Poll {
	var bit Poll
	if yes {
		bit = 1
	}
	return p*2 + bit
}

// Ayes returns the rows that said yes, once all have answered.
func (b *Block) Ayes(p Poll) Rows { return Rows(bits.Reverse64(uint64(p)) >> (BlockRows - len(b.Who))) }

// First returns the lowest row of a set that is not empty.
func (r Rows) First() int { return bits.TrailingZeros64(uint64(r)) & (BlockRows - 1) }

// Rest returns all but the first.
func (r Rows) Rest() Rows { return r & (r - 1) }

// Move makes it the block that starts at a row, given the identities up to the last that it may take.
func (b *Block) Move(first int, who []components.Identity) {
	b.First, b.Who, b.keyed = first, who[first:min(first+BlockRows, len(who))], false
	Share(b, who)
}

// Rows returns all that it has.
func (b *Block) Rows() Rows { return 1<<len(b.Who) - 1 }

// Share returns a block's part of one of its table's columns, and asks the cache for the next block's.
func Share[T any](b *Block, column []T) []T {
	share, rest := column[b.First:][:len(b.Who)], column[b.First+len(b.Who):]
	prefetch.All(rest[:min(len(rest), BlockRows)])
	return share
}

// key is what Compiler.Key gives for a row.
func (b *Block) key(row int) random.Key {
	if b.keyed {
		return b.rowKeys[row]
	}
	return b.Group.With(uint64(b.Who[row].Index))
}

// keys returns each row's, which it works out once.
func (b *Block) keys() []random.Key {
	keys := b.rowKeys[:len(b.Who)]
	if !b.keyed {
		group := b.Group
		for row, who := range b.Who {
			keys[row] = group.With(uint64(who.Index))
		}
		b.keyed = true
	}
	return keys
}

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
