package desktop_test

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend/desktop"
)

// startSessionBus runs a D-Bus session of the test's own, with no services, and returns its address.
func startSessionBus(t *testing.T) string {
	t.Helper()
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--session", "--nofork", "--print-address",
		"--address=unix:dir="+t.TempDir())
	out, err := daemon.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := daemon.Start(); err != nil {
		t.Fatalf("%v; scripts/desktop-packages installs it", err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address)
}

func TestANotificationReachesTheDesktopAsPlainText(t *testing.T) {
	const service = "org.freedesktop.Notifications"
	address := startSessionBus(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	bus, err := dbus.Connect(address, dbus.WithContext(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	shown := make(chan string, 1)
	notify := func(
		app string, _ uint32, _, summary, body string, _ []string, _ map[string]dbus.Variant, _ int32,
	) (uint32, *dbus.Error) {
		shown <- app + "|" + summary + "|" + body
		return 1, nil
	}
	methods := map[string]any{"Notify": notify}
	if err := bus.ExportMethodTable(methods, "/org/freedesktop/Notifications", service); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(service, 0); err != nil {
		t.Fatal(err)
	}

	desktop.New(&local.Machine{}).Notify("It is your move against Zoë O'Hara-李 <b>&$(x)`]]>\"\n.")
	const want = "Spellcast|Spellcast|It is your move against Zoë O'Hara-李 _b____x_______."
	select {
	case got := <-shown:
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	default:
		t.Fatal("no notification has come")
	}
}
