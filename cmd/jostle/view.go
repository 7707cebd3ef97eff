package main

import (
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/cmd/jostle/internal/viewer"
	"github.com/jostle/jostle/worlds"
)

type viewFlags struct {
	listen    string
	noBrowser bool
	paused    bool
	threads   int
	seed      int64
	set       []string
}

func viewCommand() *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use:   "view SCENE|RECORDING",
		Short: "Watch, inspect and edit a scene or a recording in the browser",
		Example: `  jostle view zombies
  jostle view mine/plaza.yaml --set agents.people.spawn.count=500
  jostle view town.jrec`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.view(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:0", "serve at this `HOST:PORT`; port 0 is any that is free")
	flags.BoolVar(&f.noBrowser, "no-browser", false, "only print the address")
	flags.BoolVar(&f.paused, "paused", false, "wait at the first tick")
	flags.IntVar(&f.threads, "threads", 0, "use `N` threads (default: one for each core)")
	flags.Int64Var(&f.seed, "seed", 0, "use the seed `N`, and not the scene's")
	flags.StringArrayVar(&f.set, "set", nil, "override a value of the scene by its `PATH=VALUE`; may be repeated")
	return cmd
}

func (f *viewFlags) view(cmd *cobra.Command, name string) error {
	host, _, err := net.SplitHostPort(f.listen)
	if err != nil {
		return fmt.Errorf("--listen takes HOST:PORT, as in 127.0.0.1:8080, not %q", f.listen)
	}
	if err := checkThreads(cmd, f.threads); err != nil {
		return err
	}
	with, err := overrides(f.set)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("seed") {
		with = append(with, worlds.Seed(f.seed))
	}
	options := viewer.Options{Name: name, Threads: f.threads, Paused: f.paused, Host: host, Log: cmd.ErrOrStderr()}
	if extension(name) == recordingExtension {
		if len(with) > 0 {
			return errors.New("--seed and --set are for a scene: a recording cannot be changed")
		}
		file, err := openRecording(cmd, name)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Recording = file.Recording
	} else {
		with = append(with, worlds.Threads(f.threads))
		options.Load = func() (*worlds.World, error) { return worlds.Load(name, with...) }
	}
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	v, err := viewer.New(options)
	if err != nil {
		return err
	}
	f.announce(cmd, listener.Addr().(*net.TCPAddr))
	if err := v.Serve(cmd.Context(), listener); err != nil {
		return failure{err}
	}
	return nil
}

func (f *viewFlags) announce(cmd *cobra.Command, at *net.TCPAddr) {
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = "localhost"
	}
	if !at.IP.IsLoopback() {
		cmd.PrintErrln("warning: anyone who can reach this address can control the viewer, and download the scene with its files")
	}
	address := "http://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/"
	cmd.Printf("%s\n", address)
	if !f.noBrowser && openBrowser(address) != nil {
		cmd.PrintErrln("Open that address in a browser.")
	}
	cmd.PrintErrln("Ctrl-C stops the viewer.")
}

func openBrowser(address string) error {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", address)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // the address has been printed in any case
	return nil
}
