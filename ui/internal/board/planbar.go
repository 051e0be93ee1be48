package board

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// leastField is the narrowest that a field may be. Those that do not fit share the last place.
const leastField = 170

func (b *Board) buildPlanBar(s *widget.GUI, fields []plan.Field) {
	widget.DrawPanel(s, b.layout.PlanBar)
	pad := math.Round(b.layout.PlanBar.H / 6)
	if b.layout.Small {
		pad = 5
	}
	r := b.layout.PlanBar.Inset(pad, pad)
	if b.Overlay != nil && b.Overlay.Bar != nil {
		b.Overlay.Bar(s, r)
		return
	}
	button := r.CutRight(r.H*2 + 76)
	r.CutRight(pad + 4)

	switch {
	case b.view.Over:
		widget.DrawButton(s, r.CutRight(110), b.ReviewButton(tabCommit))
		result := narrate.Format("{} {}", narrate.Narrator{View: &b.view}.Result(b.view.Winners), narrate.Text(b.rematchNews()))
		gameui.DrawPhrase(s, r.Inset(8, 0), result, 16, s.Colours.Text, widget.Left)
		widget.DrawButton(s, button, b.rematchButton(widget.ID{Name: "Rematch", N: 1}, tabCommit))
		return
	case b.view.You == duel.Nobody:
		s.Text(r.Inset(8, 0), "You are watching, and see only what every wizard sees.", scene.Regular.At(15), s.Colours.Quiet, widget.Left)
		widget.DrawButton(s, button, widget.Button{Label: "Stop watching", Click: b.actions.Leave, TabOrder: tabCommit})
		return
	case b.surrendering:
		b.buildSurrender(s, r, button)
		return
	case b.plan.QuestionID() == 0:
		if b.canTakeBack() { // not where End turn is, so that a double click costs nothing
			widget.DrawButton(s, r.CutRight(120), widget.Button{Label: "Take back", Click: b.actions.TakeBack, TabOrder: tabFields})
		}
		s.Text(r.Inset(8, 0), b.status()+"…", scene.Regular.At(15), s.Colours.Quiet, widget.Left)
	case b.covered():
		b.buildCover(s, r)
	default:
		if b.hintsAllowed() && b.plan.AwaitsGestures() {
			widget.DrawButton(s, r.CutRight(64), widget.Button{ID: hintButton, Label: "Hint", Chosen: b.advising(), Click: func() { b.hint(s) }, TabOrder: tabCommit})
			r.CutRight(8)
		}
		b.buildFields(s, b.buildRemarks(s, r), fields)
	}
	commit := widget.Button{ID: b.commitID(), Label: "End turn", Primary: true, TabOrder: tabCommit}
	if b.plan.QuestionID() != 0 && !b.plan.AwaitsGestures() {
		commit.Label = "Confirm"
	}
	if b.plan.Ready() {
		commit.Click = b.commit
	}
	widget.DrawButton(s, button, commit)
}

func (b *Board) commitID() widget.ID { return widget.ID{Name: "commit", N: b.plan.QuestionID()} }

// buildSurrender puts the safe choice where End turn was, so that a double click costs nothing.
func (b *Board) buildSurrender(s *widget.GUI, r, button scene.Rect) {
	widget.DrawButton(s, r.CutRight(140), widget.Button{Label: "Surrender", Click: b.commit, TabOrder: tabFields})
	widget.DrawButton(s, button, widget.Button{Label: "Go back", Primary: true, Click: func() { b.surrendering = false }, TabOrder: tabCommit})
	text := "Both palms at once is surrender. Do you mean to give up?"
	s.Text(r.Inset(8, 0), text, widget.ShrinkToFit(s, text, scene.Bold.At(16), r.W-16, 12), s.Colours.Danger, widget.Left)
}

