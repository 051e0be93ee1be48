package speech

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/referee"
)

func TestEveryOpponentHasHisOwnShortLinesForEveryMoment(t *testing.T) {
	const minLines, maxLength = 36, 60
	speakerOf := map[string]string{}
	for _, spec := range bot.Opponents() {
		data, _ := fs.ReadFile(assets.Solo, "opponents/"+spec.Level+"/lines.toml")
		parsed, err := parseScript(data)
		if err != nil {
			t.Fatalf("%s: %v", spec.Level, err)
		}
		general := slices.Concat(slices.Collect(maps.Values(parsed.moments))...)
		all := slices.Concat(general, slices.Concat(slices.Collect(maps.Values(parsed.spells))...))
		if len(all) < minLines || len(parsed.moments) != len(allMoments) || Greeting(spec.Level) == "" {
			t.Errorf("%s has %d lines, for %d moments", spec.Level, len(all), len(parsed.moments))
		}
		for _, line := range all {
			if utf8.RuneCountInString(line) > maxLength || speakerOf[line] != "" {
				t.Errorf("%s: %q is too long, or belongs to %q too", spec.Level, line, speakerOf[line])
			}
			speakerOf[line] = spec.Level
		}
		// Any spell may be banned, so only a line for the spell itself may name it.
		for spell := range spells.Every.All {
			name := regexp.MustCompile(`(?i)\b` + spells.Name(spell) + `s?\b`)
			if i := slices.IndexFunc(general, name.MatchString); i >= 0 {
				t.Errorf("%s: %q names %v", spec.Level, general[i], spell)
			}
		}
	}
}

func TestAFileOfLinesNamesItsMistake(t *testing.T) {
	for text, want := range map[string]string{
		"[moments]\ngreting = ['Hi']":                `"greting" is not a moment`,
		"[spells]\nfire-ball = ['Hi']":               `"fire-ball" is not a spell`,
		"greeting = ['Hi']":                          "line 1",
		"\ufeff[moments]\r\nGreeting = ['Hi']\r\n":   "",
		"[spells]\r\nFireball = ['Hi', 'Hello']\r\n": "",
	} {
		_, err := parseScript([]byte(text))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", text, err, want)
		}
	}
}

// eventsOf returns what the first wizard is told of a duel script.
func eventsOf(t *testing.T, text string) []duel.Event {
	t.Helper()
	parsed, err := duelscript.Read("the test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := parsed.Record(1)
	if err != nil {
		t.Fatal(err)
	}
	var events []duel.Event
	for _, entry := range r.Entries {
		if event := entry.SeenBy(1); event != nil {
			events = append(events, event)
		}
	}
	return events
}

// cuesOfLastSet returns the moments and spells that the last set of a script gives the second wizard to speak of.
func cuesOfLastSet(t *testing.T, text string) string {
	t.Helper()
	d := NewDirector(func(duel.ID) string { return "" })
	var names []string
	referee.Watch(t, eventsOf(t, text), func(view *duel.View, event duel.Event) {
		d.Add(event, view)
		if _, isEnd := event.(duel.TurnEnded); !isEnd {
			return
		}
		names = nil
		for _, c := range d.set.cues(view, false) {
			if c.spell != duel.NoSpell {
				names = append(names, c.spell.String())
			} else {
				names = append(names, string(c.moment))
			}
		}
	})
	return strings.Join(names, " ")
}

func TestACueIsTrueOfWhatHasJustHappened(t *testing.T) {
	const two, three = "wizards Ann Bot/", "wizards Ann Bot Cy/"
	const fireball = "-- | F-/-- | S-/-- | S-/-- | D-/"
	for _, test := range []struct{ name, script, want string }{
		{"a heavy blow", two + fireball + "-- | D- L=fireball", "fireball hit"},
		{"a light blow", two + "-- | S-/-- | D-", "missile"},
		{"a blow taken", two + "W- | --/P- | --/F- | --/D- | --", "hurt"},
		{"a shield", two + "-- | S-/P- | D-", "blocked"},
		{"his own shield", two + "S- | --/D- | P-", "shield block"},
		{"one stopped of two", two + "-W | --/SF | --/DP R=cause-light-wounds | P-", "shield"},
		{"a mirror", two + "-- | --/CC | S-/WW | D-", ""},
		{"a summons", two + "-- | S-/-- | F-/-- | W-", "summon-goblin"},
		{"the foe's summons", two + "S- | --/F- | --/W- | --", "foe-summons"},
		{"a monster killed", two + "-- | S-/-- | F-/S- | W-/D- L@m1 | --", "monster-lost"},
		{"a mind spell", two + "D- | --/S- | --/F- | --", "bewitched"},
		{"a disease", two + "D- | --/S- | --/F- L@nobody | --/F- | --/F- L@nobody | --/CC | --", "sick"},
		{"his last hit point", two + "rules classic hp=2/K- | --", ""},
		{"his last hit points", two + "rules classic hp=4/W- | --/P- | --/F- | --/D- | --", "nearly-dead hurt"},
		{"the foe low", two + "rules classic hp=7/" + fireball + "-- | D- L=fireball", "foe-nearly-dead fireball hit"},
		{"the foe's death", two + "rules classic hp=5/" + fireball + "-- | D- L=fireball", ""},
		{"a blow at another", three + "-- | S- | --/-- | D- L@Cy | --", ""},
		{"a blow seen", two + "-- | P-/-- | P-/-- | WW/-- | SS/-- | D-", "missile"},
		{"an unseen caster", two + "rules warlocks/-- | P-/-- | P-/-- | WW/-- | SS/-- | D-", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := cuesOfLastSet(t, strings.ReplaceAll(test.script, "/", "\n")+"\n"); got != test.want {
				t.Errorf("the cues are %q, not %q", got, test.want)
			}
		})
	}
}

