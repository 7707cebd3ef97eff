package main

import (
	"fmt"

	"github.com/jostle/jostle/worlds"
)

var players = [...]string{"red", "blue"}

// window is how many ticks late an input may be.
const window = 16

// packet is one player's input for one tick. A command is bytes, ready for any transport.
type packet struct {
	Player   int
	Tick     int64
	Commands []worlds.Command
}

// peer is one player's machine.
type peer struct {
	world     *worlds.World
	player    int
	past      [window]moment // by tick, round and round
	rollbacks int
}

// moment is the state in which a tick began, and the inputs that are known for it.
type moment struct {
	snapshot []byte
	inputs   [len(players)][]worlds.Command
}

// advance runs a new tick with the commands that this player has given, and returns them for the others.
func (p *peer) advance() (packet, error) {
	sent := packet{p.player, p.world.Tick(), p.world.Withdraw()}
	now := &p.past[sent.Tick%window]
	clear(now.inputs[:])
	now.inputs[p.player] = sent.Commands
	return sent, p.step()
}

// step queues the inputs in order of player, as every peer does.
func (p *peer) step() error {
	now := &p.past[p.world.Tick()%window]
	now.snapshot = p.world.Snapshot(now.snapshot[:0])
	for _, commands := range now.inputs {
		for _, c := range commands {
			if err := p.world.Queue(c); err != nil {
				return err
			}
		}
	}
	return p.world.Step()
}

// receive takes others' inputs for ticks that have run, and simulates again from the earliest that had any.
func (p *peer) receive(packets []packet) error {
	present := p.world.Tick()
	earliest := present
	for _, in := range packets {
		if in.Player == p.player || len(in.Commands) == 0 {
			continue
		}
		if in.Tick >= present || in.Tick < present-window {
			return fmt.Errorf("at tick %d, the input for tick %d is outside the window", present, in.Tick)
		}
		p.past[in.Tick%window].inputs[in.Player], earliest = in.Commands, min(earliest, in.Tick)
	}
	if earliest == present {
		return nil
	}
	p.rollbacks++
	err := p.world.Restore(p.past[earliest%window].snapshot)
	for err == nil && p.world.Tick() < present {
		err = p.step()
	}
	return err
}
