package local

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
)

func TestATicketWhoseTableHasGoneOnWithoutItIsNotOffered(t *testing.T) {
	m := &Machine{Home: t.TempDir()}
	state := server.NewTableState(duel.Terms{Seats: make([]duel.Place, 2)}, "")
	for _, ticket := range reserveSeats(&state, "table", []string{"Ann", "Bob"}) {
		m.newSeat(ticket).ticketFile.Unlock()
	}
	state.Reserve(0, "Cy")
	file, err := server.TableStore(m.Home).Lock("table")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Unlock()
	if err := file.Write(state); err != nil {
		t.Fatal(err)
	}
	if offered := m.Unfinished(); len(offered) != 1 || offered[0].Name != "Bob" {
		t.Errorf("the menu would offer %+v", offered)
	}
}
