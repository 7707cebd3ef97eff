package take

import "github.com/jostle/jostle/internal/spool"

// Writer makes a file of shots. It keeps what grows with their number in a spool.
type Writer interface {
	Add(*Shot)
	// Load returns about how much of the format's room the shots so far have used.
	Load() Load
	// Finish returns the file.
	Finish() (*spool.Script, error)
}

// Load is what a format has a limit on.
type Load struct{ Bytes, Nodes float64 }

// Plus returns the sum of two.
func (l Load) Plus(m Load) Load { return Load{l.Bytes + m.Bytes, l.Nodes + m.Nodes} }

// Within reports whether it is at most a limit.
func (l Load) Within(limit Load) bool { return l.Bytes <= limit.Bytes && l.Nodes <= limit.Nodes }

// Cost is the most that an actor is likely to take in a file: that is, if it never comes to rest.
type Cost struct {
	Form   float64 // bytes for its form or figure, which others may share
	Own    Load    // once
	Sample float64 // bytes for each shot
}

// Names numbers texts, in order of first appearance. The zero value is ready.
type Names struct {
	List    []string
	numbers map[string]int
}

// Number returns a text's place in the list, to which it is added if need be.
func (n *Names) Number(text string) int {
	number, known := n.numbers[text]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]int{}
		}
		number, n.List = len(n.List), append(n.List, text)
		n.numbers[text] = number
	}
	return number
}
