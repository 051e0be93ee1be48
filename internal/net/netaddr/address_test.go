package netaddr_test

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"spellcast/internal/net/netaddr"
)

func TestEveryFormIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"castle":             "castle:2005",
		"  castle:99\t\r\n":  "castle:99",
		":99":                "127.0.0.1:99",
		"[::1]:99":           "[::1]:99",
		"[::1]":              "[::1]:2005",
		"::1":                "[::1]:2005",
		"tcp:99":             "127.0.0.1:99",
		"TCP6:99":            "[::1]:99",
		"0.0.0.0":            "0.0.0.0:2005",
		"local:/tmp/My Sock": "local:/tmp/My Sock",
	} {
		if got, err := netaddr.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadAddressesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" ": "write a host", "castle:": "port must be", ":70000": "port must be", "tcp:x": "port must be",
		"local:": "path", "a:b:c": "brackets", "my castle": "no spaces",
	} {
		if _, err := netaddr.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestListenReplacesOnlyAStaleSocket(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not tell a stale socket from a live one")
	}
	path := filepath.Join(t.TempDir(), "s")
	addr, _ := netaddr.Parse("local:" + path)
	first, err := addr.Listen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := addr.Listen(t.Context()); err == nil {
		t.Fatal("a live server's socket was taken")
	}
	first.(*net.UnixListener).SetUnlinkOnClose(false)
	_ = first.Close()
	second, err := addr.Listen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	_ = second.Close()

	if err := os.WriteFile(path, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := addr.Listen(t.Context()); err == nil {
		t.Error("an ordinary file was replaced")
	}
}
