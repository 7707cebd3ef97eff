package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scene"
)

func graphCommand() *cobra.Command {
	var asDOT bool
	cmd := &cobra.Command{
		Use:   "graph BEHAVIOUR",
		Short: "Print a behaviour's state machine as Mermaid, or as DOT",
		Example: `  jostle graph people.fsm.yaml
  jostle graph people.fsm.yaml --dot | dot -Tsvg > people.svg`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			chart, err := readChart(filepath.ToSlash(args[0]))
			if err != nil {
				return err
			}
			text := chart.Mermaid()
			if asDOT {
				if text, err = chart.DOT(); err != nil {
					return err
				}
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().BoolVar(&asDOT, "dot", false, "print DOT, for Graphviz")
	return cmd
}

// readChart reads the states and transitions of a behaviour, which is all that a drawing needs.
func readChart(name string) (*fsm.Chart, error) {
	files := scene.Files{Report: new(diag.Report), Open: scene.FromDisk, Kept: map[string][]byte{}}
	data, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	root := doc.Parse(files.Report, name, data)
	if root == nil {
		return nil, files.Report.Err()
	}
	if isScene(root) {
		return nil, fmt.Errorf("%s is a scene; give one of its behaviour files", name)
	}
	chart := fsm.Parse(files.Report, root)
	return chart, files.Report.Err()
}

// isScene reports whether a file has a section that only a scene may have.
func isScene(root *doc.Node) bool {
	sections := []string{"agents", "walkers", "balls", "sand", "bodies", "soft", "shapes", "timeline"}
	return slices.ContainsFunc(sections, func(key string) bool { return root.Get(key) != nil })
}
