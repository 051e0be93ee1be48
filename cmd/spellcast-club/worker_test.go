package main

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
)

// silentBrokerURL returns a URL with the password "secret", at which something takes connections and closes them.
func silentBrokerURL(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			socket, err := listener.Accept()
			if err != nil {
				return
			}
			_ = socket.Close()
		}
	}()
	return "amqp://club:secret@" + listener.Addr().String()
}

func TestAClubServesAndAWorkerWaitsWhileTheBrokerIsDown(t *testing.T) {
	t.Parallel()
	brokerURL := silentBrokerURL(t)
	data := t.TempDir()
	url, club := process.ServeClub(t, data, "--broker", brokerURL)
	clubtest.SignUp(t, url, "Ann")

	dir := t.TempDir()
	config := filepath.Join(dir, "worker.toml")
	writeFile(t, config, "data = 'data'\nworkers = 3\nbroker = '"+brokerURL+"'")
	worker := process.ClubCommand(t, "worker", "--config", config)
	process.Start(t, worker)
	process.Eventually(t, "both warnings", func() bool {
		return strings.Contains(logOf(club), "cannot use the broker") &&
			strings.Contains(logOf(worker), "cannot use the broker")
	})
	if log := logOf(club) + logOf(worker); strings.Contains(log, "secret") || !strings.Contains(log, "workers=3") {
		t.Errorf("the logs are:\n%s", log)
	}
	if files := listTree(t, dir); files != string(filepath.Separator)+"worker.toml" {
		t.Errorf("the worker has left %s", files)
	}
	checkFails(t, "cannot use the broker at 127.0.0.1:", "broker-user", "Ann", "--data", data, "--broker", brokerURL)
	checkFails(t, `nobody at this club is called "Bob"`, "broker-user", "Bob", "--data", data, "--broker", brokerURL)
}

func TestAMistakeAboutTheBrokerIsExplainedWithoutThePassword(t *testing.T) {
	t.Parallel()
	url := silentBrokerURL(t)
	longSecret := strings.Repeat("secret", 40)
	withConfig := func(text string) []string {
		path := filepath.Join(t.TempDir(), "club.toml")
		writeFile(t, path, text)
		return []string{"worker", "--config", path}
	}
	for _, test := range []struct {
		want string
		args []string
	}{
		{"give the broker's URL", []string{"worker"}},
		{"give the broker's URL", []string{"broker-user", "Ann"}},
		{"workers is from 1 to 64", []string{"worker", "--broker", url, "--workers", "0"}},
		{"give --workers to the command worker", []string{"--broker", url, "--workers", "4"}},
		{"percent-encoded", []string{"--broker", strings.Replace(url, "secret", "1/secret", 1)}},
		{"unknown command", []string{url}},
		{"unknown shorthand flag", []string{"worker", "-broker=" + url}},
		{"cannot be read", withConfig("broker = " + url)},
		{"cannot be read", withConfig(`broker = "` + strings.Replace(url, "secret", `a "secret`, 1) + `"`)},
		{"sets nothing", withConfig("brokr = '" + strings.Replace(url, "secret", longSecret, 1) + "'")},
	} {
		cmd := process.ClubCommand(t, test.args...)
		checkCommandFails(t, test.want, cmd)
		if strings.Contains(logOf(cmd), "secret") {
			t.Errorf("%v said: %s", test.args, logOf(cmd))
		}
	}
}
