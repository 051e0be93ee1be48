package local

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"spellcast/internal/sys/detach"
	"spellcast/internal/sys/fsutil"
)

// ChildFlag is the flag that tells "serve" or "join" that another Spellcast has started it, and that its instructions
// are on standard input, as JSON. The instructions hold secrets, which a command line would show to other users.
//
// The parent may be an older release, if the executable was replaced while the parent ran. So the JSON keys of the
// instructions never change.
const ChildFlag = "hosted"

// startChild runs "executable command --hosted", detached from this process and its terminal, and sends it the
// instructions. The child's standard output and error both go to output, or are discarded if output is nil.
func startChild[T serverOrder | Handover](executable, command string, instructions T, output *os.File) error {
	input, err := json.Marshal(instructions)
	if err != nil {
		return err
	}
	cmd := exec.Command(executable, command, "--"+ChildFlag)
	cmd.SysProcAttr = detach.SysProcAttr()
	if output != nil {
		cmd.Stdout = output
		cmd.Stderr = output
	}
	if err := startWithInput(cmd, input); err != nil {
		return fmt.Errorf("%s cannot be started: %w", executable, fsutil.UnwrapPath(err))
	}
	return nil
}

// startWithInput starts a command, and writes all of its standard input before returning. Setting cmd.Stdin would
// leave the writing to a goroutine, and this process may be about to end.
func startWithInput(cmd *exec.Cmd, input []byte) error {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	_, err = stdin.Write(input)
	_ = stdin.Close()
	go func() { _ = cmd.Wait() }() // This reaps the child if it ends before its parent.
	return err
}
