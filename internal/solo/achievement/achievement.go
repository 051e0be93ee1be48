// Package achievement lists the achievements, and judges them.
package achievement

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/duelstats"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
)

// An Achievement is earned either within one duel, or by a count that grows over time.
type Achievement struct {
	// ID is the name under which a profile records the achievement.
	ID    string
	Title string
	// Description says how to earn the achievement.
	Description string
	// Icon is the spell whose picture stands for the achievement.
	Icon duel.Spell

	// inDuel reports whether a duel earns the achievement. It is nil if count is not.
	inDuel func(*duelstats.Stats) bool
	// count returns how far the player has come, and how far he must.
	count func(Player) (done, needed int)
}

// A Player is all that is stored of one player's progress.
type Player struct {
	Profile *profile.Profile
	// Settings has the lessons that the player has passed.
	Settings *settings.Settings
}

// Progress returns how far a player has come, and how far he must. Both are 0 for an achievement that is earned within
// one duel.
func (a *Achievement) Progress(player Player) (done, needed int) {
	if a.count == nil {
		return 0, 0
	}
	return a.count(player)
}

// Due returns the achievements that a player has earned and does not have yet. The stats are those of a duel that he
// has just finished, or nil.
func Due(player Player, stats *duelstats.Stats) []*Achievement {
	return slices.DeleteFunc(slices.Clone(All), func(a *Achievement) bool {
		return player.Profile.HasAchieved(a.ID) || !a.isEarned(player, stats)
	})
}

func (a *Achievement) isEarned(player Player, stats *duelstats.Stats) bool {
	if a.inDuel != nil {
		return stats != nil && a.inDuel(stats)
	}
	done, needed := a.count(player)
	return done >= needed
}

