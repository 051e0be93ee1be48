package fight

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"spellcast/internal/sys/timing"
)

const (
	// idleTime is how long a worker process is kept when it has no job.
	idleTime = time.Minute
	// retryDelay is the wait before a job is tried again, or its end is reported again.
	retryDelay = time.Second
	// maxQueued is how many jobs a Pool holds beyond those that are being played.
	maxQueued = 256
)

// A Pool is the [Queue] whose workers are processes on the club's own machine. It starts a process only when there is
// a job for it, by running the program's own executable, whose main function must check [IsWorker].
type Pool struct {
	size    int
	modules *moduleFiles
	log     *slog.Logger
	jobs    chan Job
}

// NewPool returns a Pool of that many workers, which keeps its files in a folder of its own.
func NewPool(size int, dir string, log *slog.Logger) *Pool {
	return &Pool{size: size, modules: newModuleFiles(dir), log: log, jobs: make(chan Job, maxQueued)}
}

// Workers implements [Queue].
func (p *Pool) Workers() int { return p.size }

// Submit implements [Queue].
func (p *Pool) Submit(_ context.Context, job Job) error {
	select {
	case p.jobs <- job:
		return nil
	default:
		return errors.New("the workers have too many jobs")
	}
}

// Run implements [Queue].
func (p *Pool) Run(ctx context.Context, club Club) {
	p.modules.removeUnused(0)
	var workers sync.WaitGroup
	for range p.size {
		workers.Go(func() { p.runWorker(ctx, club) })
	}
	workers.Wait()
	p.modules.removeUnused(0)
}

// runWorker has one process play one job after another, until the context ends.
func (p *Pool) runWorker(ctx context.Context, club Club) {
	process := &workerProcess{dir: p.modules.dir}
	defer process.stop()
	for {
		select {
		case job := <-p.jobs:
			report := p.playWithRetries(ctx, club, process, job)
			for ctx.Err() == nil && report() != nil {
				timing.Sleep(ctx, retryDelay)
			}
		case <-time.After(idleTime):
			process.stop()
		case <-ctx.Done():
			return
		}
		p.modules.removeUnused(idleTime)
	}
}

// playWithRetries tries a job up to MaxAttempts times, and returns the function that reports its end to the club.
func (p *Pool) playWithRetries(ctx context.Context, club Club, process *workerProcess, job Job) (report func() error) {
	for attempt := 1; ; attempt++ {
		result, err := p.play(ctx, club, process, job)
		if err == nil {
			return func() error { return club.Finish(result) }
		}
		if attempt == MaxAttempts || ctx.Err() != nil {
			return func() error { return club.SetAside(job, err.Error()) }
		}
		p.log.Warn("a worker has failed, so its fight is played again", "fight", job.ID, "error", err)
		timing.Sleep(ctx, retryDelay)
	}
}

func (p *Pool) play(ctx context.Context, club Club, process *workerProcess, job Job) (Result, error) {
	for _, entrant := range job.Bots {
		if entrant.Module == "" {
			continue
		}
		if err := p.awaitModule(ctx, club, entrant.Module); err != nil {
			return Result{}, err
		}
		defer p.modules.release(entrant.Module)
	}
	return process.play(ctx, job)
}

// awaitModule acquires a module's file. If the disk is full, or fails otherwise, the fight waits.
func (p *Pool) awaitModule(ctx context.Context, club Club, digest string) error {
	for hasWarned := false; ; hasWarned = true {
		err := p.modules.acquire(club, digest)
		if err == nil || errors.Is(err, fs.ErrNotExist) || ctx.Err() != nil {
			return err
		}
		if !hasWarned {
			p.log.Warn("cannot give a worker its module, and will keep trying", "error", err)
		}
		timing.Sleep(ctx, retryDelay)
	}
}
