package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

func TestAClubFromAFileAndItsCommands(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	config := filepath.Join(dir, "club.toml")
	writeFile(t, config,
		"\ufeffname = 'The <Tower>'\r\nsign-up = 'Invitation'\r\ndata = 'my data'\r\nweb = 'nowhere:x'\r\n")
	url := startServing(t, process.ClubCommand(t, "--web", ":0", "--config", config))
	if !strings.HasPrefix(url, "http://127.0.0.1:") || !fsutil.Exists(filepath.Join(dir, "my data", store.FileName)) {
		t.Fatalf("the club is at %s, and has made %s", url, listTree(t, dir))
	}
	if _, page := get(t, url+"leaderboard"); !strings.Contains(page, "The &lt;Tower&gt;") {
		t.Errorf("the leaderboard lacks the club's name:\n%s", page)
	}
	checkFails(t, "a club is running on the data in", "--web", ":0", "--config", config)

	ann := clubtest.Connect(t, url)
	request := clubwire.SignUp{Name: "Ann Lee", Password: clubtest.Password}
	if _, err := clubclient.Call[clubwire.SignedIn](t.Context(), ann.Client, request); err == nil {
		t.Fatal("Ann has signed up with no invitation")
	}
	request.Invitation = succeed(t, "invite", "--config", config)
	ann.Enter(request)

	isAdmin := func() bool {
		_, err := clubclient.Call[clubwire.Audit](t.Context(), ann.Client, clubwire.ListAudit{})
		return err == nil
	}
	if said := succeed(t, "admin", "ann lee", "--config", config); said != "Ann Lee is an admin." || !isAdmin() {
		t.Errorf("after %q, Ann is no admin", said)
	}
	if said := succeed(t, "--config", config, "admin", "Ann Lee", "--revoke"); isAdmin() {
		t.Errorf("after %q, Ann is still an admin", said)
	}
	checkFails(t, "Bob", "admin", "Bob", "--config", config)

	signIn(t, url, "Ann Lee", succeed(t, "reset-password", "Ann Lee", "--config", config))
	if _, err := clubclient.Call[clubwire.Done](t.Context(), ann.Client, clubwire.SetFigure{}); err == nil {
		t.Error("Ann's old sign-in has outlived her password")
	}
}

func TestTheLogNamesTheDefaultDataFolder(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	cmd := process.ClubCommand(t, "--web", ":0")
	cmd.Env = append(cmd.Env, "SPELLCAST_HOME="+home)
	startServing(t, cmd)
	process.Eventually(t, "the log naming the folder", func() bool { return strings.Contains(logOf(cmd), "club-data") })
	_, err := os.Stat(filepath.Join(home, "club-data", store.FileName))
	must(t, err)
}

func TestMistakesAreNamedAndCreateNothing(t *testing.T) {
	t.Parallel()
	config := filepath.Join(t.TempDir(), "club.toml")
	writeFile(t, config, "name = 'x'\n\nsignup = 'open'\n")
	tilde := filepath.Join(t.TempDir(), "club.toml")
	writeFile(t, tilde, "data = '~/club'\n")
	parent := t.TempDir()
	data := filepath.Join(parent, "mistyped", "data")
	// The address and the authority are on the loopback, in case a mistake were let through.
	serving := []string{"--data", data, "--web", ":0", "--acme-directory", "https://127.0.0.1:1/"}
	for want, args := range map[string][]string{
		`line 3, "signup = 'open'", sets nothing`: {"--config", config},
		"what ~ means":                      {"--config", tilde},
		"with a colon, as :2006":            {"--web", "2006"},
		"sign-up is open or invitation":     {"--sign-up", "closed"},
		"ladder is open or closed":          {"--ladder", "off"},
		"workers is from 1 to 64":           {"--workers", "0"},
		"at most 40 characters":             {"--name", strings.Repeat("é", 41)},
		"--data needs the path of a folder": {"--data", ""},
		"must be given together":            {"--tls-cert", config},
		"are not a certificate and its key": {"--tls-cert", config, "--tls-key", config},
		"give either domain, or":            {"--domain", "club.test", "--tls-cert", config},
		`and not "https://club.test"`:       {"--domain", "https://club.test"},
		`and not "127.0.0.1"`:               {"--domain", "127.0.0.1"},
		"acme-directory is a URL":           {"--domain", "club.test", "--acme-directory", ""},
	} {
		checkFails(t, want, append(serving, args...)...)
	}
	for _, command := range [][]string{
		{"invite"}, {"admin", "Ann"}, {"reset-password", "Ann"}, {"backup", filepath.Join(parent, "backup.db")},
	} {
		checkFails(t, "there is no club in "+data, append(command, "--data", data)...)
	}
	checkFails(t, "cannot be read as a club's backup", "restore", config, "--data", data)
	if made := listTree(t, parent); made != "" {
		t.Errorf("the mistakes have made %s", made)
	}
}

func TestTheWarningThatMembersCannotSignIn(t *testing.T) {
	for _, test := range []struct {
		config    netaddr.WebConfig
		url, want string
	}{
		{netaddr.WebConfig{Address: "127.0.0.1:2006"}, "http://127.0.0.1:2006/", ""},
		{netaddr.WebConfig{Address: "[::1]:2006"}, "http://localhost:2006/", ""},
		{netaddr.WebConfig{Address: "0.0.0.0:443", CertFile: "a.pem"}, "https://club.test/", ""},
		{netaddr.WebConfig{Address: "local:/run/club", TrustProxy: true}, "https://club.test/", ""},
		{netaddr.WebConfig{Address: "0.0.0.0:2006"}, "http://192.0.2.1:2006/", "give --domain"},
		{netaddr.WebConfig{Address: "127.0.0.1:2006", TrustProxy: true}, "http://club.test/", "give --domain"},
		{netaddr.WebConfig{Address: "127.0.0.1:2006"}, "https://club.test/", "--trust-proxy"},
		{netaddr.WebConfig{Address: "0.0.0.0:2006", TrustProxy: true}, "https://club.test/", "on this machine"},
	} {
		got := signInWarning(test.config, test.url)
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%+v at %s gives %q", test.config, test.url, got)
		}
	}
}
