package compat

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"spellcast/internal/local"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// A released window may still be running when its executable is replaced. It then starts today's program as its child.

func readReleasedHandover(t *testing.T) local.Handover {
	t.Helper()
	var handover local.Handover
	decodeStrictly(t, readFile(t, releasedPath("child/handover.json")), &handover)
	return handover
}

func TestReleasedHandoverKeepsItsValues(t *testing.T) {
	encoded, err := json.Marshal(readReleasedHandover(t))
	if err != nil {
		t.Fatal(err)
	}
	checkKeepsValues(t, jsonLeaves(t, readFile(t, releasedPath("child/handover.json"))), jsonLeaves(t, encoded))
}

func TestReleasedParentCanStartTodaysServer(t *testing.T) {
	useOwnSocketDir(t) // The order's home is relative to the working directory too.
	order := readFile(t, releasedPath("child/order.json"))
	server := process.Command(t, "serve", "--hosted")
	server.Stdin = bytes.NewReader(order)
	if line := process.FirstLine(t, server); line != "listening on "+releasedAddress {
		t.Fatalf("the server printed %q, which the release cannot read", line)
	}

	// The handover's ticket is for the second seat of the order's table.
	ticket := readReleasedHandover(t).Ticket
	client, err := netclient.Dial(t.Context(), ticket.Address, netclient.Options{Token: ticket.Token, Resume: true})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	if seated, ok := (<-client.Updates()).(netclient.Seated); !ok || seated.Wizard != 2 {
		t.Errorf("the ticket gave %+v: %v", seated, client.Err())
	}
	readFile(t, "spellcast-home/tables/"+ticket.TableName+".json")

	// A second server cannot have the same table. The release shows the first line that such a child writes.
	second := process.Command(t, "serve", "--hosted")
	second.Stdin = bytes.NewReader(order)
	out, err := second.CombinedOutput()
	if err == nil || !strings.HasPrefix(string(out), "spellcast: ") {
		t.Errorf("the second server printed %q, and ended with %v", out, err)
	}
}
