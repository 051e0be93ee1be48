package pages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
)

func TestListsArePaged(t *testing.T) {
	c := clubtest.Start(t)
	fill(t, c, 60)
	for _, list := range []struct{ path, next, lastOfFirst, firstOfSecond string }{
		{"leaderboard", "?page=2&amp;rules=classic", "50 Member 50 ", "51 Member 51 "},
		{"duels", "?page=2", "beat Member 11 ", "beat Member 10 "},
		{"members/Member%201", "?page=2", "Won against Member 11 ", "Won against Member 10 "},
	} {
		first, second := get(t, c.URL+list.path, http.StatusOK), get(t, c.URL+list.path+"?page=2", http.StatusOK)
		wantAll(t, first.text(), list.lastOfFirst)
		wantNone(t, first.text(), list.firstOfSecond, "Previous")
		wantAll(t, first.body, `rel="next" href="`+list.next+`"`)
		wantAll(t, second.text(), list.firstOfSecond, "Previous")
		wantNone(t, second.text(), list.lastOfFirst, "Next")
		get(t, c.URL+list.path+"?page=3", http.StatusNotFound)
		for _, bad := range []string{"", "0", "-1", "201", "1.5", "two", strings.Repeat("9", 5000)} {
			wantAll(t, get(t, c.URL+list.path+"?page="+bad, http.StatusBadRequest).text(), "from 1 to 200")
		}
	}
}

func TestEachRuleSetHasItsOwnLeaderboard(t *testing.T) {
	c := clubtest.Start(t)
	wantAll(t, get(t, c.URL+"leaderboard", http.StatusOK).text(), "Classic", "Nobody has a rating")
	fill(t, c, 2)
	must(t, c.Store().Write(func(q store.Queries) error {
		return q.SetRating(store.Rating{Member: 2, Rules: "warlocks", Rating: glicko.Unrated, Draws: 1})
	}))

	classic := get(t, c.URL+"leaderboard", http.StatusOK)
	wantAll(t, classic.text(), "1 Member 1 1500 1 0 0 2 Member 2 1000 1 0 0")
	wantAll(t, classic.body, `href="./leaderboard?rules=warlocks"`)
	wantNone(t, classic.text(), "provisional")
	warlocks := get(t, c.URL+"leaderboard?rules=WARLOCKS", http.StatusOK).text()
	wantAll(t, warlocks, "– Member 2 1500? 0 1 0", "provisional")
	wantNone(t, warlocks, "Member 1")
	get(t, c.URL+"leaderboard?rules=chess", http.StatusNotFound)
	get(t, c.URL+"leaderboard?rules=hp%3D20", http.StatusNotFound)
}

func TestAGraphFollowsTheRating(t *testing.T) {
	c := clubtest.Start(t)
	fill(t, c, 4) // The history is 1500, 1500, 1250 and 1000, and the rating is now 1750.
	wantAll(t, get(t, c.URL+"members/Member%201", http.StatusOK).body,
		`<polyline points="0,41.7 25,41.7 50,62.5 75,83.3 100,20.8"/>`, `y="0%" dy="4">2000<`, `y="100%" dy="4">800<`,
		"3 rated duels", "The last step takes back a voided duel.")
}

func TestOnlyPresentMembersHavePages(t *testing.T) {
	c := clubtest.Start(t)
	ann, bob, cat, guest := c.SignUp("Ann"), c.SignUp("Bob"), c.SignUp("Cat"), c.Guest()
	ann.Beat(bob, clubtest.RatedSlow)
	ann.Beat(cat, clubtest.RatedSlow)
	ann.Beat(guest, clubtest.Slow)
	c.MakeAdmin("Ann")
	ann.Must(clubwire.Ban{Name: "Bob", Banned: true, Reason: "rudeness"})
	must(t, c.Store().Write(func(q store.Queries) error { return q.DeleteMember(3, "Former member 3") }))

	for id, name := range []string{"Bob", "Former member 3", guest.Name} {
		page := get(t, fmt.Sprint(c.URL, "duels/", id+1), http.StatusOK)
		wantAll(t, page.text(), "Ann beats "+name)
		if links := strings.Count(page.body, "members/"); links != 1 {
			t.Errorf("the duel against %s links to %d members", name, links)
		}
		path := c.URL + "members/" + strings.ReplaceAll(name, " ", "%20")
		get(t, path, http.StatusNotFound)
		get(t, path+"/duels.zip", http.StatusNotFound)
	}
	banned := get(t, c.URL+"members/Bob", http.StatusNotFound).text()
	wantAll(t, banned, "no longer at the club")
	wantNone(t, banned, "rudeness", "ban", "1338", "Ann")
	wantNone(t, get(t, c.URL+"leaderboard", http.StatusOK).text(), "Bob", "Cat", "Former")
}

// BenchmarkLists reads the first and the last page of each list in a club of 100,000 members, one of whom has played
// every other.
func BenchmarkLists(b *testing.B) {
	c := clubtest.Start(b)
	fill(b, c, 100_000)
	for _, path := range []string{
		"leaderboard", "leaderboard?page=200", "duels", "duels?page=200",
		"members/Member%202", "members/Member%201", "members/Member%201?page=200",
	} {
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				get(b, c.URL+path, http.StatusOK)
			}
		})
	}
}
