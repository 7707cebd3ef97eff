package host

import (
	"errors"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/parallel"
)

// pooled stands for a world that has a bug on its worker threads.
type pooled struct{ *parallel.Pool }

func (p pooled) Close() error {
	p.Pool.Close()
	return nil
}

func TestAPanicOnAnyThreadStopsOnlyItsWorld(t *testing.T) {
	var r Registry[pooled]
	load := func() (pooled, error) { return pooled{parallel.NewPool(3)}, nil }
	broken, _ := r.Open(load)
	sound, _ := r.Open(load)
	reached := make(chan struct{}, 8)
	err := r.Use(broken, func(p pooled) error {
		p.Run(cap(reached), func(worker, _ int) {
			if worker != 0 {
				reached <- struct{}{}
				panic("a slip")
			}
			reached <- <-reached // the caller waits until another worker has a part
		})
		return nil
	})
	if !errors.Is(err, ErrInternal) || !strings.Contains(err.Error(), "a slip") {
		t.Errorf("the call that panicked returned %v", err)
	}
	nothing := func(pooled) error { return nil }
	if err := r.Use(broken, nothing); !errors.Is(err, ErrInternal) {
		t.Errorf("the next call returned %v", err)
	}
	if err := errors.Join(r.Use(sound, nothing), r.Close(sound), r.Close(broken)); err != nil {
		t.Error(err)
	}
	if _, err := r.Open(func() (pooled, error) { panic("a slip") }); !errors.Is(err, ErrInternal) {
		t.Errorf("a load that panicked returned %v", err)
	}
}
