package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/jostle/jostle/cmd/internal/host"
)

// args reads the arguments of a call, and keeps the first mistake among them.
type args struct{ err error }

func (a *args) refuse(err error) {
	if a.err == nil {
		a.err = err
	}
}

// need refuses NULL, and returns something that is safe to read instead.
func need[T any](a *args, name string, p *T) *T {
	if p == nil {
		a.refuse(fmt.Errorf("%s %w", name, errNull))
		return new(T)
	}
	return p
}

func (a *args) text(name string, p *C.char) string { return C.GoString(need(a, name, p)) }

func (a *args) texts(name string, p **C.char, count C.size_t) []string {
	all := []string{}
	for _, text := range array[*C.char](a, name, p, count) {
		all = append(all, a.text("an item of "+name, text))
	}
	return all
}

// array returns the caller's own memory, as items of a Go type with the same layout.
func array[T, U any](a *args, name string, p *U, count C.size_t) []T {
	const memory = min(1<<47, math.MaxInt)
	var item T
	switch {
	case unsafe.Sizeof(item) != unsafe.Sizeof(*p):
		a.refuse(fmt.Errorf("%w: %T is not laid out as %T is", host.ErrInternal, p, item))
	case p == nil && count > 0:
		need(a, name, p)
	case count > C.size_t(memory/unsafe.Sizeof(item)):
		a.refuse(fmt.Errorf("%s cannot have %d items", name, count))
	default:
		return unsafe.Slice((*T)(unsafe.Pointer(p)), count)
	}
	return nil
}

// list is the caller's array for a result of any length.
type list[T any] struct {
	items []T
	count *C.size_t
}

func listOf[T, U any](a *args, name string, p *U, capacity C.size_t, count *C.size_t) list[T] {
	return list[T]{array[T](a, name, p, capacity), need(a, "count", count)}
}

// fit reports the length of a result, unless making it failed, and refuses one that is too long.
func (l list[T]) fit(length int, err error) error {
	if err != nil {
		return err
	}
	if *l.count = C.size_t(length); length > len(l.items) {
		return fmt.Errorf("%w: it has %d items, and the capacity is %d", errTooSmall, length, len(l.items))
	}
	return nil
}

func (l list[T]) give(items []T, err error) error {
	if err = l.fit(len(items), err); err == nil {
		copy(l.items, items)
	}
	return err
}

// convert is give for items that C has another form of.
func convert[T, U any](l list[T], items []U, err error, f func(U) T) error {
	if err := l.fit(len(items), err); err != nil {
		return err
	}
	for i, item := range items {
		l.items[i] = f(item)
	}
	return nil
}
