package local

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/net/server"
)

// newTableOrder returns the order for a new table of two that must listen on exactly that address.
func newTableOrder(t *testing.T, addr string) string {
	t.Helper()
	state := server.NewTableState(duel.Terms{Seats: make([]duel.Place, 2)}, "")
	state.Address = addr
	state.Reserve(0, "Ann")
	order := serverOrder{Home: t.TempDir(), TableName: "table", NewTable: &state, ExactPort: true, ReportJSON: true}
	data, err := json.Marshal(order)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A cancellingWriter ends a context when it is first written to, and so stops a server as soon as that has reported.
type cancellingWriter struct {
	written bytes.Buffer
	cancel  context.CancelFunc
}

func (w *cancellingWriter) Write(data []byte) (int, error) {
	w.cancel()
	return w.written.Write(data)
}

// serveBriefly runs a hosted server until it has reported. It checks that the output is one line of JSON, and returns
// that line with the server's error.
func serveBriefly(t *testing.T, order string) (string, error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := &cancellingWriter{cancel: cancel}
	err := ServeHosted(ctx, strings.NewReader(order), out)
	line := out.written.String()
	if !json.Valid([]byte(line)) || strings.Count(line, "\n") != 1 {
		t.Fatalf("the server printed %q, not one line of JSON", line)
	}
	return line, err
}

func TestHostedServerReportsItsAddress(t *testing.T) {
	line, err := serveBriefly(t, newTableOrder(t, "127.0.0.1:0"))
	if err != nil {
		t.Fatal(err)
	}
	report, err := readServerReport(strings.NewReader(line))
	addr := report.Address
	if err != nil || !strings.HasPrefix(addr, "127.0.0.1:") || addr == "127.0.0.1:0" {
		t.Errorf("the parent read %q as the address %q, with the error %v", line, addr, err)
	}
}

func TestHostedServerReportsWhyItFailed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()

	for want, order := range map[string]string{
		"cannot listen on " + taken.Addr().String(): newTableOrder(t, taken.Addr().String()),
		"the order cannot be read":                  "not JSON",
	} {
		line, serverErr := serveBriefly(t, order)
		_, parentErr := readServerReport(strings.NewReader(line))
		if serverErr == nil || parentErr == nil || parentErr.Error() != serverErr.Error() {
			t.Fatalf("the server failed with %v, but the parent read %v", serverErr, parentErr)
		}
		if !strings.Contains(parentErr.Error(), want) {
			t.Errorf("the error is %q, not %q", parentErr, want)
		}
	}
}

func TestMissingServerReportIsAnError(t *testing.T) {
	for _, output := range []string{"", "{}\n", `{"address":"127.0`, "not JSON\n"} {
		report, err := readServerReport(strings.NewReader(output))
		if !errors.Is(err, errServerEnded) {
			t.Errorf("%q gave the address %q and the error %v", output, report.Address, err)
		}
	}
}

func TestAServerThatCrashesAtItsStartIsQuoted(t *testing.T) {
	wantByOutput := map[string]string{
		"panic: no memory\n\ngoroutine 1 [running]:\n": "the table's server ended as it began: panic: no memory",
		"": "the table's server ended as it began",
	}
	for output, want := range wantByOutput {
		if _, err := readServerReport(strings.NewReader(output)); err == nil || err.Error() != want {
			t.Errorf("after %q the error is %v, want %q", output, err, want)
		}
	}
}
