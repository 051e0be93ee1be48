package spellcast_test

import (
	"strings"
	"testing"

	"spellcast/internal/tools/gocmd"
)

// linkedPackages returns every package in a program, including those that its libraries import.
func linkedPackages(t *testing.T, platform gocmd.Platform, program string) []string {
	t.Helper()
	list, err := platform.Run(t.Context(), "list", "-deps", "./"+program)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(list)
}

var desktops = []gocmd.Platform{
	{OS: "linux", Arch: "amd64"},
	{OS: "windows", Arch: "amd64"},
	{OS: "darwin", Arch: "arm64"},
}

func TestTheClubLinksNoEbitengine(t *testing.T) {
	const program = "cmd/spellcast-club"
	for _, platform := range desktops {
		forbid(t, program, linkedPackages(t, platform, program),
			"github.com/hajimehoshi/ebiten/v2", "github.com/ebitengine", "spellcast/ui")
	}
}

func TestTheGameLinksNoDatabaseOrBroker(t *testing.T) {
	database := []string{
		"database/sql", "modernc.org", "github.com/pressly/goose/v3", "github.com/rabbitmq", "spellcast/internal/club",
	}
	for _, platform := range desktops {
		forbid(t, "cmd/spellcast", linkedPackages(t, platform, "cmd/spellcast"), database...)
	}
	forbid(t, "cmd/spellcast-web", linkedPackages(t, gocmd.Browser, "cmd/spellcast-web"), database...)
}
