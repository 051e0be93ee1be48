package pages_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/clubtest"
)

// A response is an answer of the club, read to its end.
type response struct {
	status int
	header http.Header
	body   string
}

var (
	tagPattern  = regexp.MustCompile(`<[^>]*>`)
	linkPattern = regexp.MustCompile(`(?:href|src)="([^"]*)"`)
)

// send makes a request with pairs of header names and values. It follows no redirect.
func send(tb testing.TB, method, url string, headers ...string) response {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), method, url, nil)
	must(tb, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	answer, err := http.DefaultTransport.RoundTrip(request)
	must(tb, err)
	return readResponse(tb, answer)
}

func readResponse(tb testing.TB, answer *http.Response) response {
	tb.Helper()
	defer func() { _ = answer.Body.Close() }()
	body, err := io.ReadAll(answer.Body)
	must(tb, err)
	return response{status: answer.StatusCode, header: answer.Header, body: string(body)}
}

// get asks for a URL, and fails the test unless the answer has the status.
func get(tb testing.TB, url string, status int) response {
	tb.Helper()
	r := send(tb, http.MethodGet, url)
	if r.status != status {
		tb.Fatalf("%.200s has status %d, want %d: %s", url, r.status, status, r.text())
	}
	return r
}

// text returns the words of a page, with single spaces between them.
func (r response) text() string {
	spaced := strings.ReplaceAll(r.body, "</td>", " ")
	return strings.Join(strings.Fields(html.UnescapeString(tagPattern.ReplaceAllString(spaced, ""))), " ")
}

// links returns the addresses that a page links to or loads, as they are written.
func (r response) links() []string {
	var links []string
	for _, match := range linkPattern.FindAllStringSubmatch(r.body, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	return links
}

// want fails the test unless the response has a status, and each of the parts in its text.
func (r response) want(t *testing.T, status int, parts ...string) response {
	t.Helper()
	if r.status != status {
		t.Fatalf("the status is %d, want %d: %s", r.status, status, r.text())
	}
	wantAll(t, r.text(), parts...)
	return r
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q must not be in: %s", part, text)
		}
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// fill stores members named "Member 1" and so on, with settled ratings that fall in that order. The first has won a
// rated duel, whose moves are not stored, against each of the others.
func fill(tb testing.TB, c *clubtest.Club, members int) {
	tb.Helper()
	must(tb, c.Store().Write(func(q store.Queries) error {
		var first store.MemberID
		for n := 1; n <= members; n++ {
			name := fmt.Sprint("Member ", n)
			now := time.Unix(1_800_000_000+int64(n), 0)
			id, err := q.AddMember(store.Registered, "", "", now)
			must(tb, err)
			must(tb, q.SetName(id, name, name))
			strength := glicko.Rating{Value: 2000 - 1000*float64(n)/float64(members), Deviation: 60}
			must(tb, q.SetRating(store.Rating{Member: id, Rating: strength, Wins: 1, RatedAt: now}))
			if n == 1 {
				first = id
				continue
			}
			duelID, err := q.AddDuel(store.Duel{
				Terms: clubtest.RatedSlow, Players: [2]store.Player{{ID: first}, {ID: id}}, RulesVersion: rules.Version,
			})
			must(tb, err)
			must(tb, q.EndDuel(duelID, clubwire.Played, duel.ID(1), now))
			must(tb, q.AddRatingChange(duelID, first, 1500, strength.Value))
		}
		return nil
	}))
}
