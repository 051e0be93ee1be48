// Command gobot is a Spellcast bot that joins a server by itself, through package netclient.
// Its left hand casts Lightning Bolts, and its right hand casts Missiles.
//
//	go run ./examples/gobot localhost
//
// It uses only public packages, so it can be copied into a module of your own, as docs/bots.md describes.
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

// The gestures of the two spells that the bot casts.
var (
	lightningBolt = []duel.Gesture{duel.Digit, duel.Fingers, duel.Fingers, duel.Digit, duel.Digit}
	missile       = []duel.Gesture{duel.Snap, duel.Digit}
)

// knownRules lists the words of the rule sets that the bot can play. The Warlocks rules have both of its spells, and
// give the usual orders to a wizard who sends only gestures. It leaves out "ban" and "only", which may forbid them.
var knownRules = []string{"warlocks", "parafc", "maladroit", "parafdf", "hp"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gobot ADDR")
	}
	view, err := play(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Won: %v, in turn %d\n", slices.Contains(view.Winners, view.You), view.Now().Turn)
}

// play takes a seat on the server at addr, plays one duel, and returns the bot's last view of that duel.
func play(addr string) (*duel.View, error) {
	options := netclient.Options{Name: "Sparks", KnownRules: knownRules}
	client, err := netclient.Dial(context.Background(), addr, options)
	if err != nil {
		return nil, err
	}
	defer client.Close()

	// The view is all that the bot knows of the duel. Applying each event keeps it up to date.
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

// answer returns the next gesture of each hand's spell. Any other question, such as a target, gets its usual answer.
func answer(view *duel.View, question duel.Question) duel.Answer {
	if _, ok := question.Ask.(duel.AskGestures); !ok {
		return question.Usual
	}
	movesMade := len(view.Being(view.You).Moves)
	return duel.Answer{Gestures: duel.Gestures{
		Left:  lightningBolt[movesMade%len(lightningBolt)],
		Right: missile[movesMade%len(missile)],
	}}
}
