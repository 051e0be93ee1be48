package match_test

import (
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/dueltest"
)

// newMatch returns a match in memory with one wizard for each team number.
func newMatch(t *testing.T, teams ...int) *match.Match {
	t.Helper()
	var header record.Header
	for i, team := range teams {
		header.Seats = append(header.Seats, record.Seat{Name: string(rune('A' + i)), Place: duel.Place{Team: team}})
	}
	m, err := match.New("", header)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func play(t *testing.T, m *match.Match, input record.Input) {
	t.Helper()
	if err := m.Play(input); err != nil {
		t.Fatal(err)
	}
}

// playSet plays one set, in which the wizards make gestures such as "SW --" and give the usual answer to all else.
func playSet(t *testing.T, m *match.Match, gestures string) {
	t.Helper()
	for set := m.FinishedSets(); m.FinishedSets() == set; {
		q := m.OpenQuestions()[0]
		input := record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID}
		if q.IsForGestures() {
			input.Answer = &duel.Answer{Gestures: dueltest.Gestures(strings.Fields(gestures)[q.Wizard-1])}
		}
		play(t, m, input)
	}
}

func forfeit(t *testing.T, m *match.Match, wizard duel.ID) {
	t.Helper()
	play(t, m, record.Input{Kind: record.Forfeit, Wizard: wizard})
	m.PlayAutomaticAnswers()
}

func TestAForfeitEndsTheDuelOnlyIfOneTeamIsLeft(t *testing.T) {
	m := newMatch(t, 1, 1, 0, 0)
	forfeit(t, m, 3)
	if m.Over() || len(m.OpenQuestions()) != 3 {
		t.Fatalf("with two sides left, %d questions are open", len(m.OpenQuestions()))
	}
	forfeit(t, m, 4)
	if !slices.Equal(m.Winners(), []duel.ID{1, 2}) {
		t.Errorf("the winners are %v", m.Winners())
	}
	r, err := record.Parse(m.Record().Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := match.Replay(r, func(*match.Match, record.Input) bool { return true }); err != nil {
		t.Error(err)
	}
}

func TestAForfeitCannotRobTheLastWizardOfHisShield(t *testing.T) {
	m := newMatch(t, 0, 0)
	// A goblin comes in turn 3, and leaves the second wizard with 1 hit point after turn 16.
	for _, gestures := range append([]string{"S- --", "F- --", "W- --"}, slices.Repeat([]string{"-- --"}, 13)...) {
		playSet(t, m, gestures)
	}
	forfeit(t, m, 1)
	if !m.IsConceded() {
		t.Fatalf("the duel is over, and the winners are %v", m.Winners())
	}
	playSet(t, m, "-- P-")
	if !slices.Equal(m.Winners(), []duel.ID{2}) {
		t.Errorf("the winners are %v", m.Winners())
	}
}

func TestAPlanGivesOrdersToANewMonsterOnlyIfItSaysSo(t *testing.T) {
	for _, usualVictims := range []bool{false, true} {
		m := newMatch(t, 0, 0)
		playSet(t, m, "S- --")
		playSet(t, m, "F- --")
		plan := duel.Plan{
			Spells:       duel.Pair[duel.Spell]{Left: duel.SummonGoblin},
			Subjects:     []duel.PlannedSubject{{Spell: duel.SummonGoblin, Hand: duel.Left, Subject: 1}},
			UsualVictims: usualVictims,
		}
		wave := duel.Answer{Gestures: dueltest.Gestures("W-")}
		question := m.LastQuestionID(1)
		play(t, m, record.Input{Kind: record.Answer, Wizard: 1, Question: question, Answer: &wave, Plan: &plan})
		play(t, m, record.Input{Kind: record.Answer, Wizard: 2, Question: m.LastQuestionID(2)})
		m.PlayAutomaticAnswers()
		if _, isAsked := m.OpenQuestions()[0].Ask.(duel.AskVictims); isAsked == usualVictims {
			t.Errorf("with UsualVictims %v, the next question is %T", usualVictims, m.OpenQuestions()[0].Ask)
		}
	}
}