func TestLinesAreSparingNeverRepeatedAndSpokenByLivingEnemies(t *testing.T) {
	opponents := bot.Opponents()
	turns, lines, distinct := 0, 0, map[string]bool{}
	for seed := range 150 {
		// Two seats in a crowd may have the same bot.
		d := NewDirector(func(wizard duel.ID) string { return opponents[(seed+int(wizard)/2)%len(opponents)].Level })
		heard, lastTurn := map[string]bool{}, 0
		end := referee.Watch(t, referee.RandomEvents(t, uint64(seed), 40)[1], func(view *duel.View, event duel.Event) {
			line := d.Add(event, view)
			if line.Text == "" {
				return
			}
			turn := view.Now().Turn
			isLivingEnemy := view.Being(line.Speaker).State == duel.Alive && !isViewersAlly(view, line.Speaker)
			if heard[line.Text] || turn-lastTurn < urgentGap || !isLivingEnemy {
				t.Errorf("seed %d: %+v in turn %d, after a line in turn %d", seed, line, turn, lastTurn)
			}
			heard[line.Text], distinct[line.Text], lastTurn = true, true, turn
		})
		turns += end.Now().Turn
		lines += len(heard)
	}
	t.Logf("%d lines in %d turns, %d of them different", lines, turns, len(distinct))
	if lines > turns/4 || len(distinct) < 100 {
		t.Errorf("%d lines in %d turns, %d of them different", lines, turns, len(distinct))
	}
}

func TestAStalemateIsRemarkedOn(t *testing.T) {
	d := NewDirector(func(duel.ID) string { return "druid" })
	var turns []int
	const idle = "-- | --\n"
	events := eventsOf(t, "wizards Ann Bot\n"+strings.Repeat(idle, 3)+"K- | --\n"+strings.Repeat(idle, 20))
	referee.Watch(t, events, func(view *duel.View, event duel.Event) {
		if line := d.Add(event, view); slices.Contains(loadScript("druid").moments[stalemate], line.Text) {
			turns = append(turns, view.Now().Turn)
		}
	})
	if !slices.Equal(turns, []int{10, 16}) {
		t.Errorf("the druid's two lines come in turns %v", turns)
	}
}

func TestThePartingLineFitsTheResult(t *testing.T) {
	for last, want := range map[string]moment{"PP | --": victory, "-- | PP": defeat, "PP | PP": draw, "-- | --": ""} {
		d := NewDirector(func(duel.ID) string { return "shade" })
		view := referee.Watch(t, eventsOf(t, "wizards Ann Bot\n"+last+"\n"), func(*duel.View, duel.Event) {})
		line := d.Parting(view, 2)
		fits := slices.Contains(loadScript("shade").moments[want], line) || want == "" && line == ""
		if !fits || d.Parting(view, 1) != "" {
			t.Errorf("after %q, the shade says %q", last, line)
		}
	}
}
