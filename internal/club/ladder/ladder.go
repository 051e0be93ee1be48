// Package ladder runs a club's bot ladder: it takes members' bots, arranges their fights, and rates them.
//
// The database is the only record of which fights are waiting. A [fight.Queue] may lose or repeat a job, since a fight
// that stays waiting is submitted again, and only its first result is stored.
//
// An error that is meant for the person who asked is a [clubwire.Failure]. Any other is a failure of the store.
package ladder

import (
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
)

// Options holds the parts of a [Service].
type Options struct {
	Store *store.Store
	Queue fight.Queue
	// HasBroker is true if the Queue's workers can reach a bot that lives behind a broker.
	HasBroker bool
	// Replays limits how many records are made at once.
	Replays *ratelimit.Semaphore
	Now     func() time.Time
	Log     *slog.Logger
}

// A Service is a club's ladder. Its methods are safe for concurrent use.
type Service struct {
	options      Options
	fightLimiter *ratelimit.Limiter[netip.Prefix]
	// wakeUp tells the dispatcher that a fight has been added or has ended.
	wakeUp chan struct{}
	// builtIn holds the IDs of the built-in levels. It does not change after New.
	builtIn map[store.BotID]bool
	// paused holds the bots that are left out of pairings.
	paused *timedBotSet
	// slow holds the members' bots that have lately been slow to answer, and quick those that have been quick.
	slow, quick *timedBotSet
	// modulesMu is held from the writing of a module until a bot refers to it, and while unused modules are removed.
	modulesMu sync.Mutex

	// mu guards the fields below.
	mu sync.Mutex
	// fightEnded is closed and replaced whenever a fight ends.
	fightEnded chan struct{}
	// requesters holds the machine that asked for each requested fight, at least until the fight ends.
	requesters map[int]netip.Prefix
}

// New returns the ladder in a store, to which it adds any built-in level that is missing.
func New(options Options) (*Service, error) {
	s := &Service{
		options:      options,
		fightLimiter: ratelimit.New[netip.Prefix](requestInterval, requestBurst),
		wakeUp:       make(chan struct{}, 1),
		fightEnded:   make(chan struct{}),
		paused:       newTimedBotSet(options.Now),
		slow:         newTimedBotSet(options.Now),
		quick:        newTimedBotSet(options.Now),
		builtIn:      map[store.BotID]bool{},
		requesters:   map[int]netip.Prefix{},
	}
	if err := s.loadBuiltInLevels(); err != nil {
		return nil, err
	}
	return s, s.loadSlowBots()
}

// HasBroker reports whether a member may keep his bot behind a broker.
func (s *Service) HasBroker() bool { return s.options.HasBroker }

// Workers returns how many fights can be played at once just now. It is 0 while a broker or its workers are away.
func (s *Service) Workers() int { return s.options.Queue.Workers() }

// loadBuiltInLevels notes the IDs of the built-in levels, and stores those that are missing. It writes nothing if none
// is, so that a club can start on a full disk.
func (s *Service) loadBuiltInLevels() error {
	var missing []store.Bot
	for _, spec := range bot.All() {
		switch stored, err := s.options.Store.BuiltInBot(spec.Level); {
		case errors.Is(err, store.ErrNotFound):
			missing = append(missing, store.Bot{
				State:   store.Active,
				Level:   spec.Level,
				Name:    spec.Name,
				Figure:  spec.Figure,
				AddedAt: s.options.Now(),
				Rating:  glicko.Rating{Value: float64(spec.Rating), Deviation: builtInDeviation},
			})
		case err != nil:
			return err
		default:
			s.builtIn[stored.ID] = true
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return s.options.Store.Write(func(q store.Queries) error {
		for _, b := range missing {
			id, err := q.AddBot(b)
			if err != nil {
				return err
			}
			s.builtIn[id] = true
		}
		return nil
	})
}

// wakeDispatcher has the dispatcher look at the waiting fights soon.
func (s *Service) wakeDispatcher() {
	select {
	case s.wakeUp <- struct{}{}:
	default:
	}
}
