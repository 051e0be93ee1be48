package screens

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rules"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	minWizards = 2
	// maxTeams is how many teams the dialog offers.
	maxTeams = 4
)

var (
	// clockChoices are the times for a turn that the dialog offers, in seconds. 0 means no clock.
	clockChoices = []float64{0, 15, 30, 60, 120, 300}
	// turnLimitChoices are the numbers of turns after which the duel may be drawn.
	turnLimitChoices = []int{25, 50, 100, rules.DefaultLimit, 500}
)

// TableDialog is the dialog that sets up a table, either on this machine or in a server's lobby.
type TableDialog struct {
	// Start is called with options that have passed Validate.
	Start func(backend.TableOptions)
	// Validate reports what is wrong with the options, if anything, and cleans the names in them.
	Validate func(*backend.TableOptions) error
	// NetworkAddress is the address that the table will most likely have if it is open to the network. It is not
	// used for a table in a lobby.
	NetworkAddress string
	// WebBuildCommand is the command that makes the browser build, if that is missing. Otherwise it is empty.
	WebBuildCommand string
	// ServerHasPassword is true for a table in the lobby of a server that has a password. Such a table can have no
	// other, so the dialog keeps the password that it was given.
	ServerHasPassword bool
	// ServerBots lists the levels of bot that the server has, for a table in its lobby.
	ServerBots []string
	// Figure names the player's figure, or is empty.
	Figure string
	// Rules chooses the table's rules. It is nil for a table on a server that has only the classic rules.
	Rules *RulesChoice
	Back  func()
	// Err is why the last attempt to open the table failed, or nil.
	Err error

	// isRemote is true for a table in a lobby, where the player has the first seat and there are no other windows.
	isRemote bool
	// seatCount is how many of the seats are in use. The others keep their choices, in case they are used again.
	seatCount int
	seats     [duel.MaxWizards]seatForm
	// clockIndex is an index in clockChoices.
	clockIndex int
	// turnLimitIndex is an index in turnLimitChoices.
	turnLimitIndex int
	password       widget.TextField
	allowHints     bool
	openToNetwork  bool
	openToBrowsers bool
	sheet          widget.Sheet
	raiser         fieldRaiser
}

// A seatForm holds the choices for one seat.
type seatForm struct {
	occupant occupant
	// bot is the opponent that takes the seat, if the occupant is a bot.
	bot bot.Spec
	// team is 0 for no team.
	team int
	// name is the wizard's name, if the occupant is a window.
	name widget.TextField
}

// An occupant says who is to take a seat.
type occupant int

const (
	// occupantWindow is a player at a window on this desktop.
	occupantWindow occupant = iota
	// occupantAnyone is whoever joins the table.
	occupantAnyone
	occupantBot
)

// personLabels names the occupants that are people.
var personLabels = []string{occupantWindow: "A window here", occupantAnyone: "Open seat"}

// NewTableDialog returns the dialog for a table in a server's lobby if remote is true, or else for one on this machine.
// The first seat is the player's, under the given name. A seat that is made a window gets its name from seatNames.
func NewTableDialog(name, password string, remote bool, seatNames [duel.MaxWizards]string) *TableDialog {
	d := &TableDialog{
		isRemote:       remote,
		seatCount:      minWizards,
		turnLimitIndex: slices.Index(turnLimitChoices, rules.DefaultLimit),
		password:       newPasswordField(password, "None"),
	}
	for i := range d.seats {
		field := newNameField(fmt.Sprint("name ", i), seatNames[i])
		d.seats[i] = seatForm{occupant: occupantBot, bot: bot.Apprentice, name: field}
	}
	d.seats[0].occupant = occupantWindow
	d.seats[0].name.SetText(name)
	d.seats[1].occupant = occupantAnyone
	return d
}

