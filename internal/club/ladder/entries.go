package ladder

// This file takes new versions of members' bots.

import (
	"errors"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

const (
	// MaxVersionsPerDay is how many bots a member may enter in 24 hours.
	MaxVersionsPerDay = 20
	// maxAuthors is how many members may have a bot, and maxModuleBytes is the room for all their modules.
	maxAuthors     = 500
	maxModuleBytes = 2 << 30
	// chunkSize is how much of a module is written in one transaction.
	chunkSize = 128 << 10
	// MaxLateInTrial is how many late answers a bot may give in a trial that it passes.
	MaxLateInTrial = 2
)

// CheckEntry returns a failure if a member may not enter a bot just now, whatever its module.
func (s *Service) CheckEntry(member store.MemberID) error {
	_, err := s.nextVersion(s.options.Store.Queries, member, 0)
	return err
}

// nextVersion returns the number of a member's next bot, or a failure if he may not enter one of that size now.
func (s *Service) nextVersion(q store.Queries, member store.MemberID, size int) (int, error) {
	author, err := q.Member(member)
	if err != nil {
		return 0, err
	}
	if author.Kind != store.Registered || author.IsBanned {
		return 0, clubwire.Failf(clubwire.Forbidden, "only a member can enter a bot")
	}
	usage, err := q.BotUsage(member)
	if err != nil {
		return 0, err
	}
	if usage.Authors >= maxAuthors || usage.Bytes+int64(size) > maxModuleBytes {
		return 0, clubwire.Failf(clubwire.Forbidden, "the ladder has no room for another bot")
	}
	waiting, err := q.WaitingFights()
	if err != nil {
		return 0, err
	}
	if len(waiting) >= maxWaitingForEntries {
		return 0, tooManyWaiting(waiting)
	}
	latest, err := q.BotsOf(member, MaxVersionsPerDay)
	switch {
	case err != nil:
		return 0, err
	case len(latest) == 0:
		return 1, nil
	case containsFight(waiting, latest[0].Trial): // A withdrawn version still plays its trial.
		return 0, clubwire.Failf(clubwire.TooFast, "your version %d has yet to finish its trial", latest[0].Version)
	case len(latest) == MaxVersionsPerDay && s.options.Now().Sub(latest[len(latest)-1].AddedAt) < 24*time.Hour:
		return 0, clubwire.Failf(clubwire.TooFast, "you may enter %d versions in 24 hours", MaxVersionsPerDay)
	default:
		return latest[0].Version + 1, nil
	}
}

// SubmitModule enters a WebAssembly module as the next version of a member's bot, and queues its trial. His earlier
// version stays on the ladder unless the new one passes.
func (s *Service) SubmitModule(member store.MemberID, module []byte) (store.Bot, error) {
	if err := sandbox.CheckHeader(module); err != nil {
		return store.Bot{}, clubwire.Failf(clubwire.Invalid, "%v", err)
	}
	entry := store.Bot{Author: member, Module: fight.Digest(module), Size: len(module)}

	s.modulesMu.Lock()
	defer s.modulesMu.Unlock()
	active, err := s.options.Store.ActiveBotOf(member)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return store.Bot{}, err
	}
	if active.Module == entry.Module {
		return store.Bot{}, clubwire.Failf(clubwire.Invalid,
			"that module is on the ladder already, as version %d of your bot", active.Version)
	}
	if _, err := s.nextVersion(s.options.Store.Queries, member, entry.Size); err != nil {
		return store.Bot{}, err
	}
	for position := 0; position < len(module); position += chunkSize {
		chunk := module[position:min(position+chunkSize, len(module))]
		err := s.options.Store.Write(func(q store.Queries) error {
			return q.AddModuleChunk(entry.Module, position, chunk)
		})
		if err != nil {
			return store.Bot{}, err
		}
	}
	return s.addEntry(entry)
}

// SubmitRemote is like SubmitModule, but for the bot that a member keeps behind the broker.
func (s *Service) SubmitRemote(member store.MemberID) (store.Bot, error) {
	if !s.options.HasBroker {
		return store.Bot{}, clubwire.Failf(clubwire.Invalid, "this club has no broker")
	}
	return s.addEntry(store.Bot{Author: member})
}

// addEntry stores a member's new bot together with its trial, and returns the bot as it is stored.
func (s *Service) addEntry(entry store.Bot) (store.Bot, error) {
	entry.State = store.OnTrial
	entry.AddedAt = s.options.Now()
	entry.Rating = newRating
	err := s.options.Store.Write(func(q store.Queries) (err error) {
		if entry.Version, err = s.nextVersion(q, entry.Author, entry.Size); err != nil {
			return err
		}
		if entry.ID, err = q.AddBot(entry); err != nil {
			return err
		}
		opponent, err := q.BuiltInBot(bot.Apprentice.Level)
		if err != nil {
			return err
		}
		if _, err := s.addFight(q, store.Trial, entry, opponent); err != nil {
			return err
		}
		entry, err = q.Bot(entry.ID)
		return err
	})
	if err != nil {
		return store.Bot{}, err
	}
	s.wakeDispatcher()
	return entry, nil
}

// Withdraw takes a member's bot off the ladder, with any version that is on trial.
func (s *Service) Withdraw(member store.MemberID) error {
	return s.options.Store.Write(func(q store.Queries) error { return q.RetireBotsOf(member) })
}

// passesTrial reports whether a bot has behaved well enough in its trial. It need not have won.
func passesTrial(conduct fight.Conduct) bool {
	return conduct.Crash == "" && conduct.Illegal == 0 && conduct.Garbled == 0 && conduct.Late <= MaxLateInTrial
}

// endTrial puts a bot on the ladder in place of its author's earlier one, or marks it as failed. It leaves a bot alone
// that was withdrawn during its trial.
func endTrial(q store.Queries, b store.Bot, hasPassed bool) error {
	if b.State != store.OnTrial {
		return nil
	}
	if !hasPassed {
		return q.SetBotState(b.ID, store.Failed)
	}
	if err := q.RetireBotsOf(b.Author); err != nil {
		return err
	}
	return q.SetBotState(b.ID, store.Active)
}
