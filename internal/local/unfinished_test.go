package local

import (
	"os"
	"path/filepath"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/process"
)

// checkProgress checks the progress of the only duel that a machine has left unfinished.
func checkProgress(t *testing.T, m *Machine, want Progress) {
	t.Helper()
	tickets := m.Unfinished()
	if len(tickets) != 1 {
		t.Fatalf("the tickets are %+v", tickets)
	}
	if got := m.ProgressOf(tickets[0]); got != want {
		t.Errorf("the progress is %+v, want %+v", got, want)
	}
}

func TestASoloDuelKeepsItsOpponentsItsTurnAndThePlayersFigure(t *testing.T) {
	m := &Machine{Home: t.TempDir(), Seeds: NewSeeds(new(uint64(1)))}
	m.SetFigure("shade")
	seats := []duel.Place{{Team: 1}, {Bot: "druid"}, {Bot: "random", Team: 1}, {Bot: "apprentice"}}
	seat, err := m.Play("Ann", duel.Terms{Seats: seats})
	if err != nil {
		t.Fatal(err)
	}
	playAndLeave(t, seat, "P-", 3)
	checkProgress(t, m, Progress{Opponents: "the Druid and the Apprentice", Turn: 3})
	r, err := record.Read(process.Record(t, m.Home))
	if err != nil || r.Header.Seats[0].Figure != "shade" {
		t.Errorf("the record is %+v: %v", r, err)
	}
}

func TestARemoteDuelsProgressIsKnownWithOrWithoutADraft(t *testing.T) {
	for _, turn := range []int{1, 4} {
		m := &Machine{Home: t.TempDir()}
		m.SetFigure("shade")
		playAndLeave(t, joinNewServer(t, m), "P-", turn)
		checkProgress(t, m, Progress{Opponents: "the Apprentice", Turn: turn})
		if turn == 1 {
			continue
		}
		draft, err := record.Read(process.Record(t, m.Home))
		if err != nil || draft.Header.Seats[0].Figure != "shade" || draft.Header.Seats[1].Bot != "apprentice" {
			t.Errorf("the draft is %+v: %v", draft, err)
		}
	}
}

func TestTheReleasesTicketsNameTheirOpponentAndTurn(t *testing.T) {
	for _, name := range []string{"solo", "hosted"} {
		m := &Machine{Home: t.TempDir()}
		if err := os.CopyFS(m.Home, os.DirFS(filepath.Join("../compat/testdata/914f524/paused", name))); err != nil {
			t.Fatal(err)
		}
		checkProgress(t, m, Progress{Opponents: "the Apprentice", Turn: 5})
	}
}

func TestOpponentsAreNamedInOneShortPhrase(t *testing.T) {
	for want, seats := range map[string][]duel.Seat{
		"Bob":                     {{Name: "Bob"}, {Name: "ann"}},
		"the Jester and 2 others": {{Name: "Ann"}, {Name: "Jester"}, {Name: "Jester 2"}, {Name: "Bob"}},
		"":                        {{Name: "Ann"}, {}},
	} {
		if got := nameOpponents(seats, "Ann"); got != want {
			t.Errorf("%v gives %q, want %q", seats, got, want)
		}
	}
}

func TestOnlyTheFirstWindowOfATableHasThePlayersFigure(t *testing.T) {
	var m Machine
	m.SetFigure("shade")
	for ticket, want := range map[Ticket]string{{}: "shade", {WindowIndex: 1}: "", {Bot: "jester"}: "jester"} {
		if got := m.figureFor(ticket); got != want {
			t.Errorf("%+v asks for %q, want %q", ticket, got, want)
		}
	}
}
