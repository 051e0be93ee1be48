package online

import (
	"fmt"

	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A signInMode is one way to enter a club. It is an index in signInLabels.
type signInMode int

const (
	asMember signInMode = iota
	asNewMember
	asGuest
)

var signInLabels = []string{asMember: "Member", asNewMember: "New member", asGuest: "Guest"}

// Entrance is the page that asks for a club's address, and then for a name and a password.
type Entrance struct {
	// Connect is given the URL of a club. The app answers with AskToSignIn or AskForAddress, or shows the hall.
	Connect func(url string)
	// Back is called when the player gives up.
	Back func()

	club *Club
	form *form
}

// NewEntrance returns an entrance that asks for an address.
func NewEntrance(club *Club) *Entrance {
	e := &Entrance{club: club}
	e.AskForAddress("", nil)
	return e
}

// AskForAddress shows the field for the address. If err is not nil, it is why that address has failed.
func (e *Entrance) AskForAddress(address string, err error) {
	const maxAddressLength = 300
	typed := newField("club address", "", "club.example.org", maxAddressLength)
	typed.missing = "type the address that the club has given you"
	typed.SetText(address)
	typed.Selected = address != "" && err == nil
	typed.problem = err

	f := e.club.newForm("Play online", "Back", typed)
	f.back.Click = func() { e.Back() }
	f.main = widget.Button{Label: "Connect", Click: f.ifFilledIn(func() {
		if url, err := netaddr.ClubURL(typed.value()); err != nil {
			f.blame(typed, err)
		} else {
			e.Connect(url)
		}
	})}
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		drawText(gui, body, "A club is a server where people meet for live duels, slow duels and ratings.")
		screens.DrawSectionHeading(gui, body, "The club's address")
		f.buildFields(gui, body)
		screens.DrawNote(gui, body, "Ask whoever runs your club for its address. Anybody can start a club, "+
			"with the program spellcast-club.")
	}
	f.nextFocus = typed
	e.form = f
}

// ShowCalling says that the window is connecting to the club at a URL, which is "" until it is known. Its button
// calls cancel.
func (e *Entrance) ShowCalling(url string, cancel func()) {
	f := e.club.newForm("Play online", "Cancel")
	f.back.Click = cancel
	f.main = widget.Button{Label: "Connect"}
	f.body = func(gui *widget.GUI, body *scene.Rect) {
		drawText(gui, body, textIf(url != "", "Calling the club at "+url))
	}
	e.form = f
}

// AskToSignIn shows the ways to enter the club. The member's name is the one that the player last used there, or "".
// If err is not nil, it is why his session has ended.
func (e *Entrance) AskToSignIn(member string, err error) {
	s := e.newSignInForm(member)
	if e.club.Description.TakesPasswords {
		s.setMode(asMember)
	} else {
		s.setMode(asGuest)
	}
	s.problem = err
	e.form = s.form
}

// AskToSignUp shows a guest the form for a new member.
func (e *Entrance) AskToSignUp() {
	s := e.newSignInForm("")
	s.setMode(asNewMember)
	e.form = s.form
}

func (e *Entrance) newSignInForm(member string) *signInForm {
	s := &signInForm{
		form:       e.club.newForm(e.club.Description.Name, "Back"),
		name:       newNameField("Name", "Your name at this club", clubwire.BadName),
		password:   newPasswordField("password", "Password", ""),
		again:      newPasswordField("password again", "Again", "The same password"),
		invitation: newField("invitation", "Invitation", "The code that you were given", 100),
	}
	s.invitation.missing = "this club needs an invitation code, which an admin can give you"
	s.invitation.code = clubwire.BadInvitation
	s.name.SetText(member)
	s.back.Click = func() { e.Back() }
	s.body = s.buildBody
	return s
}

// PlaceToast returns the area for a toast, which is the foot of the window, away from the club's name.
func (e *Entrance) PlaceToast(gui *widget.GUI, _ bool) scene.Rect {
	area := gui.Bounds
	return area.CutBottom(140)
}

// Key implements [widget.Screen].
func (e *Entrance) Key(gui *widget.GUI, event input.Event) bool { return e.form.Key(gui, event) }

