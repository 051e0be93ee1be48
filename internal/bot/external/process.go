package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// gracePeriod is how long a program has to exit by itself once its input or its output is closed.
const gracePeriod = 250 * time.Millisecond

// A process is a running program. Each of its streams has a goroutine, so that none of them can block the caller.
type process struct {
	handle *os.Process
	// input accepts a line for the program once the previous line has been written.
	input chan []byte
	// output delivers the program's lines. It is closed when the program's standard output ends.
	output chan []byte
	// stopping is closed when Close is called.
	stopping chan struct{}
	// exited is closed once the program has exited, state has been set, and the program's descendants have been killed.
	exited chan struct{}
	state  *os.ProcessState
	// kill kills the program and its descendants. It may be called more than once.
	kill func()
	// pipes holds Spellcast's ends of the program's streams.
	pipes stdio
	// stderrCopier waits for the goroutine that copies the program's standard error.
	stderrCopier sync.WaitGroup
	stopOnce     sync.Once
}

// stdio holds one end of a pipe for each of the three standard streams.
type stdio struct{ stdin, stdout, stderr *os.File }

// openPipes returns the two ends of three new pipes. The caller must close both ends, even after an error.
func openPipes() (parent, child stdio, err error) {
	var stdinErr, stdoutErr, stderrErr error
	child.stdin, parent.stdin, stdinErr = os.Pipe()
	parent.stdout, child.stdout, stdoutErr = os.Pipe()
	parent.stderr, child.stderr, stderrErr = os.Pipe()
	return parent, child, errors.Join(stdinErr, stdoutErr, stderrErr)
}

func (s stdio) close() { closeFiles(s.stdin, s.stdout, s.stderr) }

// closeFiles closes files, any of which may be nil or closed already.
func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// Start starts the command's program, and copies its standard error to stderr. The caller must close the Conn.
func (c Command) Start(_ context.Context, stderr io.Writer) (Conn, error) {
	p, err := c.start(stderr)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (c Command) start(stderr io.Writer) (*process, error) {
	path, err := c.Find()
	if err != nil {
		return nil, err
	}
	// If package exec made the pipes, waiting for the program could also wait for a child that has inherited one.
	parent, child, err := openPipes()
	defer child.close()
	if err != nil {
		parent.close()
		return nil, c.cannotRun(err)
	}
	cmd := &exec.Cmd{
		Path:   path,
		Args:   c.Words,
		Dir:    c.Dir,
		Stdin:  child.stdin,
		Stdout: child.stdout,
		Stderr: child.stderr,
	}
	p := &process{
		input:    make(chan []byte),
		output:   make(chan []byte),
		stopping: make(chan struct{}),
		exited:   make(chan struct{}),
		pipes:    parent,
	}
	started := make(chan error)
	go p.run(cmd, started)
	if err := <-started; err != nil {
		parent.close()
		return nil, c.cannotRun(err)
	}
	go p.writeLines()
	go p.readLines()
	p.stderrCopier.Go(func() { copyStderr(stderr, parent.stderr) })
	return p, nil
}

// run starts the program, sends the result of that to started, and waits for the program to exit.
func (p *process) run(cmd *exec.Cmd, started chan<- error) {
	// Linux kills the program when the thread that started it ends, so this goroutine holds on to its thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	kill, err := startProcessTree(cmd)
	if err != nil {
		started <- err
		return
	}
	p.handle = cmd.Process
	p.kill = sync.OnceFunc(kill)
	started <- nil

	_ = cmd.Wait() // ProcessState tells how the program ended.
	p.state = cmd.ProcessState
	p.kill()
	close(p.exited)
}

// writeLines writes each line from input to the program, until Close is called.
func (p *process) writeLines() {
	for {
		select {
		case line := <-p.input:
			_, _ = p.pipes.stdin.Write(line) // If the program has exited, readLines finds that out.
		case <-p.stopping:
			return
		}
	}
}

// readLines sends each line of the program to output. Of a line that is too long, it sends the first MaxLine+1 bytes.
func (p *process) readLines() {
	defer close(p.output)
	r := bufio.NewReaderSize(p.pipes.stdout, MaxLine+1)
	inLongLine := false
	for {
		line, err := r.ReadSlice('\n')
		if !inLongLine && len(line) > 0 {
			select {
			case p.output <- bytes.Clone(line):
			case <-p.stopping:
				return
			}
		}
		inLongLine = errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !inLongLine {
			return
		}
	}
}

func (p *process) Input() chan<- []byte  { return p.input }
func (p *process) Output() <-chan []byte { return p.output }

// Err returns the error for a program whose output has ended. It waits briefly for an exit status.
func (p *process) Err() error {
	select {
	case <-p.exited:
		return fmt.Errorf("the program ended in mid-duel (%v)", p.state)
	case <-time.After(gracePeriod):
		return errors.New("the program closed its output in mid-duel")
	}
}

// Close closes the program's input, and kills the program if it has not exited within gracePeriod. It returns when the
// program has exited and its standard error has been copied. It may be called more than once.
func (p *process) Close() {
	p.stopOnce.Do(func() {
		close(p.stopping)
		go closeFiles(p.pipes.stdin) // On Windows, closing a pipe waits for a write that is blocked.
		select {
		case <-p.exited:
		case <-time.After(gracePeriod):
			p.kill()
			<-p.exited
		}
		// Read standard error to its end, but give up if a descendant that has escaped holds the pipe open.
		giveUp := time.AfterFunc(gracePeriod, func() { closeFiles(p.pipes.stderr) })
		p.stderrCopier.Wait()
		giveUp.Stop()
		closeFiles(p.pipes.stdout, p.pipes.stderr)
	})
}
