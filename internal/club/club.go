// Package club assembles a club from its parts: the store, the accounts, the duels, the hall, the server that holds
// the tables, the bot ladder, and the public pages. docs/club.md is the organiser's manual.
package club

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/hall"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/ratelimit"
	"spellcast/internal/club/store"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filelock"
)

const (
	// DefaultName is the name of a club whose organiser has given it none.
	DefaultName = "Spellcast club"
	// LockName is the file in the data folder that a running club holds locked.
	LockName = "club.lock"
	// DefaultWorkers is how many of the ladder's fights the club's own machine plays at once.
	DefaultWorkers = 2
	// modulesName is the folder in the data folder that holds the modules which are fighting.
	modulesName = "modules"

	// A player in a duel has two connections, and a whole club may meet behind one address.
	maxConnections = 20000
	maxPerAddress  = 256
)

// Config holds a club's settings.
type Config struct {
	// Dir is the data folder, which is created if need be.
	Dir  string
	Name string
	// NeedsInvitation admits new members only by an admin's invitation code.
	NeedsInvitation bool
	// URL and TrustProxy are as in [web.Options].
	URL        string
	TrustProxy bool
	// IsLadderClosed makes the club take no bots, and play no fights.
	IsLadderClosed bool
	// Fights carries the ladder's fights. If it is nil, they are played by processes on this machine, of which there
	// are Workers, or DefaultWorkers if that is 0.
	Fights  fight.Queue
	Workers int
	// HasBroker is true if the workers of Fights can reach a bot that lives behind a broker.
	HasBroker bool
	// AwayTime is how long a live duel waits for an absent player, or 0 for the server's default.
	AwayTime time.Duration
	// Now returns the time of day. If it is nil, that is the system's.
	Now func() time.Time
	// Log may be nil.
	Log *slog.Logger
}

// A Club is a running club, which serves whoever reaches its Handler.
type Club struct {
	lock     *filelock.Lock
	store    *store.Store
	accounts *accounts.Accounts
	duels    *duels.Service
	ladder   *ladder.Service
	tables   *server.Server
	handler  http.Handler
	// stop ends the background tasks, and tasks waits for them.
	stop  context.CancelFunc
	tasks sync.WaitGroup
}

// Open starts the club whose data is in a folder. It fails if another process is running that club.
// The caller must close the Club.
func Open(config Config) (*Club, error) {
	config.Name = cmp.Or(config.Name, DefaultName)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Fights == nil {
		workers := cmp.Or(config.Workers, DefaultWorkers)
		config.Fights = fight.NewPool(workers, filepath.Join(config.Dir, modulesName), config.Log)
	}
	lock, err := Lock(config.Dir)
	if err != nil {
		return nil, err
	}
	c := &Club{lock: lock}
	if c.store, err = store.Open(config.Dir); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	if err := c.start(config); err != nil {
		return nil, errors.Join(err, c.store.Close(), lock.Unlock())
	}
	return c, nil
}

// Lock creates a data folder if need be, and locks it against any other club.
func Lock(dir string) (*filelock.Lock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := filelock.New(filepath.Join(dir, LockName))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !isLocked {
		return nil, fmt.Errorf("a club is running on the data in %s", dir)
	}
	return lock, nil
}

// start joins the club's parts, and starts their background tasks.
func (c *Club) start(config Config) (err error) {
	h := hall.New()
	// Readers of records, whether of duels or of fights, cannot take more than one core from the duels being played.
	replays := ratelimit.NewSemaphore(1)
	if c.duels, err = duels.New(c.store, replays, config.Now, config.Log, h.NoteDuelChange); err != nil {
		return err
	}
	c.accounts = accounts.New(c.store, config.NeedsInvitation, config.Now)
	c.ladder, err = ladder.New(ladder.Options{
		Store:     c.store,
		Queue:     config.Fights,
		HasBroker: config.HasBroker,
		Replays:   replays,
		Now:       config.Now,
		Log:       config.Log,
	})
	if err != nil {
		return err
	}
	c.tables, err = server.New(server.Config{
		Club:           &server.Club{Hall: h, Duels: c.duels},
		AwayTime:       config.AwayTime,
		MaxConnections: maxConnections,
		MaxPerAddress:  maxPerAddress,
		Log:            config.Log,
	})
	if err != nil {
		return err
	}
	h.Parts = hall.Parts{
		Name:      config.Name,
		Store:     c.store,
		Accounts:  c.accounts,
		Duels:     c.duels,
		Ladder:    c.ladder,
		HasLadder: !config.IsLadderClosed,
		Tables:    c.tables,
		Now:       config.Now,
		Log:       config.Log,
	}
	c.handler = c.newHandler(config)

	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	c.tasks.Go(func() { h.Run(ctx) })
	c.tasks.Go(func() { c.duels.Run(ctx, c.tables.ExpireClubDuel) })
	c.tasks.Go(func() { c.ladder.RunCleanup(ctx) })
	if !config.IsLadderClosed {
		c.tasks.Go(func() { c.ladder.Run(ctx) })
	}
	return nil
}

// Handler returns the handler of all that the club serves: the browser game, its WebSocket and the public pages.
func (c *Club) Handler() http.Handler { return c.handler }

// Ladder returns the club's bot ladder.
func (c *Club) Ladder() *ladder.Service { return c.ladder }

// Close ends every connection, and writes all that has yet to be written.
func (c *Club) Close() error {
	c.stop()
	c.tasks.Wait()
	c.tables.Close()
	return errors.Join(c.duels.Close(), c.store.Close(), c.lock.Unlock())
}
