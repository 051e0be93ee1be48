package clubtest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/testutil/process"
)

// Password is the password of every member who is made by SignUp.
const Password = "wave and snap"

// The terms that most tests play on.
var (
	Live      = clubwire.Terms{TurnSeconds: clubwire.MaxTurnSeconds}
	RatedLive = clubwire.Terms{TurnSeconds: clubwire.MaxTurnSeconds, Rated: true}
	Slow      = clubwire.Terms{DaysPerTurn: 3}
	RatedSlow = clubwire.Terms{DaysPerTurn: 3, Rated: true}
)

// A Member is one connection to a club's hall. It keeps every update that it is sent.
type Member struct {
	*clubclient.Client
	// Name is empty until the connection has signed in.
	Name string

	tb process.TB
	// lastChallenge is the ID of the latest challenge that Challenge has made.
	lastChallenge int

	mu      sync.Mutex
	updates []clubwire.Message
}

// Connect connects to the club at a URL, without signing in, until the test ends.
func Connect(tb process.TB, url string) *Member {
	tb.Helper()
	client, err := clubclient.Dial(context.Background(), url)
	must(tb, err)
	tb.Cleanup(client.Close)
	m := &Member{Client: client, tb: tb}
	go func() {
		for update := range client.Updates() {
			m.mu.Lock()
			m.updates = append(m.updates, update.Message)
			m.mu.Unlock()
		}
	}()
	return m
}

// SignUp connects a new member with a name and Password.
func SignUp(tb process.TB, url, name string) *Member {
	tb.Helper()
	m := Connect(tb, url)
	m.Enter(clubwire.SignUp{Name: name, Password: Password})
	return m
}

// Enter sends a request that signs in, and waits for the account.
func (m *Member) Enter(request clubwire.Message) {
	m.tb.Helper()
	m.Name = Ask[clubwire.SignedIn](m, request).You.Name
	m.WaitForAccount("the account", func(a clubwire.Account) bool { return a.You.Name == m.Name })
}

// Must sends a request whose reply is Done, and fails the test if it is refused.
func (m *Member) Must(request clubwire.Message) {
	m.tb.Helper()
	Ask[clubwire.Done](m, request)
}

// Ask sends a request and returns its reply. It fails the test if the request is refused.
func Ask[Reply clubwire.Message](m *Member, request clubwire.Message) Reply {
	m.tb.Helper()
	reply, err := clubclient.Call[Reply](context.Background(), m.Client, request)
	if err != nil {
		m.tb.Fatalf("%s: %T: %v", m.Name, request, err)
	}
	return reply
}

// Received returns the updates of one type that a connection has been sent so far, in order.
func Received[Update clubwire.Message](m *Member) []Update {
	m.mu.Lock()
	defer m.mu.Unlock()
	var matching []Update
	for _, message := range m.updates {
		if update, ok := message.(Update); ok {
			matching = append(matching, update)
		}
	}
	return matching
}

// WaitFor waits until the latest update of a type matches, and returns it.
func WaitFor[Update clubwire.Message](m *Member, what string, matches func(Update) bool) Update {
	m.tb.Helper()
	var latest Update
	process.Eventually(m.tb, fmt.Sprintf("%s, as %s", what, m.Name), func() bool {
		updates := Received[Update](m)
		if len(updates) == 0 {
			return false
		}
		latest = updates[len(updates)-1]
		return matches(latest)
	})
	return latest
}

// WaitForAccount is WaitFor for the member's account.
func (m *Member) WaitForAccount(what string, matches func(clubwire.Account) bool) clubwire.Account {
	m.tb.Helper()
	return WaitFor(m, what, matches)
}

// WaitForEnd waits until the member has been told that a duel has ended, and returns the latest that he was told of it.
func (m *Member) WaitForEnd(id int) clubwire.Duel {
	m.tb.Helper()
	var ended clubwire.Duel
	process.Eventually(m.tb, fmt.Sprintf("the end of duel %d", id), func() bool {
		for _, update := range Received[clubwire.Ended](m) {
			if update.Duel.ID == id {
				ended = update.Duel
			}
		}
		return ended.ID == id
	})
	return ended
}

// Challenge challenges another member, who accepts, and returns their duel's ID. The challenger may not be a guest.
func (m *Member) Challenge(other *Member, terms clubwire.Terms) int {
	m.tb.Helper()
	before := len(Received[clubwire.Began](m))
	m.Must(clubwire.Offer{Terms: terms, To: other.Name})
	// The other's latest account may still list an earlier challenge, which has a lower ID.
	earlier := m.lastChallenge
	isNew := func(c clubwire.Challenge) bool { return c.ID > earlier && c.Maker.Name == m.Name && c.To == other.Name }
	account := other.WaitForAccount("a challenge", func(a clubwire.Account) bool {
		return slices.ContainsFunc(a.Challenges, isNew)
	})
	m.lastChallenge = account.Challenges[slices.IndexFunc(account.Challenges, isNew)].ID
	other.Must(clubwire.Accept{Challenge: m.lastChallenge})
	process.Eventually(m.tb, "the duel to begin", func() bool { return len(Received[clubwire.Began](m)) > before })
	id := Received[clubwire.Began](m)[before].Duel.ID
	WaitFor(other, "the duel to begin", func(began clubwire.Began) bool { return began.Duel.ID == id })
	return id
}
