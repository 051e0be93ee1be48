package main

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// A moveKey names one question of one wizard in one duel.
type moveKey struct {
	duel     int
	wizard   duel.ID
	question int
}

// A crashTest plays duels at a club, and kills the club at random moments.
type crashTest struct {
	t *testing.T

	// mu guards the fields below.
	mu   sync.Mutex
	dice *rand.Rand
	// acknowledged holds each answer that the club has called saved.
	acknowledged map[moveKey]duel.Answer
	club         *exec.Cmd
	// savesLeft counts the acknowledgements until the club is killed.
	savesLeft int
	kills     int
}

// play plays one seat until its duel is over or its connection breaks, and reports whether the duel is over.
// The loser surrenders once he is in lastTurn.
func (c *crashTest) play(client *netclient.Client, id int, isLoser bool, lastTurn int) (isOver bool) {
	defer client.Close()
	var view duel.View
	sent := map[int]duel.Answer{}
	for !view.Over {
		select {
		case update := <-client.Updates():
			switch u := update.(type) {
			case nil, netclient.Interrupted:
				return false
			case netclient.Happened:
				_ = view.Apply(u.Event) // The client has checked the event.
			case netclient.Asked:
				key := moveKey{id, view.You, u.Question.ID}
				sent[key.question] = c.choose(key, u.Question, isLoser && view.Now().Turn >= lastTurn)
				client.Answer(u.Question.ID, sent[u.Question.ID])
			case netclient.Saved:
				c.noteSaved(moveKey{id, view.You, u.ID}, sent[u.ID])
			}
		case <-time.After(process.Timeout):
			c.t.Errorf("duel %d is stuck", id)
			return false
		}
	}
	return true
}

// choose returns an answer. Its gestures are random, so that a move which is lost and made again would differ, and
// they cast nothing that does harm.
func (c *crashTest) choose(key moveKey, q duel.Question, surrenders bool) duel.Answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, isSaved := c.acknowledged[key]; isSaved {
		c.t.Errorf("duel %d asks question %d again, though its answer was called saved", key.duel, q.ID)
	}
	answer := q.Usual
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return answer
	}
	letters := string([]byte{"W-"[c.dice.IntN(2)], "SW-"[c.dice.IntN(3)]})
	if surrenders {
		letters = "PP"
	}
	answer.Gestures = dueltest.Gestures(letters)
	return answer
}

// noteSaved notes an acknowledgement. If that is the last before a crash, it kills the club a random moment later,
// while the other players' moves are on their way to the disk.
func (c *crashTest) noteSaved(key moveKey, answer duel.Answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.acknowledged[key] = answer
	c.savesLeft--
	if c.savesLeft == 0 {
		time.Sleep(time.Duration(c.dice.IntN(2000)) * time.Microsecond)
		_ = c.club.Process.Kill()
		c.kills++
	}
}

// playUntilCrash starts the club, and plays each duel in lastTurns. It removes those that are seen to end.
func (c *crashTest) playUntilCrash(dir string, members [2]*clubtest.Member, lastTurns map[int]int) {
	var url string
	url, c.club = process.ServeClub(c.t, dir)
	defer process.Kill(c.club)
	c.savesLeft = 1 + c.dice.IntN(8)
	// Every seat is taken before any is played, since the club cannot be dialled once it has been killed.
	seats := map[int][2]*clubtest.Seat{}
	for id := range lastTurns {
		seats[id] = [2]*clubtest.Seat{sit(c.t, url, members[0], id), sit(c.t, url, members[1], id)}
	}
	var players sync.WaitGroup
	ended := make(chan int, len(seats))
	for id, pair := range seats {
		players.Go(func() { c.play(pair[0].Client, id, id%2 == 0, lastTurns[id]) })
		players.Go(func() {
			if c.play(pair[1].Client, id, id%2 == 1, lastTurns[id]) {
				ended <- id
			}
		})
	}
	players.Wait()
	for len(ended) > 0 {
		delete(lastTurns, <-ended)
	}
}

func TestKillingTheClubLosesNoSavedMoveAndRatesEachDuelOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	url, club := process.ServeClub(t, dir)
	ann, bob := clubtest.SignUp(t, url, "Ann"), clubtest.SignUp(t, url, "Bob")
	lastTurns := map[int]int{ann.Challenge(bob, clubtest.RatedLive): 25}
	for _, lastTurn := range []int{4, 9, 14, 20} {
		lastTurns[ann.Challenge(bob, clubtest.RatedSlow)] = lastTurn
	}
	duels := len(lastTurns)
	process.Kill(club)

	c := crashTest{t: t, dice: rand.New(rand.NewPCG(1, 8)), acknowledged: map[moveKey]duel.Answer{}}
	for len(lastTurns) > 0 && !t.Failed() {
		c.playUntilCrash(dir, [2]*clubtest.Member{ann, bob}, lastTurns)
	}
	t.Logf("%d kills, and %d acknowledged moves", c.kills, len(c.acknowledged))
	if c.kills < 3 {
		t.Errorf("the club was killed only %d times", c.kills)
	}

	db, err := store.Open(dir)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	stored := storedAnswers(t, db, duels)
	for key, answer := range c.acknowledged {
		if got, found := stored[key]; !found || got.Gestures != answer.Gestures {
			t.Errorf("%+v was saved as %v, and is now %v (found: %v)", key, answer, got, found)
		}
	}
	checkRatedOnce(t, db, duels)
}

// storedAnswers returns the answers in all of a club's duels, whose IDs run from 1 to count.
func storedAnswers(t *testing.T, db *store.Store, count int) map[moveKey]duel.Answer {
	t.Helper()
	answers := map[moveKey]duel.Answer{}
	for id := 1; id <= count; id++ {
		moves, err := db.Moves(id)
		must(t, err)
		for line := range strings.Lines(moves) {
			var input record.Input
			must(t, json.Unmarshal([]byte(line), &input))
			key := moveKey{id, input.Wizard, input.Question}
			answers[key] = duel.Answer{}
			if input.Answer != nil {
				answers[key] = *input.Answer
			}
		}
	}
	return answers
}

// checkRatedOnce checks that each player's rating has moved by the sum of one change for each duel.
func checkRatedOnce(t *testing.T, db *store.Store, count int) {
	t.Helper()
	gains := map[store.MemberID]float64{}
	for id := 1; id <= count; id++ {
		d, err := db.Duel(id)
		must(t, err)
		for i, player := range d.Players {
			gain := player.NewRating.V - player.OldRating.V
			if d.State != clubwire.Played || gain == 0 || (gain > 0) != (d.Winner == duel.ID(i+1)) {
				t.Errorf("duel %d is %s, won by %d, and gave wizard %d %v points", id, d.State, d.Winner, i+1, gain)
			}
			gains[player.ID] += gain
		}
	}
	for member, gain := range gains {
		rating, err := db.Rating(member, "")
		must(t, err)
		if excess := rating.Value - glicko.Unrated.Value - gain; rating.Duels() != count || excess*excess > 1e-12 {
			t.Errorf("%d duels have given %v points, but the rating is %+v", count, gain, rating)
		}
	}
}
