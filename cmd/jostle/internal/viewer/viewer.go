// Package viewer serves a page that shows a scene or a recording, and explains its entities.
//
// One goroutine, the session, owns the world. It records all that it simulates to a temporary file,
// so the past of a scene is a recording too. Each tab has a goroutine that reads its requests and one that
// writes its messages, and is given a new message only once it has shown the last.
package viewer

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

//go:embed page
var page embed.FS

// Options says what to show.
type Options struct {
	Name string
	// Either Load loads the scene, each time that it starts, or there is a Recording.
	Load      func() (*worlds.World, error)
	Recording *record.Recording

	Threads int
	Paused  bool      // it does not start to play when the first tab opens
	Host    string    // a name that it may be reached by, besides localhost and any address
	Log     io.Writer // for errors in the scene's files
}

// Viewer shows one scene or recording to any number of tabs.
type Viewer struct{ session *session }

// New loads what is to be shown. The viewer must then be served.
func New(options Options) (*Viewer, error) {
	s, err := newSession(options)
	return &Viewer{s}, err
}

// Serve runs the viewer until the context ends.
func (v *Viewer) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	server := &http.Server{Handler: v.handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	served := make(chan error)
	go func() {
		err := server.Serve(listener)
		stop()
		served <- err
	}()
	v.session.run(ctx)
	_ = server.Close() // nothing that it is sending matters now
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (v *Viewer) handler() http.Handler {
	assets, _ := fs.Sub(page, "page") // which is a valid name
	files, mux := http.FileServerFS(assets), http.NewServeMux()
	mux.HandleFunc("GET /socket", v.socket)
	mux.HandleFunc("GET /recording.jrec", v.download)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript") // whatever the system's table says
		}
		files.ServeHTTP(w, r)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := v.admit(r); err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// admit refuses other sites' pages, and any name that one of them could have pointed at this machine.
func (v *Viewer) admit(r *http.Request) error {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	_, notAddress := netip.ParseAddr(host)
	if notAddress != nil && !strings.EqualFold(host, "localhost") && (host == "" || !strings.EqualFold(host, v.session.Host)) {
		return fmt.Errorf("the viewer does not answer to the name %q: use its address, or give that name to --listen", host)
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	foreign := site != "" && site != "same-origin" && site != "none"
	if origin != "" && !strings.EqualFold(origin, "http://"+r.Host) || foreign && r.URL.Path != "/" {
		return errors.New("the viewer answers only its own page")
	}
	return nil
}

// download sends all that has been simulated, as a recording.
func (v *Viewer) download(w http.ResponseWriter, r *http.Request) {
	var file io.Reader
	var err error
	done := make(chan struct{})
	if !v.session.ask(r.Context(), func(s *session) {
		file, err = s.tape.whole()
		close(done)
	}) {
		return
	}
	if <-done; err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	name := v.session.title()
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".jrec"}))
	if _, err := io.Copy(w, file); err != nil {
		panic(http.ErrAbortHandler) // so that the browser does not keep a part as if it were the whole
	}
}