// options returns the table that the form describes.
func (d *TableDialog) options() backend.TableOptions {
	options := backend.TableOptions{
		Terms: duel.Terms{
			TurnSeconds: clockChoices[d.clockIndex],
			Limit:       turnLimitChoices[d.turnLimitIndex],
			Hints:       d.allowHints,
		},
		Password:      d.password.Text(),
		OpenToNetwork: d.openToNetwork,
		Web:           d.openToBrowsers,
	}
	if d.Rules != nil {
		options.Terms.Rules = d.Rules.Name()
	}
	for _, seat := range d.seats[:d.seatCount] {
		place := duel.Place{Team: seat.team}
		windowName := ""
		switch seat.occupant {
		case occupantAnyone:
		case occupantBot:
			place.Bot = seat.bot.Level
		case occupantWindow:
			// The space keeps a missing name from being taken for an open seat. Validate trims it.
			windowName = seat.name.Text() + " "
		}
		options.Terms.Seats = append(options.Terms.Seats, place)
		options.Windows = append(options.Windows, windowName)
	}
	return options
}

// submit starts the table, or else shows what is wrong with the form.
func (d *TableDialog) submit() {
	options := d.options()
	d.Err = d.Validate(&options)
	if d.Err == nil {
		d.Start(options)
	}
}

func (d *TableDialog) hasOpenSeat() bool {
	return slices.ContainsFunc(d.seats[:d.seatCount], func(seat seatForm) bool {
		return seat.occupant == occupantAnyone
	})
}

// Key implements [widget.Screen].
func (d *TableDialog) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.submit, d.Back)
}

// Build implements [widget.Screen].
func (d *TableDialog) Build(gui *widget.GUI) {
	title := "Host a duel"
	if d.isRemote {
		title = "New table"
	}
	buttons := []widget.Button{
		{Label: "Open the table", Primary: true, Click: d.submit},
		{Label: "Back", Click: d.Back},
	}
	if gui.IsPortrait() {
		d.buildSheet(gui, title, buttons)
		return
	}
	body := widget.DrawDialog(gui, title, 880, 464)
	footer := DrawFooter(gui, &body, buttons...)
	if d.Err != nil {
		drawError(gui, footer, d.Err)
	} else if !d.isRemote {
		footer.CutTop(3)
		d.drawNetworkNote(gui, &footer)
	}

	rightColumn := body.CutRight(304)
	divider := body.CutRight(28)
	gui.Fill(divider.Centre().Around(1, divider.H), 0, gui.Colours.Edge)
	d.buildSeats(gui, &body)
	if body.H >= 76 {
		body.CutTop(16)
		widget.DrawParagraph(gui, &body, d.seatsHelp(), 13, gui.Colours.Quiet, widget.Left)
	}
	d.buildRules(gui, &rightColumn)
	d.buildTerms(gui, &rightColumn)
	if !d.isRemote {
		d.buildNetwork(gui, &rightColumn)
	}
}

// buildSheet builds the layout for a portrait window, in which the two columns lie one above the other.
func (d *TableDialog) buildSheet(gui *widget.GUI, title string, buttons []widget.Button) {
	body := func(body *scene.Rect) {
		d.buildSeats(gui, body)
		DrawNote(gui, body, d.seatsHelp())
		DrawSectionHeading(gui, body, "Terms")
		d.buildRules(gui, body)
		d.buildTerms(gui, body)
		if !d.isRemote {
			d.buildNetwork(gui, body)
			d.drawNetworkNote(gui, body)
		}
		d.raiser.addRoom(gui, body)
	}
	d.sheet.Build(gui, widget.SheetContent{
		Title:   title,
		Place:   widget.SheetFull,
		Body:    body,
		Error:   errorTextOrEmpty(d.Err),
		Buttons: buttons,
	})
	d.raiser.update(gui, &d.sheet)
}

// cutTableRow cuts a row for one control off the top of a column.
func cutTableRow(gui *widget.GUI, column *scene.Rect) scene.Rect {
	if gui.IsPortrait() {
		return cutControl(column)
	}
	return column.CutTop(36).Inset(0, 2).Add(0, -2)
}

