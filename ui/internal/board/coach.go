package board

import (
	"image/color"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Coach is what a lesson has to say now.
type Coach struct {
	// Place says which lesson it is.
	Place, Title string
	Goal, Words  narrate.Phrase
	// Spells are those that the lesson is about, which the lists beside the hands must not leave out.
	Spells []duel.Spell
	// Verdict heads the words once the lesson is over.
	Verdict string
	Passed  bool
	// Solution is what to press, or nil. ShowMe, unless it is nil, asks for one.
	Solution *spells.PlannedTurn
	ShowMe   func()
	// Hint has the Hint button pointed at.
	Hint bool
}

func (b *Board) coach() *Coach {
	if b.Overlay == nil {
		return nil
	}
	return b.Overlay.Coach
}

func (b *Board) cue() *spells.PlannedTurn {
	if b.coach() == nil {
		return nil
	}
	return b.coach().Solution
}

func (c *Coach) colour(s *widget.GUI) color.NRGBA {
	switch {
	case c.Verdict == "":
		return s.Colours.Accent
	case c.Passed:
		return s.Colours.Good
	default:
		return s.Colours.Danger
	}
}

// buildCoach draws a card above the log, or in a small window a strip above the lanes.
func (b *Board) buildCoach(s *widget.GUI, c *Coach) {
	r, size, showMe := b.layout.Coach, 16.0, widget.Button{Label: "Show me", Click: c.ShowMe, TabOrder: tabCommit}
	s.Fill(r, 12, s.Colours.Popup)
	s.Outline(r, 12, 2, c.colour(s))
	goal := narrate.Format("Goal: {}", c.Goal)
	if b.layout.Small {
		r, size = r.Inset(14, 5), 13
		head := r.CutLeft(280)
		r.CutLeft(16)
		title := head.CutTop(22)
		title.CutRight(s.Text(title, c.Place, scene.Regular.At(11), s.Colours.Quiet, widget.Right) + 6)
		s.Text(title, c.Title, widget.ShrinkToFit(s, c.Title, scene.Caps.At(16), title.W, 11), s.Colours.Accent, widget.Left)
		widget.DrawLines(s, &head, gameui.WrapPhrase(s, goal, 12, head.W), 12, s.Colours.Quiet, widget.Left)
		if c.ShowMe != nil {
			widget.DrawButton(s, r.CutRight(96).Inset(0, 14), showMe)
			r.CutRight(10)
		}
	} else {
		r = r.Inset(16, 12)
		s.Text(r.CutTop(18), c.Place, scene.Regular.At(12), s.Colours.Quiet, widget.Left)
		s.Text(r.CutTop(30), c.Title, widget.ShrinkToFit(s, c.Title, scene.Caps.At(21), r.W, 14), s.Colours.Accent, widget.Left)
		widget.DrawLines(s, &r, gameui.WrapPhrase(s, goal, 13, r.W), 13, s.Colours.Quiet, widget.Left)
		s.Fill(r.CutTop(19).Inset(0, 9), 0, s.Colours.Edge)
		if c.ShowMe != nil {
			widget.DrawButton(s, r.CutBottom(34).Add(0, -4), showMe)
		}
		if c.Verdict != "" {
			s.Text(r.CutTop(28), c.Verdict, scene.Bold.At(17), c.colour(s), widget.Left)
		}
	}
	lines := gameui.WrapPhrase(s, c.Words, size, r.W)
	for ; size > 11 && float64(len(lines))*size*widget.LineHeight > r.H; lines = gameui.WrapPhrase(s, c.Words, size, r.W) {
		size--
	}
	if b.layout.Small {
		r = r.Centre().Around(r.W, float64(len(lines))*size*widget.LineHeight)
	}
	widget.DrawLines(s, &r, lines, size, s.Colours.Text, widget.Left)
}

// nextPress returns the control that brings the plan nearer to the cue, and what to say at it.
func (b *Board) nextPress(cue *spells.PlannedTurn) (widget.ID, string) {
	for hand := duel.Left; hand <= duel.Right && b.plan.AwaitsGestures(); hand++ {
		if g := cue.Gestures.Of(hand); !b.plan.FilledHands().Includes(hand) || b.plan.Picked().Of(hand) != g {
			text := "Pick " + narrate.GestureName(g)
			if b.plan.NextHand() == hand {
				text += ", or type " + g.String()
			}
			return slotID(hand, b.plan.QuestionID()), text
		}
	}
	for _, shot := range cue.Spells {
		astray := func(f plan.Field) bool {
			return f.Aim != nil && f.Key == plan.HandKey(shot.Hand) && f.Aim.Spell == shot.Spell && f.Aim.To != shot.Subject
		}
		if i := slices.IndexFunc(b.fields, astray); i >= 0 && b.aimer(b.fields, shot.Subject) == &b.fields[i] {
			return widget.ID{Name: "being", N: int(shot.Subject)}, "Click to aim here"
		} else if i >= 0 {
			return widget.ID{Name: b.fields[i].Key, N: b.plan.QuestionID()}, "Aim at " + narrate.Narrator{View: &b.view}.Name(shot.Subject).String()
		}
	}
	if n := int(cue.Hand - duel.Left); cue.Hand != duel.NoHand && !b.plan.AwaitsGestures() && len(b.fields) == 1 {
		if f := b.fields[0]; f.Aim == nil && len(f.Groups) == 1 && len(f.Groups[0].Options) == 2 && !f.Groups[0].Options[n].Current {
			return widget.ID{Name: f.Key, N: n}, "Hold this one"
		}
	}
	return b.commitID(), "Click, or press Enter"
}

// buildPointer rings what to press next, and says so above it.
func (b *Board) buildPointer(s *widget.GUI) {
	c, id, text := b.coach(), hintButton, "Need help?"
	if c == nil || c.Solution == nil && !c.Hint || s.Menu() != nil || b.surrendering || b.advising() || b.drawer && b.layout.Small {
		return
	}
	if c.Solution != nil {
		id, text = b.nextPress(c.Solution)
	}
	zone := s.Find(id)
	if zone == nil {
		return
	}
	ring, font := zone.Rect.Inset(-4, -4), scene.Bold.At(13)
	s.Outline(ring, 12, 3, s.Colours.Good)
	label := ring.Centre().Around(s.Width(text, font)+22, 26)
	from, to := scene.Point{X: ring.Centre().X, Y: ring.Y - 12}, scene.Point{X: ring.Centre().X, Y: ring.Y}
	if label.Y = from.Y - label.H; id == slotID(duel.Right, b.plan.QuestionID()) { // so as not to hide the left
		from.Y, to.Y = ring.Bottom()+8, ring.Bottom()
		label.Y = from.Y
	}
	label = label.Within(b.layout.PlanBar.Union(b.layout.Header))
	s.Line(3, s.Colours.Good, from, to)
	s.Fill(label, 13, s.Colours.Good)
	s.Text(label, text, font, s.Colours.OnAccent, widget.Centre)
}
