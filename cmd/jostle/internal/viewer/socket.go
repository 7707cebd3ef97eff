package viewer

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
)

// socket joins a tab to the session, for as long as it is open.
func (v *Viewer) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // it has been answered
	}
	defer conn.CloseNow()
	t := newTab()
	if !v.session.ask(r.Context(), func(s *session) { s.join(t) }) {
		return
	}
	defer v.session.ask(context.Background(), func(s *session) { s.leave(t) })

	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	go func() {
		defer stop()
		for {
			select {
			case message := <-t.outbox:
				if conn.Write(ctx, websocket.MessageBinary, message) != nil {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		_, text, err := conn.Read(ctx)
		if err != nil {
			return
		}
		var q request
		malformed := json.Unmarshal(text, &q)
		if !v.session.ask(ctx, func(s *session) { s.obey(t, q, malformed) }) {
			return
		}
	}
}
