package local

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"spellcast/internal/sys/detach"
	"spellcast/internal/sys/fsutil"
)

// ChildFlag tells "serve" and "join" that another Spellcast started them, and that their orders are on standard input.
const ChildFlag = "hosted"

// start starts this program again, apart from this process and its terminal. Out may be nil.
func start[T order | Handover](program, command string, orders T, out *os.File) error {
	text, err := json.Marshal(orders)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, command, "--"+ChildFlag)
	if cmd.SysProcAttr = detach.SysProcAttr(); out != nil {
		cmd.Stdout, cmd.Stderr = out, out
	}
	// The orders are written before we return, since this process may be about to end.
	in, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = in.Write(text)
		_ = in.Close()
		go func() { _ = cmd.Wait() }()
	}
	if err != nil {
		return fmt.Errorf("%s cannot be started: %w", program, fsutil.UnwrapPath(err))
	}
	return nil
}

// Override is what the command line has set for a window, until the player changes it.
type Override struct {
	Theme string
	Mute  bool
}

// A Handover tells a new window what to take up.
type Handover struct {
	// Ticket is for a seat. Address and the three after it are for a spectator.
	Ticket                  *Ticket
	Address, Name, Password string
	Table                   int

	Override Override
	// Deaf says that it replaces a window which lost its audio device.
	Deaf bool
}

// OpenWindow opens another window, which outlives this process.
func (d *Machine) OpenWindow(h Handover) error { return start(d.Executable, "join", h, nil) }

func (d *Machine) openWindow(ticket Ticket) error {
	return d.OpenWindow(Handover{Ticket: &ticket, Override: d.Override})
}

// startServer returns the address on which the new server listens.
func (d *Machine) startServer(ctx context.Context, o order) (string, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return "", err
	}
	defer func() { _ = r.Close() }()
	err = start(d.Executable, "serve", o, w)
	if _ = w.Close(); err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, func() { _ = r.Close() })()
	line, _ := bufio.NewReader(r).ReadString('\n')
	line = strings.TrimSpace(line)
	if addr, ok := strings.CutPrefix(line, Listening); ok {
		return addr, nil
	}
	return "", errors.New(cmp.Or(strings.TrimPrefix(line, "spellcast: "), "the table's server ended as it began"))
}
