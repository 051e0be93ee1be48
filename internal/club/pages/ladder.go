package pages

// This file serves the ladder's table, and takes requests for fights.

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"spellcast/internal/club/store"
	"spellcast/internal/net/botupload"
)

const (
	// latestFights is how many fights the ladder's own page lists.
	latestFights = 8
	// scaleStep is the number of points between two lines of the scale on which intervals are drawn.
	scaleStep = 500
)

// A ladderPage lists the bots that are on the ladder.
type ladderPage struct {
	Rows []ladderRow
	// Scale holds the lines that cross every row's bar.
	Scale  []scaleLine
	Picker fightPicker
	Fights []duelSummary
	Limits ladderLimits
}

type ladderRow struct {
	botSummary
	Rank int
	// Low, Middle and High place the interval and the rating on the scale, in percent.
	Low, Middle, High string
}

// A scaleLine marks a round rating. X is in percent.
type scaleLine struct {
	Rating int
	X      string
}

// A fightPicker is the form that asks for a fight.
type fightPicker struct {
	Action        string
	Bots          []botSummary
	First, Second store.BotID
	// Problem says why the club has refused the form, if it has.
	Problem string
}

// newFightPicker returns a form in which one of the listed bots, and its neighbour on the ladder, are chosen.
func (s *Site) newFightPicker(root string, listed []store.Bot, chosen int) fightPicker {
	neighbour := chosen - 1
	if chosen == 0 {
		neighbour = 1
	}
	picker := fightPicker{Action: root + "ladder/fights", First: listed[chosen].ID, Second: listed[neighbour].ID}
	for _, b := range listed {
		picker.Bots = append(picker.Bots, s.summariseBot(root, b))
	}
	return picker
}

func (s *Site) serveLadder(w http.ResponseWriter, r *http.Request) error {
	return s.renderLadder(w, r, noProblem)
}

func (s *Site) renderLadder(w http.ResponseWriter, r *http.Request, problem refusal) error {
	listed, err := s.options.Store.ListedBots()
	if err != nil {
		return err
	}
	played, err := s.options.Store.PlayedFights(0, latestFights)
	if err != nil {
		return err
	}
	root := rootOf(r)
	bestOfMembers := slices.IndexFunc(listed, func(b store.Bot) bool { return b.Author != 0 })
	page := ladderPage{
		Picker: s.newFightPicker(root, listed, max(0, bestOfMembers)),
		Fights: summariseFights(root, played),
		Limits: limits,
	}
	page.Rows, page.Scale = placeOnScale(page.Picker.Bots)
	if problem != noProblem {
		page.Picker.Problem = problem.Text
		page.Picker.First, page.Picker.Second = pickedBots(r)
	}
	frame := s.newFrame(r, "Bot ladder", "Programs that play Spellcast. Pick two, and watch them fight.")
	return render(w, problem.status, "ladder", frame, page)
}

// placeOnScale returns a row for each bot, and the lines of one scale that holds all their intervals.
func placeOnScale(bots []botSummary) (rows []ladderRow, lines []scaleLine) {
	lowest, highest := math.MaxInt, math.MinInt
	for _, b := range bots {
		lowest = min(lowest, b.Points-b.Margin)
		highest = max(highest, b.Points+b.Margin)
	}
	percent := func(rating int) string {
		return fmt.Sprintf("%.1f", 100*float64(rating-lowest)/float64(highest-lowest))
	}
	for i, b := range bots {
		rows = append(rows, ladderRow{
			botSummary: b,
			Rank:       i + 1,
			Low:        percent(b.Points - b.Margin),
			Middle:     percent(b.Points),
			High:       percent(b.Points + b.Margin),
		})
	}
	for rating := lowest / scaleStep * scaleStep; rating <= highest; rating += scaleStep {
		if rating >= lowest {
			lines = append(lines, scaleLine{Rating: rating, X: percent(rating)})
		}
	}
	return rows, lines
}

// pickedBots returns the bots that a parsed form names. A field that is no number names no bot.
func pickedBots(r *http.Request) (first, second store.BotID) {
	firstID, _ := strconv.ParseInt(r.PostForm.Get("first"), 10, 64)
	secondID, _ := strconv.ParseInt(r.PostForm.Get("second"), 10, 64)
	return store.BotID(firstID), store.BotID(secondID)
}

func (s *Site) requestFight(w http.ResponseWriter, r *http.Request) error {
	if err := parseForm(w, r); err != nil {
		return err
	}
	first, second := pickedBots(r)
	id, err := s.options.Ladder.RequestFight(s.machineOf(r), first, second)
	if problem, isRefusal := asRefusal(err); isRefusal {
		return s.renderLadder(w, r, problem)
	}
	if err != nil {
		return err
	}
	redirect(w, r, botupload.FightPath(id))
	return nil
}
