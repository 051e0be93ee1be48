package broker

import (
	"fmt"
	"strings"
	"testing"
)

func TestAURLIsPrintedWithoutItsPassword(t *testing.T) {
	for text, want := range map[string]string{
		"amqp://localhost":                                   "amqp://localhost",
		"amqp://club:secret@localhost:5673/%2F":              "amqp://localhost:5673/%2F",
		"amqps://club:sec%2Fret@[::1]/game?cacertfile=a.pem": "amqps://[::1]/game",
		"amqp://club:sec@ret@localhost/game":                 "amqp://localhost/game",
	} {
		url, err := ParseURL(text)
		if got := fmt.Sprintf("%+v", url); err != nil || got != want {
			t.Errorf("%s is printed as %s, with the error %v", text, got, err)
		}
	}
}

func TestAMalformedURLIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, text := range []string{
		"", "amqp://", "secret", "http://club:secret@localhost", "amqp:club:secret@localhost", "amqp://club:secret",
		"amqp://club:secret@", "amqp://club:a secret@localhost", "amqp://club:%secret@localhost",
		"amqp://club:secret/1@localhost", "amqp://club:1/secret@localhost", "amqp://club:1?secret@localhost",
		"amqp://club:1#secret@localhost", "amqp://club:a@secret/b@localhost", "amqp://localhost?heartbeat=secret",
	} {
		if _, err := ParseURL(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gives the error %v", text, err)
		}
	}
}
