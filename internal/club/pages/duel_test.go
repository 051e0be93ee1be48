package pages_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
	"spellcast/netclient"
)

func TestAPlayedDuelIsToldTurnByTurn(t *testing.T) {
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Beat(bob, clubtest.RatedSlow).ID

	page := get(t, fmt.Sprint(c.URL, "duels/", id), http.StatusOK)
	wantAll(t, page.text(), "Ann beats Bob in 2 turns", "Bob surrendered.", "Rated · Classic · 3 days a turn",
		"Ann 1500 → 1662 +162 Winner", "Bob 1500 → 1338 −162", "Turn 1", "Turn 2", "Bob surrenders with both palms.")
	wantAll(t, page.body, fmt.Sprintf(`href="../#replay=%d">Watch the replay`, id), `href="../members/Ann"`,
		"Left hand: Wave", "Right hand: Fingers", "Hit points: 15")
	wantAll(t, get(t, c.URL+"duels", http.StatusOK).text(), "Ann beat Bob")
	wantAll(t, get(t, c.URL+"members/bOB", http.StatusOK).text(),
		"0 won · 0 drawn · 1 lost", "1338?", "Lost against Ann")
	wantAll(t, get(t, c.URL+"leaderboard", http.StatusOK).text(), "– Ann 1662? 1 0 0 – Bob 1338? 0 0 1", "provisional")
}

func TestADrawHasNoWinner(t *testing.T) {
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubwire.Terms{Rules: "warlocks", DaysPerTurn: 1})
	ann.Sit(id).Move("PP")
	bob.Sit(id).Move("PP")
	ann.WaitForEnd(id)

	text := get(t, fmt.Sprint(c.URL, "duels/", id), http.StatusOK).text()
	wantAll(t, text, "Nobody wins, after 1 turn", "The duel is a draw.", "Warlocks")
	wantNone(t, text, "Winner")
	wantAll(t, get(t, c.URL+"duels", http.StatusOK).text(), " drew with ")
	wantAll(t, get(t, c.URL+"members/Ann", http.StatusOK).text(), "Drew against Bob")
}

func TestHitPointsAreThoseAtTheEndOfEachTurn(t *testing.T) {
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubwire.Terms{Rules: "hp=2", DaysPerTurn: 1})
	first, second := ann.Sit(id), bob.Sit(id)
	for range 2 {
		first.Move("K-")
		second.Move("--")
		answerUntilTurnEnds(first)
	}
	ann.WaitForEnd(id)

	page := get(t, fmt.Sprint(c.URL, "duels/", id), http.StatusOK)
	var points []string
	for _, match := range regexp.MustCompile(`(?s)>Bob</bdi>\n<span class="hands">.*?Hit points: (\d+)`).
		FindAllStringSubmatch(page.body, -1) {
		points = append(points, match[1])
	}
	if !slices.Equal(points, []string{"1", "0"}) {
		t.Errorf("Bob's hit points are %v", points)
	}
	wantAll(t, page.text(), "Ann beats Bob in 2 turns", "killed Bob.", "Unrated · Classic, 2 hit points · 1 day a turn")
}

// answerUntilTurnEnds gives the usual answer to every question in the rest of a turn.
func answerUntilTurnEnds(seat *clubtest.Seat) {
	for {
		switch update := seat.Next().(type) {
		case netclient.Asked:
			seat.Answer(update.Question.ID, update.Question.Usual)
		case netclient.Happened:
			if _, hasEnded := update.Event.(duel.TurnEnded); hasEnded {
				return
			}
		case nil:
			return
		}
	}
}

func TestADuelKeepsItsSecretsUntilItEndsOnTime(t *testing.T) {
	c := clubtest.Start(t)
	ann, bob := c.SignUp("Ann"), c.SignUp("Bob")
	id := ann.Challenge(bob, clubtest.Slow)
	first, second := ann.Sit(id), bob.Sit(id)
	first.Move("SW")
	second.Move("FD")
	first.Move("WW")
	ann.WaitForAccount("her second move to be stored", func(a clubwire.Account) bool {
		return len(a.Duels) == 1 && a.Duels[0].Turn == 2 && !a.Duels[0].YourMove
	})
	stored, err := c.Store().Duel(id)
	must(t, err)

	url := fmt.Sprint(c.URL, "duels/", id)
	page := get(t, url, http.StatusOK)
	wantAll(t, page.body, "Ann", "Bob", "is being played", fmt.Sprintf(`href="../#table=%d&amp;watch"`, id))
	wantNone(t, page.body, fmt.Sprint(uint64(stored.Seed)), fmt.Sprint(stored.Seed), "hand:", "replay", "Turn 1")
	get(t, url+"/record", http.StatusNotFound)
	wantNone(t, get(t, c.URL+"duels", http.StatusOK).text(), "Ann")
	if files := unzip(t, get(t, c.URL+"members/Ann/duels.zip", http.StatusOK)); len(files) != 1 {
		t.Errorf("the export has %d files", len(files))
	}

	c.Advance(4 * 24 * time.Hour)
	ann.WaitForEnd(id)
	text := get(t, url, http.StatusOK).text()
	wantAll(t, text, "Ann beats Bob", "Bob ran out of time.", "Bob runs out of time.")
	wantNone(t, text, "gives up")
}

func TestADuelWithNoResultSaysWhy(t *testing.T) {
	c := clubtest.Start(t)
	fill(t, c, 3)
	must(t, c.Store().Write(func(q store.Queries) error {
		must(t, q.EndDuel(1, clubwire.Voided, duel.Nobody, time.Now()))
		return q.EndDuel(2, clubwire.Abandoned, duel.Nobody, time.Now())
	}))
	for id, want := range map[int]string{1: "has been voided", 2: "was abandoned"} {
		url := fmt.Sprint(c.URL, "duels/", id)
		text := get(t, url, http.StatusOK).text()
		wantAll(t, text, want)
		wantNone(t, text, "replay", "Winner", "Chronicle")
		get(t, url+"/record", http.StatusNotFound)
	}
	wantAll(t, get(t, c.URL+"members/Member%201", http.StatusOK).text(),
		"Voided against Member 2", "Abandoned against Member 3")
	wantNone(t, get(t, c.URL+"duels", http.StatusOK).text(), "Member")
}
