package main

// These tests are for Linux, where SSL_CERT_FILE names the trusted certificates and a window can lack a display.

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/process"
)

// printedAfter starts a command, and returns the rest of each of its first lines, which must have those prefixes.
func printedAfter(t *testing.T, cmd *exec.Cmd, prefixes ...string) []string {
	t.Helper()
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	process.Start(t, cmd)
	lines := bufio.NewScanner(out)
	var rests []string
	for _, prefix := range prefixes {
		lines.Scan()
		rest, ok := strings.CutPrefix(lines.Text(), prefix)
		if !ok {
			t.Fatalf("got the line %q, want %q", lines.Text(), prefix)
		}
		rests = append(rests, rest)
	}
	return rests
}

// writeCertificate saves a self-signed certificate for 127.0.0.1 and its key, and returns their paths.
func writeCertificate(t *testing.T) (certFile, keyFile string) {
	t.Helper()
	source := httptest.NewTLSServer(nil)
	defer source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	certFile = filepath.Join(dir, "cert.pem")
	keyFile = filepath.Join(dir, "key.pem")
	writeFile(t, certFile, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw})))
	writeFile(t, keyFile, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return certFile, keyFile
}

func TestADuelBetweenATLSLinkAndASocket(t *testing.T) {
	certFile, keyFile := writeCertificate(t)
	config := filepath.Join(t.TempDir(), "server.toml")
	writeFile(t, config, fmt.Sprintf("web = 'nowhere:x'\ntls-cert = '%s'\ntls-key = '%s'\n", certFile, keyFile))
	serve := process.Command(t, "serve", "--config", config, "--listen", ":0", "--web", ":0",
		"--password", "frogs", "--turn-limit", "5")
	printed := printedAfter(t, serve, "listening on ", "web on https://")
	link := "https://" + printed[1] + "#password=frogs"
	if _, stderr, _ := run(t, "tables", link); !strings.Contains(stderr, "its certificate is not trusted") {
		t.Errorf("with an unknown certificate: %s", stderr)
	}

	t.Setenv("SSL_CERT_FILE", certFile)
	process.Start(t, process.Command(t, "bot", printed[0], "--name", "Ann", "--password", "frogs"))
	process.Eventually(t, "the table being listed", func() bool {
		stdout, _, _ := run(t, "tables", link)
		return strings.HasPrefix(stdout, "Table 1: Ann")
	})
	stdout, stderr, code := run(t, "bot", link+"&table=1", "--name", "Bob")
	if code != 0 || !strings.HasPrefix(stdout, "Bob ") {
		t.Errorf("exit %d: %s%s", code, stdout, stderr)
	}
}

func TestHostPrintsThePageAndThenALinkWithNoPassword(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	host := process.CommandIn(t, home, "host", "--listen", ":0", "--web", ":0", "--password", "frogs")
	printed := printedAfter(t, host, "listening on ", "web on ", "link ")
	link, err := netaddr.ParseLink(printed[2])
	if err != nil || link.URL != printed[1] || link.Table != 1 || link.Key == "" || link.Password != "" {
		t.Errorf("it printed %q: %v", printed, err)
	}
	// With no display the window fails, and its server must have stopped before the home is removed.
	_ = host.Wait()
	addr, _ := netaddr.Parse(printed[0])
	tables := server.TableStore(home)
	process.Eventually(t, "the server stopping", func() bool {
		tickets, _ := filepath.Glob(filepath.Join(home, "tickets", "*.json"))
		isTableKept := len(tickets) > 0 && !slices.ContainsFunc(tables.Names(), tables.IsLocked)
		return (len(tables.Names()) == 0 || isTableKept) && !addr.InUse(t.Context())
	})
}

func TestHTTPDoesNotKeepAHostedTablesServerRunning(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	machine := local.Machine{Home: home, Executable: process.Binary(t), Seeds: local.NewSeeds(nil)}
	// Nobody takes the ticket's seat, so the server stops once it has waited for that window.
	ticket, err := machine.Host(t.Context(), local.HostOptions{
		Terms:    duel.Terms{Seats: make([]duel.Place, 2)},
		Windows:  []string{"Ann"},
		Password: "frogs",
		Listen:   netaddr.Loopback.AnyPort(),
		Web:      netaddr.WebConfig{Address: ":0"},
	})
	if err != nil {
		t.Fatal(err)
	}
	link := ticket.Link
	if stdout, stderr, _ := run(t, "tables", link.String()); !strings.HasPrefix(stdout, "Table 1: Ann") {
		t.Errorf("the link lists %s%s", stdout, stderr)
	}

	browser, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(link.URL, "http:"), "/"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = browser.Close() }()
	process.Eventually(t, "the server ending a connection that is in use", func() bool {
		_, _ = io.WriteString(browser, "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
		_ = browser.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
		_, err := io.Copy(io.Discard, browser)
		return !errors.Is(err, os.ErrDeadlineExceeded)
	})
	process.Eventually(t, "the table being removed", func() bool { return len(server.TableStore(home).Names()) == 0 })
}
