package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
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

func tournament(t *testing.T, games int, entries ...bot.Spec) *Tournament {
	t.Helper()
	site, err := NewSite(t.TempDir())
	tour := &Tournament{Bots: entries, Games: games, MoveTime: time.Second, Seed: 1, Site: site}
	if err = errors.Join(err, tour.Validate()); err != nil {
		t.Fatal(err)
	}
	return tour
}

func (s *Site) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(s.path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestARoundRobinIsFairRecordedAndRepeatable(t *testing.T) {
	tour := tournament(t, 4, bot.Random, bot.Apprentice, bot.Random)
	results, err := tour.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	seatings, points := map[[2]string]int{}, map[string]float64{}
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
			points[names[0]], points[names[1]] = points[names[0]]+0.5, points[names[1]]+0.5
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
	if err := json.Unmarshal([]byte(tour.Site.read(t, resultsFile)), &file); err != nil || len(file.Standings) != 3 || file.Standings[0].Name != "apprentice" {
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
	if _, err := NewSite(tour.Site.folder); err == nil {
		t.Error("the results would be written over")
	}
}

func TestNamesStayTextAndEveryLinkLeadsSomewhere(t *testing.T) {
	hostile := bot.Apprentice
	hostile.Name, hostile.Level = `"><script>x()</script>`, bot.ProgramLevel
	tour := tournament(t, 2, hostile, bot.Random)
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
	tour, played := tournament(t, maxGames, bot.Random, bot.Apprentice), 0
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	results, err := tour.Run(ctx, func() {
		if played++; played == 5 {
			stop()
		}
	})
	var file Results
	_ = json.Unmarshal([]byte(tour.Site.read(t, resultsFile)), &file)
	records, _ := filepath.Glob(tour.Site.path("duels/*.jsonl"))
	if !errors.Is(err, context.Canceled) || results.Complete || played < 5 || len(file.Duels) != played || len(records) != played {
		t.Errorf("%v after %d duels, with %d in the results and %d records", err, played, len(file.Duels), len(records))
	}
}

func TestWilsonIntervals(t *testing.T) {
	for _, c := range [][4]float64{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}, {15, 148, 0.0624, 0.1605}} {
		if low, high := wilson(c[0]/c[1], int(c[1])); math.Abs(low-c[2]) > 1e-4 || math.Abs(high-c[3]) > 1e-4 {
			t.Errorf("%v of %v gives %.4f to %.4f", c[0], c[1], low, high)
		}
	}
}

func TestRatingsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	truth, rng, held := []float64{1300, 1450, 1550, 1700}, rand.New(rand.NewPCG(1, 1)), 0
	const trials = 250
	for range trials {
		standings := make([]Standing, len(truth))
		for i := range standings {
			standings[i].Against = make([]Score, len(truth))
			for j := range i {
				ours, theirs := &standings[i].Against[j], &standings[j].Against[i]
				for ours.Games, theirs.Games = 100, 100; ours.Points+theirs.Points < 100; {
					if rng.Float64() < 1/(1+math.Pow(10, (truth[j]-truth[i])/400)) {
						ours.Points++
					} else {
						theirs.Points++
					}
				}
			}
		}
		rate(standings)
		for i, s := range standings {
			if math.Abs(s.Rating-truth[i]) <= s.Margin {
				held++
			}
		}
	}
	if share := float64(held) / float64(trials*len(truth)); share < 0.93 || share > 0.975 {
		t.Errorf("the margins hold the true rating %.1f%% of the time", 100*share)
	}
}
