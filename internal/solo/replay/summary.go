package replay

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/campaign"
)

// A Result is how a past duel ended for the player.
type Result uint8

// The results.
const (
	Unreadable Result = iota // the file cannot be read
	Unfinished
	Won
	Lost
	Drawn
	Decided // somebody won, but it is not known which wizard the player had
)

// String returns the word by which a list shows the result.
func (r Result) String() string {
	return [...]string{"Unreadable", "Unfinished", "Won", "Lost", "Drawn", "Finished"}[r]
}

// A Summary describes a duel for the list of past duels. It is small, since it holds none of the duel's events.
type Summary struct {
	// Path is the path of the duel's file.
	Path string
	// Err says why the file cannot be read. If it is set, every field but Path is zero.
	Err error

	// Header is the record's header, without its rolls.
	Header record.Header
	// Player is the player's wizard, or Nobody.
	Player  duel.ID
	Result  Result
	Winners []duel.ID
	// HadHints is true if the player won with the help of hints.
	HadHints bool
	// Turns is the number of turns that were finished.
	Turns int
	// TakenUpAt is the first set of gestures that was not copied from another duel. It is zero if none was copied.
	TakenUpAt duel.TurnBegan
	// Rules describes the duel's rules, and is empty for the classic rules with no house rules.
	Rules     string
	RulesKind RulesKind
	// Reviewable lists the wizards whose play may be reviewed. That is only the player's own wizard, if he had one.
	Reviewable []duel.ID
	// IsPlayable is true if [Duel.CheckPlayable] returns nil.
	IsPlayable bool

	// searchNames and searchWords hold the text that a [Filter] searches, folded by foldForSearch.
	searchNames, searchWords string
}

// Summarise returns the summary of data, which is the contents of the file at path, for the player with that name. It
// decodes only a few lines of a record if it can, so [DecodeToWatch] may yet find damage in a file that it accepts.
func Summarise(path string, data []byte, playerName string) Summary {
	if abridged, ok := record.Skim(data); ok && hasSeatedWinners(abridged) {
		return (&Duel{Record: abridged}).summary(path, playerName)
	}
	d, err := DecodeToWatch(path, data, 0)
	if err != nil {
		return UnreadableSummary(path, err)
	}
	return d.summary(path, playerName)
}

// hasSeatedWinners reports whether every winner in a record is one of its wizards. Only a full parse checks that.
func hasSeatedWinners(r *record.Record) bool {
	hasNoSeat := func(id duel.ID) bool { return id < 1 || int(id) > len(r.Header.Seats) }
	for _, entry := range r.Entries {
		if ended, ok := entry.Event.(duel.Ended); ok && slices.ContainsFunc(ended.Winners, hasNoSeat) {
			return false
		}
	}
	return true
}

// UnreadableSummary returns the summary of a file that cannot be read because of err.
func UnreadableSummary(path string, err error) Summary {
	s := Summary{Path: path, Err: err}
	s.indexForSearch()
	return s
}

// summary sums the duel up for the player with that name. It needs no more of the record than [record.Skim] gives.
func (d *Duel) summary(path, playerName string) Summary {
	options := rulesets.NamedOrClassic(d.Header.Ruleset).Options()
	s := Summary{
		Path:       path,
		Header:     d.Header,
		Player:     d.PlayerWizard(playerName),
		Result:     Unfinished,
		RulesKind:  rulesKindOf(options),
		IsPlayable: d.CheckPlayable() == nil,
	}
	s.Header.Rolls = nil
	for _, viewer := range d.Viewers() {
		if d.CanReview() && viewer.IsWizard() && (s.Player == duel.Nobody || s.Player == viewer) {
			s.Reviewable = append(s.Reviewable, viewer)
		}
	}
	if d.Header.Ruleset != "" {
		s.Rules = cmp.Or(campaign.DescribeRules(d.Header.Ruleset), narrate.RulesSummary(options))
	}
	var sets []duel.TurnBegan
	for _, entry := range d.Entries {
		switch e := entry.Unredacted().(type) {
		case duel.TurnBegan:
			sets = append(sets, e)
			s.Turns = max(0, e.Turn-1)
		case duel.Ended:
			s.Turns++
			s.Winners = e.Winners
			s.Result = resultFor(s.Player, e.Winners)
		}
	}
	if inherited := d.Header.Inherited; inherited > 0 && inherited < len(sets) {
		s.TakenUpAt = sets[inherited]
	}
	s.indexForSearch()
	return s
}

// resultFor returns the result of a finished duel for the player's wizard, who may be Nobody.
func resultFor(player duel.ID, winners []duel.ID) Result {
	switch {
	case len(winners) == 0:
		return Drawn
	case player == duel.Nobody:
		return Decided
	case slices.Contains(winners, player):
		return Won
	default:
		return Lost
	}
}

// Sides divides the wizards into the player's team and the rest. If the player had no wizard, the first team is that of
// the first seat. The player, or else the first seat, comes first.
func (s *Summary) Sides() (own, opponents []duel.ID) {
	leader := max(1, s.Player)
	for i, seat := range s.Header.Seats {
		id := duel.ID(i + 1)
		switch {
		case id == leader:
			own = slices.Insert(own, 0, id)
		case seat.Team != 0 && seat.Team == s.Seat(leader).Team:
			own = append(own, id)
		default:
			opponents = append(opponents, id)
		}
	}
	return own, opponents
}

// Seat returns the seat of one of the duel's wizards.
func (s *Summary) Seat(wizard duel.ID) record.Seat { return s.Header.Seats[wizard-1] }

// Names lists some of the duel's wizards by name, without calling any of them "you".
func (s *Summary) Names(wizards []duel.ID) narrate.Phrase {
	view := &duel.View{}
	_ = view.Apply(duel.Started{Seats: s.Header.Setup().Seats}) // The header was validated when it was read.
	narrator := narrate.Narrator{View: view, Label: func(id duel.ID) string { return s.Seat(id).Name }}
	return narrator.NameList(wizards)
}

// When returns the date and the time at which the duel began or, if it has none, the name of its file.
func (s *Summary) When() string {
	if s.Header.Began.IsZero() {
		return s.FileName()
	}
	return s.Header.Began.Local().Format("2 Jan 2006, 15:04")
}

// FileName returns the name of the duel's file, without its directory.
func (s *Summary) FileName() string { return filepath.Base(s.Path) }

// Notes returns a short phrase for each thing that is unusual about the record.
func (s *Summary) Notes() []string {
	var notes []string
	if s.Header.Witnessed {
		notes = append(notes, "as you saw it")
	}
	if s.TakenUpAt.Turn > 0 {
		notes = append(notes, "taken up at "+strings.ToLower(narrate.TurnName(s.TakenUpAt)))
	}
	return notes
}
