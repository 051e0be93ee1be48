package app

import (
	"spellcast/internal/net/netaddr"
	"spellcast/ui/internal/screens"
)

// openInviteDialog shows the link and the addresses of the session's table, of which there must be some.
func (s *session) openInviteDialog() {
	s.nav.open(&screens.InviteDialog{Panel: &s.waiting.Invite, Back: s.nav.closeTop})
}

// offerInvitation gives the waiting screen and the board's menu the link that the server has sent, which may be empty.
func (s *session) offerInvitation(link string) {
	panel := &s.waiting.Invite
	panel.Link = link
	panel.Enlarge = s.openInviteDialog
	s.board.OpenInvite = nil
	if !panel.IsEmpty() {
		s.board.OpenInvite = s.openInviteDialog
	}
}

// isAtTableOf reports whether the session is connected to the table that a link leads to.
func (s *session) isAtTableOf(link netaddr.Link) bool {
	own, err := netaddr.ParseLink(s.waiting.Invite.Link)
	return err == nil && s.state == connected && link.Key != "" && link.Key == own.Key
}
