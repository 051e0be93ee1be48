package netclient

// This file agrees on a rule set with the server, and checks that what the server sends belongs to that rule set.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/net/wire"
	"spellcast/internal/sys/safetext"
)

// maxQuotedRules is the most characters of a rule set's name that an error quotes.
const maxQuotedRules = 100

// requestedRules returns the canonical name of the rules of the table that the options ask to have made, if any.
func (o Options) requestedRules() (duel.Rules, error) {
	if o.Make == nil {
		return "", nil
	}
	ruleset, err := rulesets.Parse(o.Make.Rules)
	if err != nil {
		return "", err
	}
	return ruleset.Name(), nil
}

// knownRules returns the words of rule sets that both the program and this package know.
func (s *session) knownRules() []string {
	requested, _ := s.options.requestedRules() // requestPlace reports an error.
	claimed := slices.Concat(s.options.KnownRules, rulesets.WordsOf(requested))
	return slices.DeleteFunc(slices.Clone(rulesets.Words), func(word string) bool {
		return !slices.ContainsFunc(claimed, func(other string) bool { return strings.EqualFold(word, other) })
	})
}

// requestPlace sends the Hello. If that would ask for a table with other rules than the classic ones, it first asks
// which rules the server knows, because a server of the first release would ignore them and make a classic table.
func (s *session) requestPlace() error {
	requested, err := s.options.requestedRules()
	if err != nil {
		return err
	}
	if requested == "" {
		s.link.send(s.hello())
		return nil
	}
	s.link.awaitsTables = true
	s.link.send(wire.List{Password: s.options.Password})
	return nil
}

// handleTables sends the Hello that requestPlace has held back, if the server knows the rules that it asks for.
func (s *session) handleTables(m wire.Tables) error {
	if !s.link.awaitsTables {
		return nil
	}
	s.link.awaitsTables = false
	requested, _ := s.options.requestedRules() // requestPlace has found them valid.
	if unknown := rulesets.UnknownWords(requested, m.KnownRules); len(unknown) > 0 {
		return fmt.Errorf("the server is an older Spellcast, which does not know these rules (%s)",
			strings.Join(unknown, ", "))
	}
	s.link.send(s.hello())
	return nil
}

// checkRules returns an error if an event begins a duel by rules that the program does not know, or names a spell that
// the current duel's rules do not have.
func (s *session) checkRules(event duel.Event) error {
	started, isStart := event.(duel.Started)
	if !isStart {
		return checkSpellOfEvent(rulesets.Of(&s.view), event)
	}
	if len(rulesets.UnknownWords(started.Rules, s.knownRules())) > 0 {
		return fmt.Errorf("%w (%s)", ErrUnknownRules, safetext.Truncate(string(started.Rules), maxQuotedRules))
	}
	if err := rulesets.CheckName(started.Rules); err != nil {
		return fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	return nil
}

// checkSpellOfEvent returns an error if an event names a spell that cannot be cast under a rule set.
func checkSpellOfEvent(ruleset *rulesets.Ruleset, event duel.Event) error {
	var spell duel.Spell
	switch e := event.(type) {
	case duel.Cast:
		spell = e.Spell
	case duel.Banked:
		spell = e.Spell
	case duel.Enchanted:
		spell = e.Effect.Spell
	case duel.CarriedOver:
		spell = e.Shield
	}
	if spell != duel.NoSpell && !ruleset.Spells().Has(spell) {
		return wire.Malformedf("the rules have no %v", spell)
	}
	return nil
}

// isSkipped reports whether the rules of a view have no such kind of event. The client skips such an event, as it does
// one of a kind that it does not know.
func isSkipped(view *duel.View, event duel.Event) bool {
	switch event.(type) {
	case duel.Ordered, duel.CarriedOver:
		return !rulesets.Of(view).TakesOrders()
	default:
		return false
	}
}

// checkAskFitsRules returns an error unless the rules of a view can put such a question.
func checkAskFitsRules(view *duel.View, ask duel.Ask) error {
	ruleset := rulesets.Of(view)
	gestures, _ := ask.(duel.AskGestures)
	switch {
	case gestures.Orders != nil && ruleset.TakesOrders():
		return checkOrderChoices(view, gestures.Orders)
	case gestures.Orders != nil:
		return errors.New("these rules take no orders")
	case ruleset.TakesOrders():
		return errors.New("these rules ask only for gestures with orders")
	}
	for _, spell := range spellsNamedIn(ask) {
		if spell != duel.NoSpell && !ruleset.Spells().Has(spell) {
			return fmt.Errorf("the rules have no %v", spell)
		}
	}
	return nil
}

// spellsNamedIn returns the spells that a question without orders is about.
func spellsNamedIn(ask duel.Ask) []duel.Spell {
	var named []duel.Spell
	switch ask := ask.(type) {
	case duel.AskSpells:
		named = slices.Concat(ask.Left, ask.Right, ask.Both)
	case duel.AskRelease:
		named = append(named, ask.Spell)
	case duel.AskBank:
		named = append(named, ask.Spells.Left, ask.Spells.Right)
	case duel.AskExtend:
		named = append(named, ask.Spells.Left, ask.Spells.Right)
	case duel.AskHand:
		named = append(named, ask.Spell)
	case duel.AskSubjects:
		for _, aim := range ask.Aims {
			named = append(named, aim.Spell)
		}
	}
	return named
}

// checkOrderChoices returns an error if the choices name a target, a monster or a binding that a view cannot have.
func checkOrderChoices(view *duel.View, choices *duel.OrderChoices) error {
	exists := map[duel.Target]bool{}
	for _, target := range possibleTargets(view) {
		exists[target] = true
	}
	for _, target := range slices.Concat(choices.Targets, choices.Monsters) {
		if !exists[target] {
			return fmt.Errorf("it is about %v, who is not in the duel", target)
		}
	}
	for _, monster := range choices.Monsters {
		if monster.Hand == duel.NoHand && monster.Being < duel.FirstMonster {
			return fmt.Errorf("%v is not a monster", monster)
		}
	}
	for _, binding := range choices.Bindings {
		if !binding.Subject.IsWizard() || view.Being(binding.Subject) == nil {
			return fmt.Errorf("%v has no hand to bind", binding.Subject)
		}
		if !spells.BindsHand(binding.Spell) {
			return fmt.Errorf("%v binds no hand", binding.Spell)
		}
	}
	return nil
}
