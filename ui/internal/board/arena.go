package board

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// glideTime is how long beings take to make room for one that comes or goes.
const glideTime = 220 * time.Millisecond

// An arena remembers where its beings stood, so that they glide and do not jump.
type arena struct {
	rect     scene.Rect
	from, to anim.Places
	since    time.Time
}

func (a *arena) glide(s *widget.GUI, rect scene.Rect, to anim.Places, moving bool) anim.Places {
	if !maps.Equal(a.to, to) {
		a.from, a.to, a.since = a.to, to, s.Now
	}
	if !moving || rect != a.rect {
		a.from, a.rect = nil, rect
	}
	t := float64(s.Now.Sub(a.since)) / float64(glideTime)
	if a.from == nil || t >= 1 {
		return to
	}
	s.WakeAt(s.Now)
	now := maps.Clone(to)
	for id, was := range a.from {
		if place, stays := to[id]; stays {
			now[id] = was.Towards(place, t*t*(3-2*t))
		}
	}
	return now
}

func (b *Board) buildArena(s *widget.GUI, fields []plan.Field) {
	r := b.layout.Arena
	f := form(r, b.parties())
	places, active := b.arena.glide(s, r, f.places, b.show.Speed > 0), b.activeField(fields)

	s.Fill(r, 12, s.Colours.Panel)
	s.Add(scene.Mark{Kind: scene.Backdrop, Text: "arena", Rect: r, Radius: 12, Colour: scene.White})
	s.Outline(r, 12, 1, s.Colours.Edge)
	if b.show.Playing() {
		s.AddZone(widget.Zone{ID: widget.ID{Name: "skip"}, Rect: r, Click: b.show.Skip})
	}
	s.Clipped(r.Inset(1, 1), func() {
		drawFloor(s, r, f.floor)
		for _, p := range f.parties {
			for _, monster := range slices.Backward(p.monsters) {
				b.buildBeing(s, monster, f, places, fields)
			}
			if w := b.view.Being(p.wizard); w != nil {
				b.buildBeing(s, w, f, places, fields)
			}
		}
		b.buildLabels(s, f, places)
		for _, field := range fields {
			if field.Aim != nil {
				b.drawArrow(s, *field.Aim, places)
			}
		}
		if active != nil && r.H >= 170 && f.named {
			what := narrate.Spell(active.Aim.Spell)
			if active.Aim.Spell == duel.NoSpell {
				what = narrate.Narrator{View: &b.view}.Name(active.Aim.From)
			}
			text, font := "Click a being to aim "+what.String(), scene.Regular.At(12)
			line := scene.Rect{X: r.X + 14, Y: r.Y + 6, W: s.Width(text, font), H: 16}
			if !slices.ContainsFunc(slices.Collect(maps.Values(f.places)), func(place scene.Rect) bool { return !place.Intersect(line).Empty() }) {
				s.Text(line, text, font, s.Colours.Quiet, widget.Left)
			}
		}
		b.show.Draw(s, r, places)
	})
	if b.back > 0 {
		now := scene.Point{X: r.Centre().X, Y: r.Bottom() - 22}.Around(190, 28)
		widget.DrawButton(s, now, widget.Button{Label: "Back to the present turn", Chosen: true, Click: func() { b.back = 0 }, TabOrder: tabSlots})
	}
}

// drawFloor draws the duelling circle.
func drawFloor(s *widget.GUI, arena scene.Rect, floor float64) {
	const steps = 72
	centre, rx, ry := scene.Point{X: arena.Centre().X, Y: floor}, arena.W*0.45, arena.Bottom()-floor-min(12, arena.H/24)
	if ry < 30 {
		return
	}
	at := func(i, shrink float64) scene.Point {
		return centre.Add((rx-shrink*3)*math.Cos(i*2*math.Pi/steps), (ry-shrink)*math.Sin(i*2*math.Pi/steps))
	}
	for i := 0.0; i < steps; i++ {
		s.Line(1.5, scene.Fade(s.Colours.Outline, 0.7), at(i, 0), at(i+1, 0))
		if math.Sin(i*2*math.Pi/steps) < 0.2 { // the near side is where the names go
			s.Line(3, scene.Fade(s.Colours.Outline, 0.4), at(i, 9), at(i+0.35, 9))
		}
	}
}

