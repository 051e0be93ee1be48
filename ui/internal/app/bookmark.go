package app

// This file holds how a web page returns to a puzzle, a lesson or a replay after a reload.

import (
	"path/filepath"
	"slices"
	"strings"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/puzzle"
	"spellcast/ui/internal/backend"
)

// exampleBookmark returns the bookmark of the example at an index among some of a stop's new spells.
func exampleBookmark(stop *campaign.Stop, spells []campaign.NewSpell, index int) backend.Bookmark {
	bookmark := backend.Bookmark{Stop: stop.ID(), Spell: spells[index].Spell}
	for _, spell := range spells {
		bookmark.Spells = append(bookmark.Spells, spell.Spell)
	}
	return bookmark
}

// currentBookmark returns the activity's bookmark, with the point that a replay has reached.
func (t *browserTab) currentBookmark() backend.Bookmark {
	bookmark := t.activity.bookmark
	if b := t.Board(); b != nil && bookmark.Replay != "" {
		bookmark.Sets = len(b.View().Turns)
		if !b.View().Over {
			bookmark.Sets-- // The last set has only begun.
		}
	}
	return bookmark
}

// openBookmark opens what a bookmark names. It reports false if that is nothing, or no longer exists, as may be so
// when the reload has brought another version of the game.
func (t *browserTab) openBookmark(bookmark backend.Bookmark) bool {
	switch {
	case bookmark.Puzzle != "":
		t.reopenPuzzle(bookmark)
	case bookmark.Lesson != "":
		if index := lessonIndex(bookmark.Lesson); index >= 0 {
			t.tutorial.startLesson(index, false)
		}
	case bookmark.Stop != "":
		t.reopenExample(bookmark)
	case bookmark.ReplayLink != "":
		link, err := netaddr.ParseLink(bookmark.ReplayLink)
		if err == nil {
			t.clubDuels.openReplay(link, bookmark.Sets)
		}
		return err == nil
	case bookmark.Replay != "":
		t.reopenReplay(bookmark)
	}
	return t.activity.overlay != nil
}

// restoreCoach gives the duel that is being resumed its coach again, if that duel is the bookmark's lesson.
func (t *browserTab) restoreCoach(bookmark backend.Bookmark) {
	if index := lessonIndex(bookmark.Lesson); index >= 0 && lesson.All()[index].BotLevel != "" {
		t.tutorial.showLesson(index, false)
	}
}

// lessonIndex returns the index of the tutorial's lesson with an ID, or -1.
func lessonIndex(id string) int {
	return slices.IndexFunc(lesson.All(), func(l *lesson.Lesson) bool { return l.ID == id })
}

func (t *browserTab) reopenPuzzle(bookmark backend.Bookmark) {
	all := puzzle.All()
	if i := slices.IndexFunc(all, func(p *puzzle.Puzzle) bool { return p.ID == bookmark.Puzzle }); i >= 0 {
		t.puzzles.start(all[i], bookmark.PuzzleBegan)
	}
}

func (t *browserTab) reopenExample(bookmark backend.Bookmark) {
	stop := campaign.Find(bookmark.Stop)
	if stop == nil {
		return
	}
	isLeftOut := func(spell campaign.NewSpell) bool { return !slices.Contains(bookmark.Spells, spell.Spell) }
	spells := slices.DeleteFunc(slices.Clone(stop.NewSpells), isLeftOut)
	isCurrent := func(spell campaign.NewSpell) bool { return spell.Spell == bookmark.Spell }
	if index := slices.IndexFunc(spells, isCurrent); index >= 0 {
		t.campaign.startExample(stop, spells, index, false)
	}
}

// reopenReplay finds the bookmark's duel among the past duels. A duel that was opened from its end screen knows only
// how the name of its file begins, and is then the latest that matches.
func (t *browserTab) reopenReplay(bookmark backend.Bookmark) {
	paths := t.backend.ListDuels()
	i := slices.IndexFunc(paths, func(path string) bool {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		return name == bookmark.Replay || strings.HasPrefix(name, bookmark.Replay+"-")
	})
	if i < 0 {
		return
	}
	d, err := t.backend.OpenDuel(paths[i], 0)
	if err != nil {
		t.nav.toastError(err)
		return
	}
	t.pastDuels.showReplay(d).Seek(bookmark.Sets)
}
