package external

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// trackStrays prepares a command so that the program is killed if Spellcast dies, and puts a unique variable in its
// environment. The function that it returns kills every process that has inherited the variable, which finds the
// descendants that have left the program's process group. cmd.SysProcAttr must not be nil.
func trackStrays(cmd *exec.Cmd) (killStrays func()) {
	variable := "SPELLCAST_BOT=" + rand.Text()
	cmd.Env = append(cmd.Environ(), variable)
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	return func() { killProcessesWith(variable) }
}

// killProcessesWith kills every process whose environment can be read and contains the variable.
func killProcessesWith(variable string) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
		if bytes.Contains(environment, []byte(variable)) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // The process may have ended already.
		}
	}
}