// buildRemarks draws the question or the warnings above the fields, and returns the room that is left.
func (b *Board) buildRemarks(s *widget.GUI, r scene.Rect) scene.Rect {
	remarks, colour := b.plan.Warnings(), s.Colours.Danger
	if b.rejection != "" {
		remarks = append([]narrate.Phrase{narrate.Text("The server did not take that: " + b.rejection + ".")}, remarks...)
	}
	if len(remarks) == 0 && !b.plan.AwaitsGestures() {
		remarks, colour = []narrate.Phrase{b.plan.Prompt()}, s.Colours.Accent
	}
	if len(remarks) == 0 {
		return r
	}
	grow := r.Y - b.layout.PlanBar.Y - 3
	r = r.Inset(0, -grow*0.6)
	line := r.CutTop(18).Inset(4, 0).Add(0, -1)
	sign := line.CutLeft(20).Centre().Add(-3, 0).Square(14)
	s.Shape(scene.Disc, sign, colour)
	s.Text(sign, map[bool]string{true: "!", false: "?"}[colour == s.Colours.Danger], scene.Bold.At(11), s.Colours.OnAccent, widget.Centre)
	if len(remarks) > 1 {
		s.AddZone(widget.Zone{ID: widget.ID{Name: "warnings"}, Rect: line, TabOrder: tabCommit, Tooltip: func() { gameui.DrawPhraseTooltip(s, b.layout.PlanBar, remarks...) }})
		line.CutRight(s.Text(line, fmt.Sprintf("and %d more", len(remarks)-1), scene.Bold.At(12), colour, widget.Right) + 8)
	}
	gameui.DrawPhrase(s, line, remarks[0], 13, colour, widget.Left)
	return r
}

func (b *Board) buildFields(s *widget.GUI, r scene.Rect, fields []plan.Field) {
	if len(fields) == 1 && fields[0].Aim == nil && len(fields[0].Groups) == 1 && len(fields[0].Groups[0].Options) == 2 {
		buildEitherOr(s, r, fields[0])
		return
	}
	places, active := max(2, int(r.W/leastField)), b.activeField(fields)
	shown := fields
	if len(fields) > places {
		shown = fields[:places-1]
		rest := fields[places-1:]
		more := r.CutRight(120)
		r.CutRight(8)
		b.buildField(s, more, plan.Field{Key: "more", Label: "And", Value: narrate.Text(fmt.Sprint(len(rest), " more"))}, rest, false)
	}
	// A field takes room by what it has to say.
	wants, total := make([]float64, len(shown)), 0.0
	for i, f := range shown {
		wants[i] = max(leastField, min(330, gameui.PhraseWidth(s, f.Value, 15)+48))
		total += wants[i]
	}
	spare := min(r.W-8*float64(len(shown)-1)-total, 150*float64(len(shown)))
	for i, f := range shown {
		b.buildField(s, r.CutLeft(math.Round(wants[i]+spare*wants[i]/total)), f, []plan.Field{f}, active != nil && f.Key == active.Key)
		r.CutLeft(8)
	}
}

// buildEitherOr lays out both options of a lone field, which saves opening a menu.
func buildEitherOr(s *widget.GUI, r scene.Rect, f plan.Field) {
	for i, o := range f.Groups[0].Options {
		widget.DrawButton(s, r.Column(i, 2, 8), widget.Button{ID: widget.ID{Name: f.Key, N: i}, Label: o.Label.String(), Chosen: o.Current, TabOrder: tabFields, Click: func() {
			o.Choose()
			s.ClearFocus() // so that Enter confirms
		}})
	}
}

// buildField draws a field whose menu holds the options of some fields: its own, or those that have no place.
func (b *Board) buildField(s *widget.GUI, r scene.Rect, f plan.Field, holds []plan.Field, active bool) {
	id, inner := widget.ID{Name: f.Key, N: b.plan.QuestionID()}, r.Inset(12, 0)
	if len(holds) > 1 || len(f.Groups) > 0 {
		s.AddZone(widget.Zone{ID: id, Rect: r, TabOrder: tabFields, Menu: func() *widget.Menu {
			b.aiming = f.Key
			return b.fieldMenu(s, f, holds, r.W)
		}})
		s.Fill(r, 8, widget.HoverColour(s, id, s.Colours.Field))
		widget.DrawChevron(s, inner.CutRight(16).Centre().Add(2, 0))
	} else {
		s.Outline(r, 8, 1, s.Colours.Edge)
	}
	if active {
		s.Outline(r, 8, 1, scene.Fade(s.Colours.Accent, 0.6))
	}
	size := 15.0
	if r.H >= 36 {
		inner = inner.Inset(0, (r.H-36)/2.6)
		s.Text(inner.CutTop(inner.H*0.42), f.Label, scene.Regular.At(11), s.Colours.Quiet, widget.Left)
	} else {
		size, f.Value = 13, narrate.Format("{}: {}", narrate.Text(f.Label), f.Value)
	}
	for size > 11 && gameui.PhraseWidth(s, f.Value, size) > inner.W {
		size--
	}
	gameui.DrawPhrase(s, inner, f.Value, size, s.Colours.Quiet, widget.Left)
}

