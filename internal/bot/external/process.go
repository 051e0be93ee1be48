package external

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"spellcast/internal/sys/fsutil"
)

// leavingTime is how long a program has to end by itself once its input is closed.
const leavingTime = 250 * time.Millisecond

// A process is a running program, with a goroutine for each of its streams, so that none can hold us up.
type process struct {
	// in takes a line when the last has been written. out is closed when the program will say no more.
	in, out chan []byte
	// quit is closed by stop. ended is closed once state is set, and the program and all its children are gone.
	quit, ended chan struct{}
	state       *os.ProcessState
	kill        func()
	pipes       [3]*os.File
	streams     sync.WaitGroup
	stopping    sync.Once
}

func start(c Command, stderr io.Writer) (*process, error) {
	path, err := c.Find()
	if err != nil {
		return nil, err
	}
	p := &process{in: make(chan []byte), out: make(chan []byte), quit: make(chan struct{}), ended: make(chan struct{})}
	// The pipes are our own, so that waiting for the program never waits for a child that has inherited one.
	var theirs [3]*os.File
	var errs [3]error
	theirs[0], p.pipes[0], errs[0] = os.Pipe()
	p.pipes[1], theirs[1], errs[1] = os.Pipe()
	p.pipes[2], theirs[2], errs[2] = os.Pipe()
	defer closeAll(theirs[:])

	if err = errors.Join(errs[:]...); err == nil {
		started := make(chan error)
		go p.run(&exec.Cmd{Path: path, Args: c.Words, Dir: c.Dir, Stdin: theirs[0], Stdout: theirs[1], Stderr: theirs[2]}, started)
		err = <-started
	}
	if err != nil {
		closeAll(p.pipes[:])
		return nil, fmt.Errorf("%.80q cannot be run: %w", c.Words[0], fsutil.UnwrapPath(err))
	}
	go p.write()
	go p.read()
	p.streams.Go(func() { keep(stderr, p.pipes[2]) })
	return p, nil
}

func closeAll(pipes []*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

func (p *process) run(cmd *exec.Cmd, started chan<- error) {
	// Linux ends the program when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	kill, err := startTree(cmd)
	p.kill = sync.OnceFunc(kill)
	if started <- err; err == nil {
		_ = cmd.Wait() // its state says all
		p.state = cmd.ProcessState
		p.kill()
		close(p.ended)
	}
}

func (p *process) write() {
	for {
		select {
		case line := <-p.in:
			_, _ = p.pipes[0].Write(line) // a program that has ended is found out by its silence
		case <-p.quit:
			return
		}
	}
}

// read passes on each line. One that is too long is cut short after MaxLine+1 bytes.
func (p *process) read() {
	defer close(p.out)
	r := bufio.NewReaderSize(p.pipes[1], MaxLine+1)
	for skipping := false; ; {
		line, err := r.ReadSlice('\n')
		if !skipping && len(line) > 0 {
			select {
			case p.out <- append([]byte(nil), line...):
			case <-p.quit:
				return
			}
		}
		if skipping = errors.Is(err, bufio.ErrBufferFull); err != nil && !skipping {
			return
		}
	}
}

// keep copies the first MaxStderr bytes, and drops the rest.
func keep(to io.Writer, from io.Reader) {
	n, _ := io.CopyN(to, from, MaxStderr)
	if more, _ := io.Copy(io.Discard, from); n == MaxStderr && more > 0 {
		_, _ = fmt.Fprintf(to, "\n[%d more bytes were dropped]\n", more)
	}
}

// ending says how a program that has fallen silent ended.
func (p *process) ending() error {
	select {
	case <-p.ended:
		return fmt.Errorf("the program ended in mid-duel (%v)", p.state)
	case <-time.After(leavingTime):
		return errors.New("the program closed its output in mid-duel")
	}
}

func (p *process) stop() {
	p.stopping.Do(func() {
		close(p.quit)
		go closeAll(p.pipes[:1]) // on Windows, that waits for a write that is stuck
		select {
		case <-p.ended:
		case <-time.After(leavingTime):
			p.kill()
			<-p.ended
		}
		// Its last words are still to be read, unless a child that has escaped holds the pipe.
		cut := time.AfterFunc(leavingTime, func() { closeAll(p.pipes[2:]) })
		p.streams.Wait()
		cut.Stop()
		closeAll(p.pipes[1:])
	})
}
