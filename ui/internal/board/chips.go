package board

import (
	"fmt"
	"image/color"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A chip is one thing that is so of a being, such as an effect.
type chip struct {
	// long is its label where there is room, and account a sentence about it.
	long, short, account string
	spell                duel.Spell
	bad                  bool
}

func (b *Board) chips(being *duel.Being) []chip {
	var chips []chip
	turn := b.view.Now().Turn
	for _, e := range being.Effects {
		word := narrate.Text(narrate.Condition(e.Spell)).Capitalised().String()
		c := chip{long: word, short: word, account: word + ".", spell: e.Spell, bad: spells.Hostile(e.Spell)}
		if e.Hand != duel.NoHand {
			word += " in the " + e.Hand.String() + " hand"
		}
		switch left := e.Until - max(turn, e.From) + 1; {
		case e.Permanent:
			c.long, c.short, c.account = c.long+" · for ever", c.short+" ∞", word+", for ever."
		case e.Until != 0:
			c.long, c.short = c.long+" · "+narrate.Count(left, "turn"), fmt.Sprint(c.short, " ", left)
			c.account = fmt.Sprintf("%s until the end of turn %d.", word, e.Until)
		}
		chips = append(chips, c)
	}
	if being.HasBank {
		c := chip{long: "Banked spell", short: "Bank", account: "A spell is in the bank.", spell: duel.DelayedEffect}
		if being.Bank != duel.NoSpell {
			c.account = spells.Name(being.Bank) + " is in the bank."
		}
		chips = append(chips, c)
	}
	// What kills comes first, then what harms, in case there is no room for the rest.
	slices.SortStableFunc(chips, func(a, b chip) int { return b.gravity() - a.gravity() })
	if c, away := b.absence(being); away {
		return append([]chip{c}, chips...)
	}
	return chips
}

func (c chip) gravity() int {
	if c.bad {
		return spells.Weight(c.spell)
	}
	return 0
}

func accounts(chips []chip) (paragraphs []narrate.Phrase) {
	for _, c := range chips {
		paragraphs = append(paragraphs, narrate.Text(c.account))
	}
	return paragraphs
}

// buildChips fills rows with a wizard's chips, and ends with a count of those that do not fit.
func (b *Board) buildChips(s *widget.GUI, r scene.Rect, w *duel.Being, withRole bool, height float64) {
	chips, font := b.chips(w), scene.Bold.At(height-6)
	font.Size = max(10, font.Size)
	if len(chips) > 0 {
		s.AddZone(widget.Zone{ID: widget.ID{Name: "effects", N: int(w.ID)}, Rect: r, TabOrder: tabLanes, Tooltip: func() { gameui.DrawPhraseTooltip(s, r, accounts(chips)...) }})
	}
	draw := func(pill scene.Rect, label string, c color.NRGBA, emblem duel.Spell) {
		if s.Fill(pill, height/2, scene.Fade(c, 0.14)); emblem != duel.NoSpell {
			s.Picture(narrate.SpellPicture(emblem), pill.CutLeft(height-2).Centre().Add(3, 0).Square(height-3), scene.White)
		}
		s.Text(pill, label, font, c, widget.Centre)
	}
	rest := r
	row := rest.CutTop(height)
	if role := b.role(w); withRole && role != opponent && (role != "You" || len(chips) == 0) {
		row.CutLeft(s.Text(row, role, scene.Regular.At(font.Size+1), s.Colours.Quiet, widget.Left) + 6)
	}
	terse := len(chips) > int((r.H+2)/(height+2))
	for i, c := range chips {
		label := c.long
		if terse || s.Width(label, font)+14 > row.W {
			label = c.short
		}
		width, reserve := s.Width(label, font)+12, 0.0
		if width > row.W && rest.H >= height+2 {
			rest.CutTop(2)
			row = rest.CutTop(height)
		}
		if i < len(chips)-1 && rest.H < height+2 {
			reserve = 28
		}
		if width+reserve > row.W {
			draw(row.CutLeft(25), fmt.Sprint("+", len(chips)-i), s.Colours.Quiet, duel.NoSpell)
			return
		}
		emblem := duel.NoSpell
		if !terse && c.spell != duel.NoSpell && height >= 16 && width+height-2+reserve <= row.W {
			emblem, width = c.spell, width+height-2
		}
		pill, colour := row.CutLeft(width), s.Colours.Ward
		if row.CutLeft(3); c.bad {
			colour = s.Colours.Danger
		}
		draw(pill, label, colour, emblem)
		if c.spell != duel.NoSpell {
			s.AddZone(widget.Zone{Rect: pill, Tooltip: func() { gameui.DrawSpellTooltip(s, pill, c.spell, c.account) }})
		}
	}
}
