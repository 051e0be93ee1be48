package screens

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Who can take a seat. After these come the levels of bot.
const (
	aWindow = iota
	anyone
	firstBot
)

var (
	clocks = []float64{0, 15, 30, 60, 120, 300}
	limits = []int{25, 50, 100, rules.DefaultLimit, 500}
)

// Host arranges a table: one on this desktop, or one in a server's lobby.
type Host struct {
	// Start is given a table that has been checked.
	Start func(backend.HostOptions)
	// Validate reports what is wrong with a table, if anything, and cleans the names in it.
	Validate func(*backend.HostOptions) error
	// NetworkAddress is what the address will most likely be, if the table is open to the network.
	NetworkAddress string
	Back           func()
	// Err is why the last try failed.
	Err error

	// remote says that the table is in a lobby, where the player has the first seat and there are no other windows.
	remote         bool
	count          int
	seats          [duel.MaxWizards]seat
	clock, limit   int
	password       widget.TextField
	network, hints bool
}

type seat struct {
	taker, team int
	name        widget.TextField
}

// NewHost returns the dialog.
func NewHost(name, password string, remote bool, seatNames [duel.MaxWizards]string) *Host {
	d := &Host{remote: remote, count: 2, limit: slices.Index(limits, rules.DefaultLimit), password: passwordEntry(password, "None")}
	for i := range d.seats {
		d.seats[i] = seat{taker: firstBot, name: nameEntry(fmt.Sprint("name ", i), seatNames[i])}
	}
	d.seats[0].taker, d.seats[1].taker = aWindow, anyone
	d.seats[0].name.SetText(name)
	return d
}

func (d *Host) awaitsOthers() bool {
	return slices.ContainsFunc(d.seats[:d.count], func(s seat) bool { return s.taker == anyone })
}

func (d *Host) try() {
	h := backend.HostOptions{Terms: duel.Terms{TurnSeconds: clocks[d.clock], Limit: limits[d.limit], Hints: d.hints}, Password: d.password.Text(), OpenToNetwork: d.network}
	for _, s := range d.seats[:d.count] {
		place, name := duel.Place{Team: s.team}, ""
		if s.taker >= firstBot {
			place.Bot = bot.Levels[s.taker-firstBot].Level
		} else if s.taker == aWindow {
			name = s.name.Text() + " " // never empty, so that a missing name is not taken for an open seat
		}
		h.Terms.Seats, h.Windows = append(h.Terms.Seats, place), append(h.Windows, name)
	}
	if d.Err = d.Validate(&h); d.Err == nil {
		d.Start(h)
	}
}

// Build implements [widget.Screen].
func (d *Host) Build(s *widget.GUI) {
	title := "Host a duel"
	if d.remote {
		title = "New table"
	}
	r := widget.DrawDialog(s, title, 880, 464)
	line := footer(s, &r, widget.Button{Label: "Open the table", Primary: true, Click: d.try}, widget.Button{Label: "Back", Click: d.Back})
	complain(s, line, d.Err)
	terms := r.CutRight(270)
	r.CutRight(28)

	row := r.CutTop(36).Inset(0, 2).Add(0, -2)
	s.Text(row.CutLeft(84), "Wizards", scene.Regular.At(15), s.Colours.Text, widget.Left)
	var counts []string
	for n := 2; n <= duel.MaxWizards; n++ {
		counts = append(counts, strconv.Itoa(n))
	}
	widget.DrawChoices(s, row, "wizards", counts, d.count-2, func(i int) { d.count = i + 2 })
	r.CutTop(2)
	for i := range d.count {
		d.buildSeat(s, r.CutTop(36).Inset(0, 2), i)
	}
	if r.CutTop(16); r.H >= 60 {
		help := "Each window here is one more player at this desktop. An open seat is for a friend who joins by the address."
		if d.remote {
			help = "An open seat is for whoever picks this table from the list."
		}
		widget.DrawParagraph(s, &r, help+" The duel begins when every seat is taken. A team wins together.", 13, s.Colours.Quiet, widget.Left)
	}
	d.buildTerms(s, terms)
}