// Build implements [widget.Screen].
func (e *Entrance) Build(gui *widget.GUI) {
	const width, height, pictureWidth = 880, 470, 330
	drawBackdrop(gui)
	if gui.IsPortrait() {
		e.form.buildSheet(gui, widget.SheetAtTop)
		return
	}
	card := gui.Bounds.Centre().Around(min(width, gui.Bounds.W-24), min(height, gui.Bounds.H-24))
	widget.DrawPopup(gui, card)
	area := card
	drawWizard(gui, area.CutLeft(pictureWidth).Inset(2, 2), e.club.Figure())
	drawCardFrame(gui, card)
	area = area.Inset(26, 20)
	widget.DrawHeading(gui, area.CutTop(36), e.form.title, 28)
	area.CutTop(gap)
	e.form.buildUnderTitle(gui, area)
}

// A signInForm lets the player sign in, sign up or enter as a guest.
type signInForm struct {
	*form
	mode                              signInMode
	name, password, again, invitation *field
}

// setMode shows the fields and the button of one way to enter. What has been typed stays.
func (s *signInForm) setMode(mode signInMode) {
	s.clearProblems()
	s.mode = mode
	s.name.code = clubwire.BadName
	s.password.Placeholder = ""
	switch mode {
	case asMember:
		s.fields = []*field{s.name, s.password}
		s.name.code = clubwire.NotFound
		s.main.Label = "Sign in"
	case asNewMember:
		s.fields = []*field{s.name, s.password, s.again}
		if s.club.Description.NeedsInvitation {
			s.fields = append(s.fields, s.invitation)
		}
		s.password.Placeholder = newPasswordPlaceholder
		s.main.Label = "Sign up"
	case asGuest:
		s.fields = nil
		s.main.Label = "Enter as a guest"
	}
	s.main.Click = s.ifFilledIn(s.enter)
	if len(s.fields) > 0 {
		s.nextFocus = s.firstEmptyField()
	}
}

var newPasswordPlaceholder = fmt.Sprintf("At least %d characters", clubwire.MinPasswordLength)

// enter sends the request. The app sees its reply, and shows the hall.
func (s *signInForm) enter() {
	var request clubwire.Message = clubwire.EnterAsGuest{Figure: s.club.Figure()}
	switch s.mode {
	case asMember:
		request = clubwire.SignIn{Name: s.name.value(), Password: s.password.value()}
	case asNewMember:
		if culprit, err := checkNewPassword(s.password, s.again); err != nil {
			s.blame(culprit, err)
			return
		}
		request = clubwire.SignUp{
			Name:       s.name.value(),
			Password:   s.password.value(),
			Invitation: s.invitation.value(),
			Figure:     s.club.Figure(),
		}
	case asGuest:
	}
	submit(s.form, request, func(clubwire.SignedIn) {})
}

func (s *signInForm) buildBody(gui *widget.GUI, body *scene.Rect) {
	if s.club.Description.TakesPasswords {
		choose := func(i int) { s.setMode(signInMode(i)) }
		labels := signInLabels
		if s.club.Account.You.Guest {
			labels = labels[:asGuest]
		}
		widget.DrawChoices(gui, cutControl(gui, body), "sign-in mode", labels, int(s.mode), choose)
		body.CutTop(gap)
	} else {
		drawParagraph(gui, body, "This link is not private, so no password may be sent over it. To sign in as a "+
			"member, use the club's https:// address.", 15, gui.Colours.Accent)
	}
	if account := s.club.Account; account.You.Guest && len(account.Duels)+len(account.Challenges) > 0 {
		const warning = "This resigns your duels as a guest, and withdraws your challenges."
		drawParagraph(gui, body, warning, 15, gui.Colours.Accent)
	}
	s.buildFields(gui, body)
	switch s.mode {
	case asMember:
		screens.DrawNote(gui, body, "If you have forgotten your password, ask an admin of the club to reset it.")
	case asNewMember:
		screens.DrawNote(gui, body, "The club has no e-mail address of yours, so only an admin can reset a password.")
	case asGuest:
		drawText(gui, body, "A guest can watch duels, read the chat and play unrated duels, under a name that the "+
			"club chooses.")
	}
	address := cutControl(gui, body)
	widget.DrawButton(gui, address.CutRight(124), widget.Button{Label: "Switch club", Click: s.club.SwitchClub})
	address.CutRight(gap)
	drawFitted(gui, address, s.club.URL, scene.Regular.At(13), gui.Colours.Quiet)
}
