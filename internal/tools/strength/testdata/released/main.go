// Command released plays a bot level of commit 914f524 as an external program, so that today's bots can be measured
// against it. It imports that commit's packages, so scripts/build-released-bot builds it in a copy of that commit.
//
//	released LEVEL SEED
//
// For each answer it writes the nanoseconds that the bot thought to stderr.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/wire"
)

func main() {
	level, err := bot.ParseLevel(os.Args[1])
	check(err)
	seed, err := strconv.ParseUint(os.Args[2], 10, 64)
	check(err)
	player := level.New(bot.Terms{Seed: seed, AllCores: true})

	requests := json.NewDecoder(os.Stdin)
	replies := json.NewEncoder(os.Stdout)
	for asked := 0; ; asked++ {
		var request struct {
			Question wire.Question `json:"question"`
			View     duel.View     `json:"view"`
		}
		err := requests.Decode(&request)
		if errors.Is(err, io.EOF) {
			return
		}
		check(err)

		if asked == 0 {
			// The first search reads the weights and grows the heap, which is not thinking. So another bot makes it.
			spare := level.New(bot.Terms{AllCores: true})
			_, err = spare.Answer(context.Background(), &request.View, duel.Question(request.Question))
			check(err)
		}
		began := time.Now()
		answer, err := player.Answer(context.Background(), &request.View, duel.Question(request.Question))
		check(err)
		fmt.Fprintln(os.Stderr, time.Since(began).Nanoseconds())
		check(replies.Encode(struct {
			ID     int         `json:"id"`
			Answer duel.Answer `json:"answer"`
		}{request.Question.ID, answer}))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