func teamName(team int) string {
	if team == 0 {
		return "No team"
	}
	return fmt.Sprint("Team ", team)
}

func (d *Host) buildSeat(s *widget.GUI, r scene.Rect, i int) {
	seat := &d.seats[i]
	s.Picture(narrate.BeingPicture(duel.ID(i+1), duel.Wizard), r.CutLeft(40).Centre().Square(30).Add(-4, 0), scene.White)
	takers, first := []string{"A window here", "Open seat"}, aWindow
	for _, level := range bot.Levels {
		takers = append(takers, "Bot: "+level.Level)
	}
	if d.remote {
		first = anyone
	}
	if taker := r.CutLeft(164); d.remote && i == 0 {
		s.Text(taker.Inset(12, 0), "You", scene.Regular.At(14), s.Colours.Text, widget.Left)
	} else {
		widget.DrawDropdown(s, taker, widget.ID{Name: "taker", N: i}, fmt.Sprint("Seat ", i+1), takers[first:], seat.taker-first, func(n int) { seat.taker = n + first })
	}
	team := r.CutRight(112)
	if r = r.Inset(6, 0); seat.taker == aWindow {
		widget.DrawTextField(s, r, &seat.name)
	} else if seat.taker == anyone {
		s.Text(r.Inset(12, 0), "Whoever joins", scene.Regular.At(14), s.Colours.Quiet, widget.Left)
	}
	teams := []string{teamName(0), teamName(1), teamName(2), teamName(3), teamName(4)}
	widget.DrawDropdown(s, team, widget.ID{Name: "team", N: i}, "Team", teams, seat.team, func(n int) { seat.team = n })
}

func (d *Host) buildTerms(s *widget.GUI, r scene.Rect) {
	field := func(label string) scene.Rect {
		row := r.CutTop(38).Inset(0, 3).Add(0, -3)
		s.Text(row.CutLeft(92), label, scene.Regular.At(15), s.Colours.Text, widget.Left)
		return row
	}
	times, turns := []string{"None"}, []string{}
	for _, seconds := range clocks[1:] {
		times = append(times, narrate.FormatClock(seconds)+" a turn")
	}
	for _, limit := range limits {
		turns = append(turns, narrate.Count(limit, "turn"))
	}
	widget.DrawDropdown(s, field("Clock"), widget.ID{Name: "clock"}, "Time for gestures", times, d.clock, func(i int) { d.clock = i })
	widget.DrawDropdown(s, field("Turn limit"), widget.ID{Name: "limit"}, "A draw after", turns, d.limit, func(i int) { d.limit = i })
	toggle(s, field("Hints"), "hints", "No", "Allowed", &d.hints)
	widget.DrawTextField(s, field("Password"), &d.password)
	if d.remote {
		return
	}
	s.Text(r.CutTop(26), "Open to", scene.Regular.At(15), s.Colours.Text, widget.Left)
	toggle(s, r.CutTop(34), "network", "This machine", "The network", &d.network)
	shown, remark, ink := strings.TrimSuffix(d.NetworkAddress, ":"+netaddr.DefaultPort), "The link is not encrypted, so use no password that matters.", s.Colours.Quiet
	if !d.network {
		if shown, remark = "localhost", "Nobody can join or watch from another machine."; d.awaitsOthers() {
			remark, ink = "For friends on other machines, choose “The network”.", s.Colours.Text
		}
	}
	r.CutTop(10)
	s.Text(r.CutTop(20), "The address to give out", scene.Regular.At(13), s.Colours.Quiet, widget.Left)
	s.Text(r.CutTop(32), shown, widget.ShrinkToFit(s, shown, scene.Bold.At(22), r.W, 11), s.Colours.Accent, widget.Left)
	widget.DrawParagraph(s, &r, remark, 13, ink, widget.Left)
}

// Key implements [widget.Screen].
func (d *Host) Key(_ *widget.GUI, e input.Event) bool { return enterOrEscape(e, d.try, d.Back) }
