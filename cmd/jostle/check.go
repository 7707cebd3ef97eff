package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Report the errors and warnings of scenes and behaviours",
		Long: `Report the errors and warnings of scenes and behaviours. A scene is checked with
the behaviours that it names. A behaviour alone takes the names under its "needs" on trust.`,
		Example: "  jostle check town.yaml people.fsm.yaml",
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, names []string) (all error) {
			for _, name := range names {
				warnings, err := worlds.Check(name)
				for _, warning := range warnings {
					cmd.PrintErrln(warning)
				}
				all = errors.Join(all, err)
				if err == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: no errors\n", name)
				}
			}
			return all
		},
	}
}
