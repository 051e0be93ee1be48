package pages_test

import (
	"fmt"
	"net/http"
	"testing"

	"spellcast/internal/testutil/clubtest"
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
	wantAll(t, get(t, c.URL+"members/bOB", http.StatusOK).text(), "0 won · 0 drawn · 1 lost", "1338?", "Lost against Ann")
	wantAll(t, get(t, c.URL+"leaderboard", http.StatusOK).text(), "– Ann 1662? 1 0 0 – Bob 1338? 0 0 1", "provisional")
}
