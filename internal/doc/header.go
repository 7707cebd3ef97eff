package doc

import "github.com/jostle/jostle/internal/diag"

// Version is the newest version of the scene and behaviour formats.
const Version = 1

// Header is the keys with which any file may begin.
type Header struct {
	Version int    `key:"version" default:"1" min:"1" help:"Of the file format. A newer one is refused."`
	Schema  string `key:"$schema" help:"The schema for editors, in a file that is written as JSON."`
}

// TooNew reports a file of a later version, whose other keys are best left unjudged.
func TooNew(report *diag.Report, root *Node) bool {
	n := root.Get("version")
	if n == nil {
		return false
	}
	version, _ := n.Number()
	if version > Version {
		report.Errorf(n.Pos, "version %s is newer than this release of Jostle reads, which is version %d", n.Text, Version)
	}
	return version > Version
}
