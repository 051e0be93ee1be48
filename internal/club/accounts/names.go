package accounts

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/sys/safetext"
)

// namePattern allows letters and digits of any script, each with at most three marks, and a few separators after the
// first. So a name is always one segment of a path, and never "." or "..".
var namePattern = regexp.MustCompile(`^[\pL\p{Nd}]\pM{0,3}([\pL\p{Nd}]\pM{0,3}|[ ._'’-])*$`)

// reservedNames may not be taken, with or without a number after them, since they would pass for the club's own.
var reservedNames = []string{"Guest", "Former member", "Admin"}

func guestName(id store.MemberID) string { return fmt.Sprint("Guest ", id) }

func formerMemberName(id store.MemberID) string { return fmt.Sprint("Former member ", id) }

// cleanName returns a name as it is stored, or the reason why no member may have it.
func cleanName(name string) (string, error) {
	name, err := safetext.Name(strings.Join(strings.Fields(name), " "))
	if err != nil {
		return "", clubwire.Failf(clubwire.BadName, "%v", err)
	}
	if !namePattern.MatchString(name) || strings.ContainsFunc(name, isInvisible) {
		return "", clubwire.Failf(clubwire.BadName,
			"a name begins with a letter or a digit, and has only those, spaces and the signs . _ ' -")
	}
	stem := lookalikeKey(strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }))
	for _, reserved := range reservedNames {
		if stem == lookalikeKey(reserved) {
			return "", clubwire.Failf(clubwire.BadName, "names like %q are the club's own", reserved)
		}
	}
	return name, nil
}

// isInvisible reports whether a character shows nothing, as a few letters and marks do.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// lookalikeKey returns the same text for names that are easily mistaken for each other. Those have the same skeleton by
// Unicode's table of confusable characters, apart from letter case, accents and separators.
func lookalikeKey(name string) string {
	// The table takes a capital I for an l and knows no letter case, so it is applied before and after folding.
	skeleton := confusables.Skeleton(norm.NFKC.String(name))
	skeleton = confusables.Skeleton(cases.Fold().String(skeleton))
	return strings.Map(func(r rune) rune {
		isAccent := r >= '\u0300' && r <= '\u036f'
		switch {
		case isAccent || !unicode.In(r, unicode.L, unicode.N, unicode.M):
			return -1
		case r == 'i':
			return 'l'
		default:
			return unicode.ToLower(r)
		}
	}, skeleton)
}

// checkNameIsFree returns a failure if any member but the owner has a name, or one that looks like it. The owner is 0
// for a new member.
func checkNameIsFree(q store.Queries, name string, owner store.MemberID) error {
	others, err := q.MembersLike(name, lookalikeKey(name))
	if err != nil {
		return err
	}
	for _, other := range others {
		switch {
		case other.ID == owner:
		case safetext.SameName(other.Name, name):
			return clubwire.Failf(clubwire.BadName, "that name is taken")
		default:
			return clubwire.Failf(clubwire.BadName, "that name looks too much like %s, who is a member", other.Name)
		}
	}
	return nil
}

// Find returns the member or the guest with a name, in any letter case, or a failure.
func Find(q store.Queries, name string) (store.Member, error) {
	if utf8.RuneCountInString(name) > 4*safetext.MaxNameLength {
		return store.Member{}, clubwire.Failf(clubwire.NotFound, "nobody has so long a name")
	}
	member, err := q.MemberNamed(name)
	if errors.Is(err, store.ErrNotFound) {
		shown := safetext.Truncate(name, safetext.MaxNameLength)
		return store.Member{}, clubwire.Failf(clubwire.NotFound, "nobody at this club is called %q", shown)
	}
	return member, err
}