// buildSeats cuts rows off the top of a column for the choice of how many wizards there are, and for each seat.
func (d *TableDialog) buildSeats(gui *widget.GUI, column *scene.Rect) {
	var countRow scene.Rect
	if gui.IsPortrait() {
		DrawSectionHeading(gui, column, "Wizards")
		countRow = cutControl(column)
	} else {
		countRow = cutTableRow(gui, column)
		gui.Text(countRow.CutLeft(84), "Wizards", scene.Caps.At(16), gui.Colours.Text, widget.Left)
	}
	DrawNumberChoices(gui, countRow, "wizards", minWizards, duel.MaxWizards, d.seatCount, func(count int) {
		d.seatCount = count
	})
	column.CutTop(4)
	options := d.options()
	player := slices.IndexFunc(options.Windows, func(name string) bool { return name != "" })
	figures := lineup.OfPlaces(options.Terms.Seats, duel.ID(player+1), d.Figure)
	for i := range d.seatCount {
		d.buildSeat(gui, column, figures, i)
	}
}

func (d *TableDialog) seatsHelp() string {
	help := "Each window here is one more player at this desktop. " +
		"An open seat is for a friend who joins by the address or the link."
	if d.isRemote {
		help = "An open seat is for whoever picks this table from the list."
	}
	return help + " The duel begins when every seat is taken. A team wins together."
}

// buildSeat cuts the row of the seat at an index off a column: its wizard's portrait, and its occupant, name and team.
func (d *TableDialog) buildSeat(gui *widget.GUI, column *scene.Rect, figures gameui.Lineup, index int) {
	const portraitWidth = 40
	seat := &d.seats[index]
	r := cutTableRow(gui, column)
	figures.DrawPortrait(gui, r.CutLeft(portraitWidth).Centre().Square(32).Add(-4, 0), duel.ID(index+1))
	teamRect := r.CutRight(112)
	var nameRect scene.Rect // A portrait window has no room for what stands in place of a name.
	switch {
	case !gui.IsPortrait():
		d.buildOccupant(gui, r.CutLeft(172), index)
		nameRect = r.Inset(6, 0)
	case d.isRemote && index == 0:
		nameRect = r.CutLeft(r.W - 6)
	default:
		d.buildOccupant(gui, r.CutLeft(r.W-6), index)
		if seat.occupant == occupantWindow {
			nameRect = cutControl(column)
			nameRect.CutLeft(portraitWidth)
		}
	}
	if !nameRect.Empty() {
		seat.buildName(gui, nameRect)
	}

	var teams []string
	for team := range maxTeams + 1 {
		teams = append(teams, teamName(team))
	}
	id := widget.ID{Name: "team", N: index}
	widget.DrawDropdown(gui, teamRect, id, "Team", teams, seat.team, func(team int) { seat.team = team })
}