func (b *Board) fieldMenu(s *widget.GUI, f plan.Field, holds []plan.Field, width float64) *widget.Menu {
	m := &widget.Menu{Title: f.Label, Width: max(width, 300, s.Width(f.Label, scene.Caps.At(16))+34)}
	for _, held := range holds {
		for _, group := range held.Groups {
			title := group.Title
			if len(holds) > 1 {
				m.Title, title = "The rest of the plan", held.Label+" "+title
			}
			if title != "" {
				m.Rows = append(m.Rows, widget.MenuRow{Draw: func(r scene.Rect) {
					s.Text(r.Add(0, 3), title, scene.Regular.At(12), s.Colours.Quiet, widget.Left)
				}})
			}
			for _, option := range group.Options {
				m.Rows = append(m.Rows, b.optionRow(s, option))
				m.Width = max(m.Width, gameui.PhraseWidth(s, option.Label, 15)+120, s.Width(title, scene.Regular.At(12))+34)
			}
		}
	}
	return m
}

func (b *Board) optionRow(s *widget.GUI, o plan.Option) widget.MenuRow {
	row := widget.MenuRow{Current: o.Current, Choose: o.Choose}
	if o.Gesture != nil {
		row.Key = rune(o.Gesture.String()[0])
	}
	row.Draw = func(r scene.Rect) {
		if being := b.view.Being(o.Being); being != nil {
			health, tint := fmt.Sprintf("%d / %d", being.HP, being.Kind.MaxHP()), scene.White
			if being.State != duel.Alive {
				health, tint = "corpse", ashen
			}
			s.Picture(narrate.BeingPicture(being.ID, being.Kind), r.CutLeft(32).Centre().Square(26).Add(-2, 0), tint)
			r.CutRight(s.Text(r, health, scene.Regular.At(12), s.Colours.Quiet, widget.Right) + 8)
		} else if o.Gesture != nil {
			gameui.DrawTile(s, r.CutLeft(36).Centre().Square(28).Add(-3, 0), *o.Gesture, duel.Right)
		}
		gameui.DrawPhrase(s, r, o.Label, 15, s.Colours.Text, widget.Left)
	}
	return row
}

// ashen is the tint of the fallen.
var ashen = color.NRGBA{R: 0x90, G: 0x90, B: 0x90, A: 0x90}

// activeField returns the field that a click in the arena aims: the one last touched, or else the first that is meant for an enemy.
func (b *Board) activeField(fields []plan.Field) (active *plan.Field) {
	for i := range fields {
		switch f := &fields[i]; {
		case f.Aim == nil || len(f.Aim.Legal) < 2:
		case f.Key == b.aiming:
			return f
		case active == nil, active.Aim.To == b.view.You && f.Aim.To != b.view.You:
			active = f
		}
	}
	return active
}

// aimer returns the field that a click on a being sets: the active one, or the first that can go there if that cannot.
func (b *Board) aimer(fields []plan.Field, being duel.ID) *plan.Field {
	reaches := func(f plan.Field) bool {
		return f.Aim != nil && len(f.Aim.Legal) > 1 && slices.Contains(f.Aim.Legal, being)
	}
	if active := b.activeField(fields); active != nil && reaches(*active) {
		return active
	} else if i := slices.IndexFunc(fields, reaches); i >= 0 {
		return &fields[i]
	}
	return nil
}
