package lesson

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
)

// A Attempt is one attempt at a scripted lesson. The referee plays it, with the script for the opponent.
// Any gestures will do, for as long as the script's own would still reach the goal from there.
type Attempt struct {
	// Explanation is nil while it goes on, and then explains how it has ended.
	Explanation narrate.Phrase
	Passed      bool

	lesson *Lesson
	name   string
	run    *run
	view   duel.View
	news   []netclient.Update
	// given are the pupil's answers, and question the one that he has now.
	given    []duel.Answer
	question duel.Question
	cue      *spells.PlannedTurn
}

// Start starts a try for a player with that name.
func (l *Lesson) Start(name string) *Attempt {
	t := &Attempt{lesson: l, name: name, run: l.newRun(name), news: []netclient.Update{netclient.Seated{Wizard: pupil}}}
	t.playOn()
	t.news = append(t.news, netclient.CaughtUp{})
	return t
}

// TakeUpdates returns what has happened since it was last called, as a table would tell it.
func (t *Attempt) TakeUpdates() []netclient.Update {
	news := t.news
	t.news = nil
	return news
}

// Step returns the index of the current one, or of that in which the try ended.
func (t *Attempt) Step() int { return max(0, len(t.view.Turns)-1-t.lesson.opening) }

// Solution returns a way on from here, or nil if the script has none.
func (t *Attempt) Solution() *spells.PlannedTurn { return t.cue }

// Answer answers the open question. Any other answer, and one that is not legal, is dropped.
func (t *Attempt) Answer(id int, a duel.Answer) {
	if t.Explanation == nil && id == t.question.ID && t.run.game.Answer(t.run.game.OpenPrompts()[0], a) == nil {
		t.given = append(t.given, a)
		t.playOn()
	}
}

// playOn goes on until the pupil is asked something, or the try is over.
func (t *Attempt) playOn() {
	for t.Explanation == nil {
		q, met := t.run.next()
		for _, entry := range t.run.take() {
			if event := entry.SeenBy(pupil); event != nil {
				_ = t.view.Apply(event) // the referee's events make sense
				t.news = append(t.news, netclient.Happened{Event: event})
			}
		}
		switch {
		case q.Ask != nil:
			t.findWay()
			q.ID = len(t.given) + 1
			t.question, t.news = q, append(t.news, netclient.Asked{Question: q})
			return
		case !met || !t.findWay():
			t.Explanation = failure(&t.view, t.lesson.Steps[t.Step()])
		case t.run.done():
			t.Explanation, t.Passed = t.lesson.Done, true
		}
	}
}

// findWay reports whether one of the ways still meets every expectation after the answers so far.
func (t *Attempt) findWay() bool {
	t.cue = nil
	return slices.ContainsFunc(t.lesson.ways, func(way *duelscript.Script) bool {
		r, given, cue := t.lesson.newRun(t.name), t.given, &spells.PlannedTurn{}
		for !r.done() {
			q, met := r.next()
			switch {
			case q.Ask == nil && !met:
				return false
			case q.Ask == nil:
			case len(given) > 0:
				_ = r.game.Answer(r.game.OpenPrompts()[0], given[0]) // it was legal the first time
				given = given[1:]
			default:
				a := way.Answer(r.set, pupil, q)
				if _ = r.game.Answer(r.game.OpenPrompts()[0], a); r.set == t.run.set {
					note(cue, q, a)
				}
			}
		}
		t.cue = cue
		return true
	})
}

func note(c *spells.PlannedTurn, q duel.Question, a duel.Answer) {
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		c.Gestures = a.Gestures
	case duel.AskHand:
		c.Hand = a.Hand
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			c.Spells = append(c.Spells, spells.AimedSpell{Spell: aim.Spell, Hand: aim.Hand, Subject: a.Targets[i]})
		}
	}
}

// A run is a game in which the script answers for all but the pupil, and for him too in the opening.
type run struct {
	lesson *Lesson
	game   *rules.Game
	// set counts those that are finished.
	set int
	// entries are all so far. The current set's begin at first, and the first so many have been taken.
	entries      []rules.Entry
	first, taken int
}

func (l *Lesson) newRun(name string) *run {
	setup := l.ways[0].Setup()
	setup.Seats[pupil-1].Name = name
	game, _ := rules.New(setup) // reading the script has checked it
	return &run{lesson: l, game: game}
}

func (r *run) done() bool { return r.set == r.lesson.opening+len(r.lesson.Steps) }

// next plays on to the pupil's next question, which is then the first that is open. Or else it
// plays to the end of the set, and reports whether the duel can go on with all that was expected of it.
func (r *run) next() (q duel.Question, met bool) {
	s := r.lesson.ways[0]
	scripted := func(p rules.Prompt) bool { return p.Wizard != pupil || r.set < r.lesson.opening }
	for {
		r.game.Advance()
		r.entries = append(r.entries, r.game.TakeEntries()...)
		open := r.game.OpenPrompts()
		switch i := slices.IndexFunc(open, scripted); {
		case r.game.BetweenSets():
			met = s.MeetsExpectations(r.set, r.game, r.entries[r.first:]) && !r.game.Over()
			r.set, r.first = r.set+1, len(r.entries)
			return duel.Question{}, met
		case i < 0:
			return r.game.Question(open[0]), true
		default:
			_ = r.game.Answer(open[i], s.Answer(r.set, open[i].Wizard, r.game.Question(open[i]))) // that is always legal
		}
	}
}

func (r *run) take() (entries []rules.Entry) {
	entries, r.taken = r.entries[r.taken:], len(r.entries)
	return entries
}