// buildName builds the field for a window's name, or says who else takes the seat.
func (seat *seatForm) buildName(gui *widget.GUI, nameRect scene.Rect) {
	switch seat.occupant {
	case occupantWindow:
		widget.DrawTextField(gui, nameRect, &seat.name)
	case occupantAnyone:
		gui.Text(nameRect.Inset(12, 0), "Whoever joins", scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	case occupantBot:
		gui.Text(nameRect.Inset(12, 0), ratingText(seat.bot), scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
		widget.AddTooltip(gui, nameRect, widget.Plain(seat.bot.Description))
	}
}

// buildOccupant draws the drop-down list that says who takes a seat: a window here, anyone who joins, or a bot.
// A table on a server has no windows here, and its first seat is always the player's.
func (d *TableDialog) buildOccupant(gui *widget.GUI, r scene.Rect, index int) {
	if d.isRemote && index == 0 {
		gui.Text(r.Inset(12, 0), "You", scene.Regular.At(14), gui.Colours.Text, widget.Left)
		return
	}
	seat := &d.seats[index]
	label := "Bot: " + seat.bot.Name
	if seat.occupant != occupantBot {
		label = personLabels[seat.occupant]
	}
	id := widget.ID{Name: "occupant", N: index}
	widget.DrawMenuField(gui, r, id, label, func() *widget.Menu { return d.occupantMenu(gui, index) })
}

// occupantMenu returns the menu of those who can take the seat at an index. If the server lacks some opponents, the
// menu leaves them out and says so.
func (d *TableDialog) occupantMenu(gui *widget.GUI, index int) *widget.Menu {
	seat := &d.seats[index]
	first := occupantWindow
	if d.isRemote {
		first = occupantAnyone
	}
	menu := widget.NewListMenu(gui, fmt.Sprint("Seat ", index+1), opponentMenuWidth, personLabels[first:],
		int(seat.occupant-first), func(i int) { seat.occupant = first + occupant(i) })
	choose := func(spec bot.Spec) {
		seat.occupant = occupantBot
		seat.bot = spec
	}
	offered := d.offeredBots()
	for _, spec := range offered {
		isCurrent := seat.occupant == occupantBot && seat.bot.Level == spec.Level
		menu.Rows = append(menu.Rows, opponentRow(gui, spec, isCurrent, choose))
	}
	if len(offered) < len(roster()) {
		menu.Rows = append(menu.Rows, widget.MenuRow{Draw: func(r scene.Rect) {
			const note = "This server is an older one, and has no other opponents."
			gui.Text(r, note, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		}})
	}
	return menu
}

// offeredBots returns the opponents that the table's server has.
func (d *TableDialog) offeredBots() []bot.Spec {
	isLacking := func(spec bot.Spec) bool { return d.isRemote && !slices.Contains(d.ServerBots, spec.Level) }
	return slices.DeleteFunc(slices.Clone(roster()), isLacking)
}

func teamName(team int) string {
	if team == 0 {
		return "No team"
	}
	return fmt.Sprint("Team ", team)
}

// drawTermRow cuts a row off the top of the column of terms, draws its label, and returns its control's rectangle.
func drawTermRow(gui *widget.GUI, column *scene.Rect, label string) scene.Rect {
	row := cutTableRow(gui, column)
	gui.Text(row.CutLeft(92), label, scene.Caps.At(16), gui.Colours.Text, widget.Left)
	return row
}

// buildRules cuts rows off the top of a column for the choice of rules.
func (d *TableDialog) buildRules(gui *widget.GUI, column *scene.Rect) {
	r := drawTermRow(gui, column, "Rules")
	if d.Rules == nil {
		gui.Text(r.Inset(12, 0), "Classic only, on this server", scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
		return
	}
	d.Rules.buildVariants(gui, r)
	summary := cutTableRow(gui, column)
	d.Rules.buildOptionsButton(gui, summary.CutRight(r.Column(1, 2, 6).W))
	summary.CutRight(6)
	d.Rules.drawSummary(gui, summary)
}

// buildTerms cuts rows off the top of a column for the clock, the turn limit, hints and the password.
func (d *TableDialog) buildTerms(gui *widget.GUI, column *scene.Rect) {
	drawRow := func(label string) scene.Rect { return drawTermRow(gui, column, label) }
	widget.DrawDropdown(gui, drawRow("Clock"), widget.ID{Name: "clock"}, "Time for gestures",
		clockLabels(), d.clockIndex, func(i int) { d.clockIndex = i })
	widget.DrawDropdown(gui, drawRow("Turn limit"), widget.ID{Name: "limit"}, "A draw after",
		turnLimitLabels(), d.turnLimitIndex, func(i int) { d.turnLimitIndex = i })
	drawToggle(gui, drawRow("Hints"), "hints", "No", "Allowed", &d.allowHints)
	passwordRect := drawRow("Password")
	if d.ServerHasPassword {
		gui.Text(passwordRect.Inset(12, 0), "The server's", scene.Regular.At(14), gui.Colours.Quiet, widget.Left)
	} else {
		widget.DrawTextField(gui, passwordRect, &d.password)
	}
}

func clockLabels() []string {
	labels := []string{"None"}
	for _, seconds := range clockChoices[1:] {
		labels = append(labels, narrate.FormatClock(seconds)+" a turn")
	}
	return labels
}

func turnLimitLabels() []string {
	var labels []string
	for _, limit := range turnLimitChoices {
		labels = append(labels, narrate.Count(limit, "turn"))
	}
	return labels
}
