//go:build !js

package external

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/sandbox"
)

const (
	// UntrustedLateLimit is the [Program.MaxLateInARow] of a bot that a stranger may have written, such as a module.
	UntrustedLateLimit = 3
	// maxCompileTime is how long a module may take to compile. That time does not count against its first answer.
	maxCompileTime = 2 * time.Minute
)

// NewModuleSpec returns the spec of the WebAssembly module in a file, which plays under a name, in the sandbox.
// The current executable must call [sandbox.RunIfChild].
func NewModuleSpec(name, path string) bot.Spec {
	return newModuleSpec(name, Command{Words: []string{path}})
}

// newModuleSpec returns the spec of a command whose program is a module.
func newModuleSpec(name string, command Command) bot.Spec {
	return bot.Spec{
		Name:  name,
		Level: bot.ProgramLevel,
		New: func(options bot.Options) bot.Bot {
			m := &moduleBot{command: command}
			m.Program = Program{
				Start:         m.start,
				MoveTime:      cmp.Or(options.MoveTime, defaultMoveTime),
				MaxLateInARow: UntrustedLateLimit,
				Stderr:        options.Stderr,
			}
			return m
		},
		FindProgram: command.checkModule,
	}
}

// checkModule says why the command's module cannot be run. It leaves the module compiled in the cache, so that no
// table's clock runs while the module is compiled.
func (c Command) checkModule() error {
	child, err := c.startModule(context.Background(), io.Discard)
	if err != nil {
		return c.cannotRun(err)
	}
	child.kill()
	child.Close()
	return nil
}

// startModule starts the command's module in the sandbox, and waits until the module has been compiled.
// An error does not name the module's file.
func (c Command) startModule(ctx context.Context, stderr io.Writer) (*moduleProcess, error) {
	path := c.Words[0]
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Dir, path)
	}
	words, err := sandbox.ChildCommand(path, c.Words[1:])
	if err != nil {
		return nil, err
	}
	started, err := Command{Words: words}.start(stderr)
	if err != nil {
		return nil, err
	}
	child := &moduleProcess{started}
	if err := child.awaitCompiled(ctx); err != nil {
		child.kill()
		child.Close()
		return nil, err
	}
	return child, nil
}

// A moduleBot is a Program whose module runs only while it is being asked, so that it takes no time from anyone else.
type moduleBot struct {
	Program
	command Command
	// child is nil until the module has started.
	child *moduleProcess
}

func (m *moduleBot) start(ctx context.Context, stderr io.Writer) (Conn, error) {
	child, err := m.command.startModule(ctx, stderr)
	if err != nil {
		return nil, err
	}
	m.child = child
	return child, nil
}

// Answer lets the module run until it has answered, or is late.
func (m *moduleBot) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	if m.child != nil {
		resumeProcess(m.child.handle)
	}
	answer, err := m.Program.Answer(ctx, view, q)
	if m.child != nil {
		pauseProcess(m.child.handle)
	}
	return answer, err
}

// A moduleProcess is the sandbox's child process.
type moduleProcess struct{ *process }

// awaitCompiled waits for the first line of the process, and says why the module cannot be run.
func (p *moduleProcess) awaitCompiled(ctx context.Context) error {
	select {
	case line, open := <-p.output:
		if !open {
			return p.Err()
		}
		return sandbox.StartError(line)
	case <-time.After(maxCompileTime):
		return fmt.Errorf("the module took over %v to compile", maxCompileTime)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Err says why the process has ended. A module cannot close the output of the process, so the exit is sure to come.
func (p *moduleProcess) Err() error {
	<-p.exited
	return sandbox.ExitError(p.state)
}

// Close lets the module run, so that it finds the end of its input, and then ends the process.
func (p *moduleProcess) Close() {
	resumeProcess(p.handle)
	p.process.Close()
}
