// Command gobot is a Spellcast bot that takes a seat by itself, through package netclient.
// One hand makes Lightning Bolts, and the other Missiles.
//
//	go run ./examples/gobot localhost
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"spellcast/duel"
	"spellcast/netclient"
)

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: gobot ADDR")
	}
	view, err := play(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Won: %v, in turn %d\n", slices.Contains(view.Winners, view.You), view.Now().Turn)
}

func play(addr string) (*duel.View, error) {
	client, err := netclient.Dial(context.Background(), addr, netclient.Options{Name: "Sparks"})
	if err != nil {
		return nil, err
	}
	defer client.Close()
	view := &duel.View{}
	for update := range client.Updates() {
		switch u := update.(type) {
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil {
				return nil, err
			}
		case netclient.Asked:
			client.Answer(u.Question.ID, answer(view, u.Question))
		}
	}
	return view, client.Err()
}

var (
	lightningBolt = []duel.Gesture{duel.Digit, duel.Fingers, duel.Fingers, duel.Digit, duel.Digit}
	missile       = []duel.Gesture{duel.Snap, duel.Digit}
)

func answer(view *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return q.Usual
	}
	made := len(view.Being(view.You).Moves)
	return duel.Answer{Gestures: duel.Gestures{Left: lightningBolt[made%len(lightningBolt)], Right: missile[made%len(missile)]}}
}