func (b *Board) buildBeing(s *widget.GUI, being *duel.Being, f formation, places anim.Places, fields []plan.Field) {
	place, turn := places[being.ID], b.view.Now().Turn
	id := widget.ID{Name: "being", N: int(being.ID)}
	zone := widget.Zone{ID: id, Rect: place.Inset(place.W*0.08, 0), Tooltip: func() { gameui.DrawPhraseTooltip(s, place, b.describe(being)...) }}
	if field := b.aimer(fields, being.ID); field != nil {
		zone.Click = func() {
			field.Aim.Set(being.ID)
			b.aiming = field.Key
			s.ClearFocus() // so that Enter ends the turn
		}
	}
	if being.Kind != duel.Wizard && being.State == duel.Alive {
		zone.TabOrder = tabLanes
	}
	s.AddZone(zone)

	life, _ := b.show.Life(being)
	seeming := duel.Being{Effects: b.show.Effects(being)}
	tint, size := scene.White, 1.0
	switch {
	case seeming.Under(duel.Invisibility, turn):
		tint = scene.Fade(tint, 0.35)
	case seeming.Under(duel.Poison, turn), seeming.Under(duel.Disease, turn):
		tint = scene.Mix(tint, s.Colours.Blight, 0.6)
	}
	if being.Kind == duel.Wizard {
		tint = scene.Mix(ashen, tint, life)
	} else {
		tint, size = scene.Fade(tint, life), 0.5+life/2
	}

	feet := scene.Point{X: place.Centre().X, Y: place.Bottom()}
	s.Shape(scene.Disc, feet.Around(place.W*0.94*size, place.H*0.13), scene.Fade(s.Colours.Shadow, 0.7*float64(tint.A)/0xff))
	if s.Hovered(id) {
		s.Shape(scene.Glow, place.Centre().Square(place.W*1.9), scene.Fade(s.Colours.Accent, 0.6))
	}
	body := scene.Rect{X: feet.X - place.W*size/2, Y: feet.Y - place.H*size, W: place.W * size, H: place.H * size}
	body = body.Add(b.show.Nudge(being.ID, places))
	s.Add(scene.Mark{Kind: scene.Picture, Text: narrate.BeingPicture(being.ID, being.Kind), Rect: body, Size: f.places[being.ID].H, Colour: tint})
	drawAuras(s, seeming.Effects, body)
}

// drawAuras shows a being's effects on the being itself.
func drawAuras(s *widget.GUI, effects []duel.Effect, body scene.Rect) {
	centre, unit := body.Centre(), body.W/100
	side := max(10, math.Round(body.W/20)*4) // in steps, since each size is a new picture
	for i, e := range effects {
		switch e.Spell {
		case duel.Protection:
			bubble := centre.Add(0, -2*unit).Square(body.W * 1.12)
			s.Shape(scene.Disc, bubble, scene.Fade(s.Colours.Ward, 0.12))
			s.Shape(scene.Ring, bubble, scene.Fade(s.Colours.Ward, 0.55))
		case duel.Blindness:
			s.Fill(centre.Add(0, 3*unit).Around(36*unit, 9*unit), 2, s.Colours.Badge)
		default:
		}
		// The emblems hang round the head, to the left and the right by turns.
		if row := float64(i / 2); (row+1)*side <= body.H*0.8 && body.W >= 30 {
			at := scene.Point{X: centre.X + float64(i%2*2-1)*(body.W-side)/2, Y: body.Y + body.H*0.12 + (row+0.5)*side}
			s.Picture(narrate.SpellPicture(e.Spell), at.Square(side), scene.White)
		}
	}
}

func (b *Board) describe(being *duel.Being) []narrate.Phrase {
	health := fmt.Sprintf(": %d of %d hit points.", being.HP, being.Kind.MaxHP())
	switch {
	case being.State != duel.Alive:
		health = fmt.Sprintf(": %v.", being.State)
	case being.Kind.IsElemental():
		health += fmt.Sprintf(" Hits everyone for %d.", being.Kind.MaxHP())
	case being.Kind != duel.Wizard:
		health += fmt.Sprintf(" Hits for %d.", being.Kind.MaxHP())
	}
	lead := narrate.Format("{}"+health, narrate.Narrator{View: &b.view}.Name(being.ID)).Capitalised()
	return append([]narrate.Phrase{lead}, accounts(b.chips(being))...)
}

