// Rollback runs two peers whose inputs reach each other late. Each goes on without the other's, and
// when they come, restores the tick that they belong to and simulates again. Both end with one hash.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

func main() {
	if err := run(os.Stdout, 300); err != nil {
		log.Fatal(err)
	}
}

// newScene returns two players who barge through a crowd and throw balls.
func newScene() *worlds.Scene {
	s := new(worlds.Scene)
	s.Set("terrain", worlds.Keys{"plane": []int{20, 20}})
	s.Set("agents.crowd", worlds.Keys{"spawn": worlds.Keys{"count": 150}, "steer": []string{"wander"}})
	for i, name := range players {
		s.Set("agents."+name, worlds.Keys{"push": 10, "vars": worlds.Keys{"move": geom.Vec3{}}})
		s.Set("agents."+name+".spawn.points", []geom.Vec3{{X: float64(10*i - 5)}})
		s.Add("agents."+name+".steer", worlds.Keys{"velocity": "move"})
	}
	s.Set("bodies.balls", worlds.Keys{"shape": worlds.Keys{"sphere": 0.2}, "spawn": worlds.Keys{"count": 0}})
	s.Set("bodies.balls.behaviour.states.fly", nil)
	s.Set("bodies.balls.behaviour.states.gone.enter", []string{"despawn"})
	s.Add("bodies.balls.behaviour.transitions", worlds.Keys{"from": "fly", "to": "gone", "after": 2 * time.Second})
	return s
}

// play stands for a person: now and then it turns, or throws.
func play(w *worlds.World, name string, dice *rand.Rand) error {
	me, way := w.First(name), geom.Vec3{X: dice.NormFloat64(), Z: dice.NormFloat64()}
	switch pose, _ := w.Pose(me, 1); dice.IntN(12) {
	case 0, 1:
		return w.Set(me, "move", way)
	case 2:
		return w.Spawn("balls", pose.At.Add(geom.Vec3{Y: 2.2}), worlds.Keys{"velocity": way.Scale(4)})
	}
	return nil
}

func run(out io.Writer, ticks int) error {
	const longestDelay = 8 // ticks
	var peers [len(players)]*peer
	for i := range peers {
		w, err := newScene().Load(worlds.Threads(i + 1)) // the number of threads changes no result
		if err != nil {
			return err
		}
		defer w.Close()
		peers[i] = &peer{world: w, player: i}
	}
	dice, network := rand.New(rand.NewPCG(1, 2)), map[int][]packet{} // by the tick of arrival
	for now := range ticks + longestDelay + 1 {
		for i, p := range peers {
			if err := p.receive(network[now]); err != nil {
				return err
			}
			if now >= ticks {
				continue // only the last packets are left to come
			}
			if err := play(p.world, players[i], dice); err != nil {
				return err
			}
			sent, err := p.advance()
			if err != nil {
				return err
			}
			arrival := now + 1 + dice.IntN(longestDelay)
			network[arrival] = append(network[arrival], sent)
		}
	}
	for i, p := range peers {
		fmt.Fprintf(out, "%s rolled back %d times, and ends tick %d with the hash %016x\n", players[i], p.rollbacks, p.world.Tick(), p.world.Hash())
	}
	if peers[0].world.Hash() != peers[1].world.Hash() {
		return errors.New("the peers differ")
	}
	return nil
}
