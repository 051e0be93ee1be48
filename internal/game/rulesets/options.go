package rulesets

// This file reads and writes the names of rule sets.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// MinStartingHP and MaxStartingHP limit the hit points that a house rule can give a wizard.
const (
	MinStartingHP = 1
	MaxStartingHP = 50
)

// MaxNameLength is the most bytes that the name of a rule set may have. It leaves room to list every spell.
const MaxNameLength = 1000

// The words of a rule set's name.
const (
	wordClassic   = "classic"
	wordWarlocks  = "warlocks"
	wordParaFC    = "parafc"
	wordMaladroit = "maladroit"
	wordParaFDF   = "parafdf"
	wordHP        = "hp"
	wordBan       = "ban"
	wordOnly      = "only"
)

// Words lists every word that a rule set's name can have, without the value that follows an "=".
var Words = []string{wordClassic, wordWarlocks, wordParaFC, wordMaladroit, wordParaFDF, wordHP, wordBan, wordOnly}

// Options says which rule set is meant. The zero Options is the classic rules.
type Options struct {
	Warlocks bool
	// WarlocksOptions count only if Warlocks is true.
	spells.WarlocksOptions

	// The rest are the house rules.

	// HP is the hit points that a wizard starts with, or 0 for the usual number.
	HP int
	// Banned holds the spells that cannot be cast.
	Banned spells.Set
}

// Spells returns the spell table of the rules, before any spell is banned.
func (o Options) Spells() *spells.Table {
	if o.Warlocks {
		return spells.Warlocks(o.WarlocksOptions)
	}
	return spells.Classic
}

// WithoutHouseRules returns the variant and its options alone.
func (o Options) WithoutHouseRules() Options {
	return Options{Warlocks: o.Warlocks, WarlocksOptions: o.WarlocksOptions}
}

// Name returns the one name that all equal rule sets have. [Parse] says whether the options are valid.
func (o Options) Name() duel.Rules {
	words := []string{wordClassic}
	if o.Warlocks {
		words = []string{wordWarlocks}
		for _, option := range o.switches() {
			if *option.isOn {
				words = append(words, option.word)
			}
		}
	}
	if o.HP != 0 && o.HP != duel.Wizard.MaxHP() {
		words = append(words, wordHP+"="+strconv.Itoa(o.HP))
	}
	if word := spellsWord(o.Spells(), o.Banned); word != "" {
		words = append(words, word)
	}
	if name := strings.Join(words, ","); name != wordClassic {
		return duel.Rules(name)
	}
	return ""
}

// An optionSwitch ties an option of the Warlocks rules to its word.
type optionSwitch struct {
	word string
	isOn *bool
}

func (o *Options) switches() []optionSwitch {
	return []optionSwitch{{wordParaFC, &o.ParaFC}, {wordMaladroit, &o.Maladroit}, {wordParaFDF, &o.ParaFDF}}
}

// spellsWord returns the word that lists the banned spells of a table, or the allowed ones if those are fewer. It
// returns "" if none is banned.
func spellsWord(table *spells.Table, banned spells.Set) string {
	var bannedIDs, allowedIDs []string
	for s := range table.All {
		if banned.Has(s) {
			bannedIDs = append(bannedIDs, s.String())
		} else {
			allowedIDs = append(allowedIDs, s.String())
		}
	}
	switch {
	case len(bannedIDs) == 0:
		return ""
	case len(allowedIDs) > 0 && len(allowedIDs) < len(bannedIDs):
		return wordOnly + "=" + strings.Join(allowedIDs, "+")
	default:
		return wordBan + "=" + strings.Join(bannedIDs, "+")
	}
}

// parseOptions reads the name of a rule set, as [Parse] describes.
func parseOptions(name string) (Options, error) {
	if len(name) > MaxNameLength {
		return Options{}, fmt.Errorf("the rules may have at most %d characters", MaxNameLength)
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	p := optionParser{Options: Options{Warlocks: slices.Contains(words, wordWarlocks)}}
	for _, word := range words {
		if err := p.parseWord(word); err != nil {
			return Options{}, err
		}
	}
	return p.finish()
}

// An optionParser collects Options word by word. Its Warlocks field is set beforehand.
type optionParser struct {
	Options
	// only holds the spells that are listed as the only ones allowed.
	only spells.Set
}

func (p *optionParser) parseWord(word string) error {
	for _, option := range p.switches() {
		if word == option.word && !p.Warlocks {
			return fmt.Errorf("%s is an option of the Warlocks rules: write %s,%s", word, wordWarlocks, word)
		}
		if word == option.word {
			*option.isOn = true
			return nil
		}
	}
	key, value, _ := strings.Cut(word, "=")
	switch {
	case word == wordClassic && p.Warlocks:
		return errors.New("the rules are either classic or warlocks, not both")
	case word == wordClassic, word == wordWarlocks:
		return nil
	case key == wordHP:
		return p.parseHP(value)
	case key == wordBan:
		return p.addSpells(&p.Banned, key, value)
	case key == wordOnly:
		return p.addSpells(&p.only, key, value)
	default:
		return fmt.Errorf("%.40q is not a rule: use classic, warlocks, parafc, maladroit, parafdf, "+
			"hp=NUMBER, ban=SPELL+SPELL or only=SPELL+SPELL", word)
	}
}

func (p *optionParser) parseHP(value string) error {
	hp, err := strconv.Atoi(value)
	if err != nil || hp < MinStartingHP || hp > MaxStartingHP {
		return fmt.Errorf("hp must be a number from %d to %d, as in hp=20", MinStartingHP, MaxStartingHP)
	}
	if p.HP != 0 && p.HP != hp {
		return errors.New("hp is given twice")
	}
	p.HP = hp
	return nil
}

// addSpells adds to a set the spells that a list such as "haste+time-stop" names after a key.
func (p *optionParser) addSpells(set *spells.Set, key, list string) error {
	for id := range strings.SplitSeq(list, "+") {
		var spell duel.Spell
		if err := spell.UnmarshalText([]byte(id)); err != nil || spell == duel.NoSpell {
			if nearest := nearestSpell(p.Spells(), id); nearest != duel.NoSpell {
				return fmt.Errorf("%.40q is not a spell: did you mean %v?", id, nearest)
			}
			return fmt.Errorf("%.40q is not a spell: write, for example, %s=missile+finger-of-death", id, key)
		}
		*set |= spells.SetOf(spell)
	}
	return nil
}

// finish checks the spells that were named against those that the rules have, and returns the options.
func (p *optionParser) finish() (Options, error) {
	available := p.Spells().Set()
	if missing := (p.Banned | p.only) &^ available; missing != 0 {
		return Options{}, fmt.Errorf("these rules have no %v", missing.List()[0])
	}
	if p.only != 0 {
		p.Banned |= available &^ p.only
	}
	if p.Banned == available {
		return Options{}, errors.New("at least one spell must be allowed")
	}
	if p.HP == duel.Wizard.MaxHP() {
		p.HP = 0
	}
	return p.Options, nil
}