func (b *Board) buildLabels(s *widget.GUI, f formation, places anim.Places) {
	size := math.Round(min(14, max(11, b.layout.Arena.H/14)))
	under := func(id duel.ID, room scene.Rect, text string, c color.NRGBA) {
		y := f.floor + size*0.6 - 4 + max(0, size-12)*2
		lines, font := nameLines(s, text, size, room.W, id.IsWizard() && b.layout.Arena.Bottom()-y >= 32)
		for i, text := range lines {
			line := f.places[id].Centre().Around(min(room.W, s.Width(text, font)), size+4).Within(room)
			line.X, line.Y = line.X+places[id].Centre().X-f.places[id].Centre().X, y+float64(i)*(font.Size+2)
			s.Fill(line.Inset(-4, 1), 6, scene.Fade(s.Colours.Panel, 0.75)) // for a backdrop of any colour
			s.Text(line, text, font, c, widget.Centre)
		}
	}
	teller := narrate.Narrator{View: &b.view}
	for _, p := range f.parties {
		if w := b.view.Being(p.wizard); w != nil {
			name := w.Name
			if w.ID == b.view.You && s.Width(name+" (you)", scene.Bold.At(size)) <= p.label.W {
				name += " (you)"
			}
			under(w.ID, p.label, name, gameui.SideColour(s, w.ID))
		}
		for _, m := range p.monsters {
			if life, _ := b.show.Life(m); life < 0.5 {
				continue
			}
			place, most := places[m.ID], float64(m.Kind.MaxHP())
			health := scene.Point{X: place.Centre().X, Y: place.Bottom() - 2}.Around(min(place.W*0.8, most*8), 4)
			if f.named {
				room, name := f.places[m.ID].Centre().Around(max(namedCell-4, f.places[m.ID].W), 0), teller.Name(m.ID).Capitalised().String()
				if s.Width(name, scene.Bold.At(size-2)) > room.W {
					name = narrate.Text(teller.MonsterName(m)).Capitalised().String()
				}
				under(m.ID, room, name, gameui.SideColour(s, m.Master))
				health = scene.Point{X: place.Centre().X, Y: f.floor + size*2.5}.Around(most*12, size*0.75)
			}
			s.Fill(health.Inset(-1, -1), 3, scene.Fade(s.Colours.Background, 0.8))
			pips(s, health, b.show.HP(m), m.Kind.MaxHP(), m.Master)
		}
	}
}

// drawArrow shows where a spell, or with dashes a monster, will go.
func (b *Board) drawArrow(s *widget.GUI, aim plan.Aim, places anim.Places) {
	const steps = 36
	source, target := places[aim.From], places[aim.To]
	if life, _ := b.show.Life(b.view.Being(aim.From)); life < 1 || aim.From == aim.To || source.Empty() || target.Empty() {
		return
	}
	side := math.Copysign(0.36, target.X-source.X)
	from, to := source.Centre().Add(source.W*side, -source.H*0.3), target.Centre().Add(-target.W*side, -target.H*0.34)
	lift, width, colour := max(0, min(math.Abs(to.X-from.X)/7, (from.Y+to.Y)/2-b.layout.Arena.Y-min(26, b.layout.Arena.H/14))), 3.0, s.Colours.Accent
	if aim.Spell == duel.NoSpell {
		width, colour = 2.5, gameui.SideColour(s, b.view.You)
	}
	at := func(t float64) scene.Point { return from.Arc(to, lift, t) }
	if aim.Spell == duel.NoSpell {
		dashes := math.Ceil(math.Hypot(to.X-from.X, to.Y-from.Y) / 14)
		for t := 0.0; t < 1-1/dashes; t += 1 / dashes {
			s.Line(width, colour, at(t), at(t+0.4/dashes))
		}
	} else {
		for i := 0.0; i < steps; i++ {
			s.Line(width, colour, at(i/steps), at((i+1)/steps))
		}
	}
	back, head := math.Atan2(at(0.97).Y-to.Y, at(0.97).X-to.X), min(15, 6+target.W/8)
	s.Line(width, colour, to.Polar(head, back-0.5), to, to.Polar(head, back+0.5))
}
