package worlds

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/scene"
)

// MaxThreads is the most threads that a world may have.
const MaxThreads = 1024

// Option changes how a scene is loaded.
type Option func(*options)

type options struct {
	threads int
	open    func(name string) ([]byte, error)
	set     []string

	extensions []extension
}

// Threads sets how many threads share a tick: by default, or for 0, one for each core. It never changes a result.
func Threads(n int) Option { return func(o *options) { o.threads = n } }

// FS reads the scene and its files from a file system, such as a game's embedded assets.
func FS(files fs.FS) Option { return func(o *options) { o.open = scene.From(files) } }

// Set overrides one value of the scene, as in Set("agents.people.radius", "0.3"). The value is YAML.
func Set(path, value string) Option {
	return func(o *options) { o.set = append(o.set, path+"="+value) }
}

// Seed overrides the scene's seed.
func Seed(seed int64) Option { return Set("seed", fmt.Sprint(seed)) }

// Source is all that a world was loaded from.
type Source struct {
	Scene string            // the name of the scene's file
	Files map[string][]byte // by name, with slashes
	Set   []string          // overrides, as PATH=VALUE

	Extensions []string // the names that were given to Extend
}

// Source returns what the world was loaded from. The caller must not change it.
func (w *World) Source() Source { return w.source }

// Load returns the world of a scene file, or else of a built-in scene of that
// name. An error gives the file, line, column and cause of every problem.
func Load(name string, with ...Option) (*World, error) {
	l := newLoader(with)
	root, err := l.root(name)
	if err != nil {
		return nil, err
	}
	return l.load(root, nil)
}

// Load returns a new world, at tick 0, from nothing but the source. It must be given each extension that the source names.
func (s Source) Load(with ...Option) (*World, error) {
	l := newLoader(with)
	for _, name := range s.Extensions {
		if !slices.Contains(l.extensionNames(), name) {
			return nil, fmt.Errorf("it needs the extension %q, which is code that this program has not given it", name)
		}
	}
	l.set, l.files.Open = slices.Concat(s.Set, l.set), func(name string) ([]byte, error) {
		if data, ok := s.Files[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
	root, err := l.root(s.Scene)
	if err != nil {
		return nil, err
	}
	return l.load(root, nil)
}

type loader struct {
	options
	report *diag.Report
	files  *scene.Files
	main   string
}

func newLoader(with []Option) *loader {
	l := &loader{options: options{open: scene.FromDisk}, report: new(diag.Report)}
	for _, option := range with {
		option(&l.options)
	}
	if l.threads == 0 {
		l.threads = min(runtime.GOMAXPROCS(0), MaxThreads)
	}
	l.files = &scene.Files{Report: l.report, Kept: map[string][]byte{}, Open: func(name string) ([]byte, error) {
		if within, ok := strings.CutPrefix(name, builtInFolder); ok {
			return fs.ReadFile(builtIn, "scenes/"+within)
		}
		return l.open(name)
	}}
	return l
}

// root reads the file or built-in scene of a name.
func (l *loader) root(name string) (*doc.Node, error) {
	if l.threads < 0 || l.threads > MaxThreads {
		return nil, fmt.Errorf("threads must be from 1 to %d, not %d", MaxThreads, l.threads)
	}
	l.main = filepath.ToSlash(name)
	data, err := l.files.Read(l.main)
	if missing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, scene.ErrFolder); missing && slices.Contains(builtInNames(), name) {
		l.main = builtInFolder + name + "/" + name + ".yaml"
		data, err = l.files.Read(l.main)
	} else if missing && doc.IsName(name) {
		err = fmt.Errorf("there is no file or built-in scene %q%s", name, diag.Suggest(name, builtInNames()))
	}
	if err != nil {
		return nil, err
	}
	if root := doc.Parse(l.report, l.main, data); root != nil && !doc.TooNew(l.report, root) {
		return root, nil
	}
	return nil, l.report.Err()
}
