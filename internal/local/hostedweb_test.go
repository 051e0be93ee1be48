package local

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/netclient"
)

// startHosted runs a hosted table's server until stop is called or the test ends, and returns its report.
func startHosted(t *testing.T, order serverOrder) (report serverReport, stop func()) {
	t.Helper()
	order.ReportJSON = true
	data, _ := json.Marshal(order)
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	var serving sync.WaitGroup
	serving.Go(func() { _ = ServeHosted(ctx, strings.NewReader(string(data)), writer) }) // The report has any error.
	stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	report, err := readServerReport(reader)
	if err != nil {
		t.Fatal(err)
	}
	return report, stop
}

func TestAHostedTableMovesOffATakenWebPortAndKeepsItsLinkAcrossARestart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	state := server.NewTableState(duel.Terms{Seats: make([]duel.Place, 2)}, "frogs")
	state.Address = "127.0.0.1:0"
	state.Web.Address = taken.Addr().String()
	state.Reserve(0, "Ann")
	order := serverOrder{Home: t.TempDir(), TableName: "table", NewTable: &state}
	first, stop := startHosted(t, order)
	if first.WebURL == "" || strings.Contains(first.WebURL, state.Web.Address) {
		t.Fatalf("the page is at %q", first.WebURL)
	}
	stop()
	_ = taken.Close()

	order.NewTable = nil
	startHosted(t, order)
	link := first.WebURL + "#table=1&key=" + state.Key
	client, err := netclient.Dial(t.Context(), link, netclient.Options{Name: "Bob"})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	if seated, _ := (<-client.Updates()).(netclient.Seated); seated.Link != link {
		t.Errorf("Bob got %+v, and the error %v", seated, client.Err())
	}
}
