// Package netns runs a test on a private network, made of Linux network namespaces and veth pairs. Nothing that the
// test sends there reaches the machine's real adapters. It needs no root, only unprivileged user namespaces.
package netns

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

// insideVariable is set for the copy of the test binary that runs in the namespace.
const insideVariable = "SPELLCAST_TEST_IN_NAMESPACE"

// Run runs the body of a top-level test in a new network namespace, which has only a loopback, with the discovery of
// tables nearby turned on. To get there it runs the test again in another process, so the test must do nothing else.
// On a machine that cannot make namespaces, it skips the test and says why.
func Run(t *testing.T, body func(t *testing.T)) {
	t.Helper()
	if os.Getenv(insideVariable) == "" {
		runAgainInside(t)
		return
	}
	if adapters, err := net.Interfaces(); err != nil || hasLiveAdapter(adapters) {
		t.Fatalf("this is not a new network namespace: it has %v, %v", adapters, err)
	}
	Here().IP(t, "link set lo up")
	t.Setenv("SPELLCAST_NEARBY", "on")
	body(t)
}

func hasLiveAdapter(adapters []net.Interface) bool {
	for _, adapter := range adapters {
		if adapter.Flags&net.FlagUp != 0 {
			return true
		}
	}
	return false
}

func runAgainInside(t *testing.T) {
	t.Helper()
	if out, err := exec.Command("unshare", "-rn", "ip", "link").CombinedOutput(); err != nil {
		t.Skipf("a private network needs Linux, iproute2 and user namespaces: %v: %s", err, out)
	}
	cmd := exec.Command("unshare", "-rn", os.Args[0], "-test.v", "-test.run", "^"+regexp.QuoteMeta(t.Name())+"$")
	cmd.Env = append(os.Environ(), insideVariable+"=1")
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("in its namespace, the test ended with %v:\n%s", err, out)
	}
}

// A Machine is one network namespace.
type Machine struct {
	// pid is the ID of a process in the namespace.
	pid int
}

// Here returns the machine on which the body of [Run] runs.
func Here() Machine { return Machine{pid: os.Getpid()} }

// NewMachine returns another machine, which lasts until the test ends. Call it only in the body of [Run].
func NewMachine(t *testing.T) Machine {
	t.Helper()
	holder := exec.Command("unshare", "-n", "sh", "-c", "echo ready && exec cat")
	if _, err := holder.StdinPipe(); err != nil { // The open pipe keeps cat running, but no longer than this process.
		t.Fatal(err)
	}
	process.FirstLine(t, holder)
	m := Machine{pid: holder.Process.Pid}
	m.IP(t, "link set lo up")
	return m
}

// Command returns a command that runs the given one on the machine, with the same environment and input.
func (m Machine) Command(cmd *exec.Cmd) *exec.Cmd {
	moved := exec.Command("nsenter", append([]string{"-n", "-t", strconv.Itoa(m.pid), cmd.Path}, cmd.Args[1:]...)...)
	moved.Env = cmd.Env
	moved.Stdin = cmd.Stdin
	return moved
}

// IP runs the ip program on the machine, with arguments such as "link set lo up", and returns what it printed.
func (m Machine) IP(t *testing.T, args string) string {
	t.Helper()
	out, err := m.Command(exec.Command("ip", strings.Fields(args)...)).CombinedOutput()
	if err != nil {
		t.Fatalf("ip %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// Connect joins two machines by a cable, whose adapter has that name at both ends. Each end gets an address with its
// prefix, such as "10.0.0.1/24". The adapters have no IPv6 and there is no default route, unless the test adds them.
func Connect(t *testing.T, adapter string, a Machine, aAddress string, b Machine, bAddress string) {
	t.Helper()
	a.IP(t, fmt.Sprintf("link add %s type veth peer name %s netns %d", adapter, adapter, b.pid))
	for m, address := range map[Machine]string{a: aAddress, b: bAddress} {
		m.IP(t, "link set "+adapter+" addrgenmode none")
		m.IP(t, "address add "+address+" dev "+adapter)
		m.IP(t, "link set "+adapter+" up")
	}
	for _, m := range []Machine{a, b} {
		process.Eventually(t, "the cable's link", func() bool {
			return strings.Contains(m.IP(t, "link show "+adapter), "state UP")
		})
	}
}
