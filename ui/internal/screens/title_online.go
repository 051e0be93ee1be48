package screens

// This file holds what the title screen shows of the player's club.

import (
	"fmt"
	"math"
	"strings"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const onlineLabel = "Online"

// ClubNews is what waits for the player at his club. It is zero unless the window is signed in and connected.
type ClubNews struct {
	// HasLiveDuel is true while he has a live duel, which OpenLiveDuel opens.
	HasLiveDuel  bool
	OpenLiveDuel func()
	// Moves counts the slow duels that wait for his move, and Challenges the challenges that were made to him.
	Moves, Challenges int
	// IsSeeking is true while he waits to be paired.
	IsSeeking bool
}

// badge returns a word or two for the most useful piece of news, or "" if there is none.
func (n ClubNews) badge() string {
	switch {
	case n.Moves > 0:
		return fmt.Sprintf("%d to move", n.Moves)
	case n.Challenges > 0:
		return narrate.Count(n.Challenges, "challenge")
	case n.HasLiveDuel:
		return "Live duel"
	case n.IsSeeking:
		return "Pairing"
	default:
		return ""
	}
}

// summary words the slow duels and the challenges that wait, or returns "" if none do.
func (n ClubNews) summary() string {
	var parts []string
	if n.Moves > 0 {
		parts = append(parts, narrate.Count(n.Moves, "slow duel"))
	}
	if n.Challenges > 0 {
		parts = append(parts, narrate.Count(n.Challenges, "challenge"))
	}
	switch n.Moves + n.Challenges {
	case 0:
		return ""
	case 1:
		return parts[0] + " waits for you"
	default:
		return strings.Join(parts, " and ") + " wait for you"
	}
}

// step returns what the main button offers for the news, and reports whether anything waits.
func (n ClubNews) step(openHall func()) (NextStep, bool) {
	if n.HasLiveDuel {
		return NextStep{Label: "Back to your duel", Caption: "Your live duel is under way", Start: n.OpenLiveDuel}, true
	}
	return NextStep{Label: "Go to your club", Caption: n.summary(), Start: openHall}, n.summary() != ""
}

// drawOnlineButton draws the button that leads to the club, with a badge beside its label if there is news.
func drawOnlineButton(gui *widget.GUI, r scene.Rect, button widget.Button, news ClubNews) {
	badge := news.badge()
	if badge == "" {
		widget.DrawButton(gui, r, button)
		return
	}
	button.ID = widget.ID{Name: onlineLabel}
	button.Label = ""
	button.Chosen = true
	widget.DrawButton(gui, r, button)
	inside := r.Inset(math.Round(r.H*0.26), 0)
	size := max(10, min(12, math.Round(r.H*0.36)))
	inside.CutRight(widget.DrawBadge(gui, inside, badge, size) + 2)
	font := widget.ShrinkToFit(gui, onlineLabel, scene.Caps.At(size+5), inside.W, 9)
	gui.Text(inside, onlineLabel, font, gui.Colours.Text, widget.Centre)
	if summary := news.summary(); summary != "" {
		widget.AddTooltip(gui, r, widget.Plain(summary+"."))
	}
}
