package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/worlds"
)

func builtInNames() (names []string) {
	for _, scene := range worlds.BuiltIns() {
		names = append(names, scene.Name)
	}
	return names
}

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in scenes",
		Example: "  jostle list\n  jostle list --json",
		Args:    takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(builtInNames())
			}
			for _, scene := range worlds.BuiltIns() {
				fmt.Fprintf(cmd.OutOrStdout(), "%-10s %s\n", scene.Name, scene.About)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print only their names, as a JSON array")
	return cmd
}

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME DIR",
		Short:   "Copy a built-in scene into a folder to edit, with schemas for your editor",
		Example: "  jostle new plaza mine\n  jostle run mine/plaza.yaml -o mine.gif",
		Args:    takes(cobra.ExactArgs(2)),
		RunE:    func(cmd *cobra.Command, args []string) error { return copyOut(cmd.OutOrStdout(), args[0], args[1]) },
	}
}

// copyOut writes a built-in scene's files into a folder, unless that would replace any.
func copyOut(out io.Writer, scene, folder string) error {
	files, err := starterFiles(scene)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written", filepath.Join(folder, name))
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(folder, name), files[name], 0o666); err != nil {
			return failure{err}
		}
		fmt.Fprintln(out, "wrote", filepath.Join(folder, name))
	}
	fmt.Fprintf(out, "next: jostle run %s -o %s.gif\n", filepath.Join(folder, scene+".yaml"), scene)
	return nil
}

// starterFiles returns a built-in scene's files and the schemas, by name.
func starterFiles(name string) (files map[string][]byte, err error) {
	i := slices.Index(builtInNames(), name)
	if i < 0 {
		return nil, fmt.Errorf("there is no built-in scene %q%s", name, diag.Suggest(name, builtInNames()))
	}
	files = map[string][]byte{}
	files["scene.schema.json"], files["behaviour.schema.json"], err = backstage.Schemas()
	if err != nil {
		return nil, err
	}
	scene := worlds.BuiltIns()[i].Files
	entries, err := fs.ReadDir(scene, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		files[entry.Name()], err = fs.ReadFile(scene, entry.Name())
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