// All lists the achievements, roughly from the easiest to the hardest. The caller must not modify it.
var All = []*Achievement{
	{
		ID: "first-win", Title: "First Victory", Icon: duel.Missile,
		Description: "Win a duel.",
		inDuel:      func(s *duelstats.Stats) bool { return s.Won },
	},
	{
		ID: "graduate", Title: "Graduate", Icon: duel.Shield,
		Description: "Pass every lesson of the tutorial.",
		count:       countLessons,
	},
	{
		ID: "menagerie", Title: "Menagerie", Icon: duel.SummonGoblin,
		Description: "Command three monsters at once.",
		inDuel:      func(s *duelstats.Stats) bool { return s.MaxMonsters >= 3 },
	},
	{
		ID: "open-book", Title: "Open Book", Icon: duel.CounterSpell,
		Description: "Counter three spells in one duel.",
		inDuel:      atLeast(3, duelstats.Stopped, duel.CounterSpell),
	},
	{
		ID: "both-hands-full", Title: "Both Hands Full", Icon: duel.LightningBolt,
		Description: "Deal a wizard 8 damage at once.",
		inDuel:      func(s *duelstats.Stats) bool { return s.MaxDamageInSet >= 8 },
	},
	{
		ID: "return-to-sender", Title: "Return to Sender", Icon: duel.MagicMirror,
		Description: "Mirror a Fireball or a bolt of lightning.",
		inDuel:      atLeast(1, duelstats.Returned, duel.Fireball, duel.LightningBolt, duel.QuickLightning),
	},
	{
		ID: "turncoat", Title: "Turncoat", Icon: duel.CharmMonster,
		Description: "Charm an enemy's monster to your side.",
		inDuel:      atLeast(1, duelstats.MonsterCharmed),
	},
	{
		ID: "eye-of-the-storm", Title: "Eye of the Storm", Icon: duel.FireStorm,
		Description: "Hurt a foe, and not you, with a storm.",
		inDuel:      atLeast(1, duelstats.Sheltered),
	},
	{
		ID: "clean-bill", Title: "Clean Bill of Health", Icon: duel.CureHeavyWounds,
		Description: "Recover from Disease or Poison, and win.",
		inDuel:      func(s *duelstats.Stats) bool { return s.Won && s.Count(duelstats.Cured) > 0 },
	},
	{
		ID: "rainy-day", Title: "Rainy Day", Icon: duel.DelayedEffect,
		Description: "Bank a spell, and release it to effect.",
		inDuel:      atLeast(1, duelstats.Released),
	},
	{
		ID: "ever-after", Title: "Ever After", Icon: duel.Permanency,
		Description: "Make an enchantment permanent.",
		inDuel:      atLeast(1, duelstats.MadePermanent),
	},
	{
		ID: "by-a-thread", Title: "By a Thread", Icon: duel.CauseHeavyWounds,
		Description: "Win with one hit point left.",
		inDuel:      func(s *duelstats.Stats) bool { return s.Won && s.HP == 1 },
	},
	{
		ID: "untouched", Title: "Untouched", Icon: duel.Protection,
		Description: "Win without taking any damage.",
		inDuel:      func(s *duelstats.Stats) bool { return s.Won && s.DamageTaken == 0 },
	},
	{
		ID: "hands-up", Title: "Hands Up", Icon: duel.CharmPerson,
		Description: "Force a surrender with a mind spell.",
		inDuel:      atLeast(1, duelstats.ForcedSurrender),
	},
	{
		ID: "last-word", Title: "The Last Word", Icon: duel.FingerOfDeath,
		Description: "Strike a wizard with Finger of Death.",
		inDuel:      atLeast(1, duelstats.Landed, duel.FingerOfDeath),
	},
	{
		ID: "outnumbered", Title: "Outnumbered", Icon: duel.Fear,
		Description: "Win alone against two wizards or more.",
		inDuel:      func(s *duelstats.Stats) bool { return s.Won && s.Allies == 0 && s.Enemies >= 2 },
	},
	{
		ID: "puzzler", Title: "Puzzler", Icon: duel.Confusion,
		Description: "Solve 50 puzzles.",
		count:       func(p Player) (int, int) { return len(p.Profile.Puzzles.Solved), 50 },
	},
	{
		ID: "seven-evenings", Title: "Seven Evenings", Icon: duel.Haste,
		Description: "Solve seven daily puzzles in a row.",
		count:       func(p Player) (int, int) { return p.Profile.Puzzles.LongestStreak(), 7 },
	},
	{
		ID: "cover-to-cover", Title: "Cover to Cover", Icon: duel.DispelMagic,
		Description: "Cast each of the forty spells in duels.",
		count:       countSpellsCast,
	},
	{
		ID: "top-of-the-tower", Title: "Top of the Tower", Icon: duel.SummonGiant,
		Description: "Beat all twelve in the campaign.",
		count:       countStopsBeaten,
	},
	{
		ID: "constellation", Title: "Constellation", Icon: duel.TimeStop,
		Description: "Earn every star of the campaign.",
		count:       countStars,
	},
}

// atLeast returns the test for a duel that has at least so many facts of one kind, about any of those spells.
func atLeast(n int, kind duelstats.Kind, about ...duel.Spell) func(*duelstats.Stats) bool {
	return func(s *duelstats.Stats) bool { return s.Count(kind, about...) >= n }
}

func countLessons(p Player) (passed, all int) {
	for _, l := range lesson.All() {
		if p.Settings.HasPassed(l.ID) {
			passed++
		}
	}
	return passed, len(lesson.All())
}

func countSpellsCast(p Player) (cast, all int) {
	for spell := range spells.Classic.All {
		if spell == duel.Stab {
			continue
		}
		all++
		if p.Profile.Casts(spell) > 0 {
			cast++
		}
	}
	return cast, all
}

func countStopsBeaten(p Player) (beaten, all int) {
	_, beaten = campaign.Progress{Campaign: &p.Profile.Campaign}.Totals()
	return beaten, len(campaign.Stops())
}

func countStars(p Player) (stars, all int) {
	stars, _ = campaign.Progress{Campaign: &p.Profile.Campaign}.Totals()
	return stars, campaign.GoalsPerStop * len(campaign.Stops())
}
