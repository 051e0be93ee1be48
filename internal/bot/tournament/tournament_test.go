package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
)

// newTournament returns a valid tournament with a site in a temporary directory.
func newTournament(t *testing.T, games int, bots ...bot.Spec) *Tournament {
	t.Helper()
	site, err := NewSite(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	tour := &Tournament{Bots: bots, Games: games, MoveTime: time.Second, Seed: 1, Site: site}
	if err := tour.Validate(); err != nil {
		t.Fatal(err)
	}
	return tour
}

// read returns the text of a file in the site.
func (s *Site) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(s.path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestARoundRobinIsFairRecordedAndRepeatable(t *testing.T) {
	tour := newTournament(t, 4, bot.Random, bot.Apprentice, bot.Random)
	results, err := tour.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	seatings := map[[2]string]int{}
	points := map[string]float64{}
	for _, d := range results.Duels {
		r, err := record.Read(tour.Site.path(d.Record))
		if err != nil {
			t.Fatal(err)
		}
		names := [2]string{r.Header.Seats[0].Name, r.Header.Seats[1].Name}
		seatings[names]++
		if winners := r.Entries[len(r.Entries)-1].Event.(duel.Ended).Winners; len(winners) > 0 {
			points[names[winners[0]-1]]++
		} else {
			points[names[0]] += 0.5
			points[names[1]] += 0.5
		}
	}
	if len(seatings) != 6 || seatings[[2]string{"random 2", "apprentice"}] != 2 {
		t.Errorf("the seatings are %v", seatings)
	}
	var file struct {
		Standings []struct {
			Name          string
			Games, Points float64
		}
	}
	err = json.Unmarshal([]byte(tour.Site.read(t, resultsFile)), &file)
	if err != nil || len(file.Standings) != 3 || file.Standings[0].Name != "apprentice" {
		t.Fatalf("%v: %+v", err, file)
	}
	for _, s := range file.Standings {
		if s.Games != 8 || s.Points != points[s.Name] {
			t.Errorf("%+v, where the records give %v points", s, points[s.Name])
		}
	}
	if again, _ := tour.Run(t.Context(), func() {}); !reflect.DeepEqual(again, results) {
		t.Error("the same seed gives other results")
	}
	if _, err := NewSite(tour.Site.dir); err == nil {
		t.Error("the results would be written over")
	}
}

func TestNamesStayTextAndEveryLinkLeadsSomewhere(t *testing.T) {
	hostile := bot.Apprentice
	hostile.Name = `"><script>x()</script>`
	hostile.Level = bot.ProgramLevel
	tour := newTournament(t, 2, hostile, bot.Random)
	if _, err := tour.Run(t.Context(), func() {}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{indexFile, "duels/0001.html", "duels/0002.html"} {
		page := tour.Site.read(t, name)
		if strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;x()") {
			t.Errorf("%s does not show the name as text", name)
		}
		for _, link := range regexp.MustCompile(`(?:src|href)="(.*?)"`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(tour.Site.path(name)), link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestAnInterruptedTournamentKeepsWhatItHasPlayed(t *testing.T) {
	tour := newTournament(t, MaxGames, bot.Random, bot.Apprentice)
	played := 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	results, err := tour.Run(ctx, func() {
		played++
		if played == 5 {
			cancel()
		}
	})
	var file Results
	_ = json.Unmarshal([]byte(tour.Site.read(t, resultsFile)), &file)
	records, _ := filepath.Glob(tour.Site.path("duels/*.jsonl"))
	if !errors.Is(err, context.Canceled) || results.Complete || played < 5 {
		t.Errorf("%v after %d duels, and Complete is %v", err, played, results.Complete)
	}
	if len(file.Duels) != played || len(records) != played {
		t.Errorf("of %d duels, %d are in the results and %d have records", played, len(file.Duels), len(records))
	}
}
