package viewer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/worlds"
)

// settling is how long an editor is given to finish saving.
const settling = 80 * time.Millisecond

// editor follows the files of a live scene.
type editor struct {
	watcher  *fsnotify.Watcher // nil until the session runs
	running  map[string][]byte // the text of each file on disk that the world has
	reloaded map[string]bool
	problem  error   // with what is on disk now
	warnings []error // of what cannot be watched
}

func (e *editor) follow(source worlds.Source) {
	e.running, e.reloaded = maps.Clone(source.Files), map[string]bool{}
	maps.DeleteFunc(e.running, func(name string, _ []byte) bool {
		_, err := filepath.EvalSymlinks(name)
		return err != nil // it is built in
	})
	e.watchFolders()
}

// watchFolders watches folders and not files, since many editors save by replacing one.
func (e *editor) watchFolders() {
	if e.watcher == nil {
		return
	}
	e.warnings = nil
	names := slices.Collect(maps.Keys(e.running))
	for _, p := range problemsOf(e.problem) {
		names = append(names, p.Pos.File)
	}
	for _, name := range names {
		if target, err := filepath.EvalSymlinks(name); err == nil {
			if err := errors.Join(e.watcher.Add(filepath.Dir(name)), e.watcher.Add(filepath.Dir(target))); err != nil {
				e.warnings = append(e.warnings, fmt.Errorf("changes to %s will not be noticed: %w", name, err))
			}
		}
	}
}

// concerns reports whether a file that has changed is one of the scene's, or might mend it.
func (e *editor) concerns(changed string) bool {
	for name := range e.running {
		if target, _ := filepath.EvalSymlinks(name); slices.Contains([]string{path.Base(name), filepath.Base(target)}, filepath.Base(changed)) {
			return true
		}
	}
	return e.problem != nil && strings.Contains(e.problem.Error(), filepath.Base(changed))
}

// watch has the session refresh itself when its files are saved, and returns what ends that.
func (s *session) watch(ctx context.Context) (stop func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		s.editor.warnings = []error{fmt.Errorf("changes to the scene's files will not be noticed: %w", err)}
		return func() {}
	}
	s.editor.watcher = watcher
	s.editor.watchFolders()
	go func() {
		var settled <-chan time.Time
		changed := map[string]bool{}
		for {
			select {
			case event, open := <-watcher.Events:
				if !open {
					return
				}
				if changed[event.Name] = true; settled == nil {
					settled = time.After(settling)
				}
			case <-watcher.Errors: // some events were lost, and the next save will do
			case <-settled:
				names := slices.Collect(maps.Keys(changed))
				clear(changed)
				settled = nil
				s.ask(ctx, func(s *session) {
					if slices.ContainsFunc(names, s.editor.concerns) {
						s.report(s.refresh())
					}
				})
			}
		}
	}()
	return func() { _ = watcher.Close() } // there is nothing to do about it
}

// refresh brings the run up to date with its files: by swapping behaviours if it can, and else by starting again.
func (s *session) refresh() error {
	e, saved := &s.editor, map[string][]byte{}
	for name, had := range e.running {
		text, err := scene.FromDisk(name)
		if err != nil {
			return err
		}
		if !bytes.Equal(text, had) {
			saved[name] = text
		}
	}
	if len(saved) > 0 && s.tape.fault != nil {
		if s.tape.revive() != nil {
			return s.restart()
		}
		s.at, s.playing = s.tape.last, true
		for name := range e.reloaded { // it may have gone back to before one of them
			if saved[name] == nil {
				saved[name] = e.running[name]
			}
		}
	}
	// One file may need what another has just gained, so those that fail are tried again.
	var failure error
	for left := len(saved) + 1; len(saved) < left; {
		left, failure = len(saved), nil
		for _, name := range slices.Sorted(maps.Keys(saved)) {
			switch err := s.tape.live.Reload(name, saved[name]); {
			case errors.Is(err, worlds.ErrNotBehaviour):
				return s.restart()
			case err != nil:
				failure = err
			default:
				e.running[name], e.reloaded[name], s.at = saved[name], true, s.tape.last
				delete(saved, name)
				s.announce("Reloaded " + path.Base(name))
			}
		}
	}
	return failure
}

// report shows what is wrong with the files, or that nothing is.
func (s *session) report(problem error) {
	if s.editor.problem = problem; problem != nil {
		s.print(problem)
		s.editor.watchFolders()
	}
	s.changed()
}

func (s *session) print(err error) { fmt.Fprintln(s.Log, err) }

// problemsOf returns each place that an error names, with its message.
func problemsOf(errs ...error) (all []*diag.Problem) {
	for _, err := range errs {
		if many, ok := errors.AsType[diag.Problems](err); ok {
			all = append(all, many...)
		} else if one, ok := errors.AsType[*diag.Problem](err); ok {
			all = append(all, one)
		} else if err != nil {
			all = append(all, &diag.Problem{Message: err.Error()})
		}
	}
	return all
}
