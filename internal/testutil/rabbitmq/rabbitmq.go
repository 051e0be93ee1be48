// Package rabbitmq runs a real RabbitMQ for tests and benchmarks. Each broker has its own folder, node name, ports and
// port mapper, and listens only on the loopback.
//
// It uses Debian's rabbitmq-server. For another, put Erlang in PATH, and set SPELLCAST_RABBITMQ to its sbin folder.
package rabbitmq

import (
	"cmp"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/testutil/process"
)

const (
	// debianScripts holds RabbitMQ's own scripts. Those in /usr/sbin are wrappers for the system's broker.
	debianScripts = "/usr/lib/rabbitmq/bin"
	// startTimeout allows for a very busy machine.
	startTimeout = 3 * time.Minute
	// erlangFlags keep every Erlang node on the loopback, and from starting a port mapper that would outlive it.
	erlangFlags = "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
)

// configFormat is rabbitmq.conf. Its limit on messages is the one that docs/broker.md asks for.
const configFormat = `listeners.tcp.1 = %s
listeners.ssl.1 = %s
ssl_options.certfile = %s
ssl_options.keyfile = %s
default_user = admin
default_pass = %s
max_message_size = 1048576
`

// A Broker is a RabbitMQ node.
type Broker struct {
	// URL is that of a user who may do anything in the default virtual host.
	URL string
	// Address and TLSAddress are the host and port for amqp and for amqps.
	Address, TLSAddress string
	// CertFile is the self-signed certificate of TLSAddress.
	CertFile string

	tb      process.TB
	scripts string
	env     []string
	server  *exec.Cmd
}

// Start starts a broker, and waits until it takes connections. The broker is killed when the test ends.
func Start(tb process.TB) *Broker {
	tb.Helper()
	dir := tb.TempDir()
	ports := freePorts(5)
	amqpPort, tlsPort, mapperPort, nodePort, toolPort := ports[0], ports[1], ports[2], ports[3], ports[4]
	b := &Broker{
		Address:    "127.0.0.1:" + amqpPort,
		TLSAddress: "127.0.0.1:" + tlsPort,
		CertFile:   filepath.Join(dir, "cert.pem"),
		tb:         tb,
		scripts:    cmp.Or(os.Getenv("SPELLCAST_RABBITMQ"), debianScripts),
	}
	password := rand.Text()
	b.URL = "amqp://admin:" + password + "@" + b.Address
	keyFile := filepath.Join(dir, "key.pem")
	writeCertificate(tb, b.CertFile, keyFile)
	configFile := filepath.Join(dir, "rabbitmq.conf")
	writeFile(tb, configFile, fmt.Appendf(nil, configFormat, b.Address, b.TLSAddress, b.CertFile, keyFile, password))

	node := "spellcast" + amqpPort + "@localhost"
	b.env = append(os.Environ(),
		"HOME="+dir, // Erlang keeps its cookie there.
		"PATH="+b.scripts+string(os.PathListSeparator)+os.Getenv("PATH"),
		"LC_ALL=C.UTF-8",
		"ERL_AFLAGS="+erlangFlags,
		"ERL_CRASH_DUMP_SECONDS=0",
		"ERL_EPMD_ADDRESS=127.0.0.1",
		"ERL_EPMD_PORT="+mapperPort,
		"RABBITMQ_NODENAME="+node,
		"RABBITMQ_DIST_PORT="+nodePort,
		// If RabbitMQ were left to name the node itself, it would first try the node's port on every interface.
		fmt.Sprintf("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=-sname %s -kernel inet_dist_listen_min %s", node, nodePort),
		"RABBITMQ_CTL_DIST_PORT_MIN="+toolPort,
		"RABBITMQ_CTL_DIST_PORT_MAX="+toolPort,
		"RABBITMQ_CTL_ERL_ARGS=+S 1 +sbwt none +sbwtdcpu none +sbwtdio none", // Spinning would waste the processor.
		"RABBITMQ_CONFIG_FILE="+configFile,
		"RABBITMQ_CONF_ENV_FILE="+filepath.Join(dir, "rabbitmq-env.conf"),
		"RABBITMQ_ADVANCED_CONFIG_FILE="+filepath.Join(dir, "advanced.config"),
		"RABBITMQ_ENABLED_PLUGINS_FILE="+filepath.Join(dir, "enabled_plugins"),
		"RABBITMQ_MNESIA_BASE="+filepath.Join(dir, "data"),
		"RABBITMQ_LOG_BASE="+dir,
		"RABBITMQ_LOGS=-",
		"RABBITMQ_SCHEDULER_BIND_TYPE=u",
		"RUNNING_UNDER_SYSTEMD=true", // The script then becomes the server, so that a signal reaches the server itself.
	)
	mapper := exec.Command("epmd")
	mapper.Env = b.env
	process.Start(tb, mapper)
	process.Eventually(tb, "Erlang's port mapper", func() bool {
		socket, err := net.Dial("tcp", "127.0.0.1:"+mapperPort)
		return err == nil && socket.Close() == nil
	})
	b.Resume()
	return b
}

// Stop shuts the broker down cleanly.
func (b *Broker) Stop() {
	_ = b.server.Process.Signal(syscall.SIGTERM)
	_ = b.server.Wait()
}

// Kill ends the broker as kill -9 does.
func (b *Broker) Kill() { process.Kill(b.server) }

// Resume starts a broker that has been stopped or killed, with the same data and addresses.
func (b *Broker) Resume() {
	b.tb.Helper()
	var log process.Log
	server := exec.Command(filepath.Join(b.scripts, "rabbitmq-server"))
	server.Env = b.env
	server.Stdout = &log
	server.Stderr = &log
	if err := server.Start(); err != nil {
		b.tb.Fatalf("this needs RabbitMQ, as from Debian's package rabbitmq-server: %v", err)
	}
	b.server = server
	b.tb.Cleanup(func() { process.Kill(server) })

	for deadline := time.Now().Add(startTimeout); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if conn, err := amqp.Dial(b.URL); err == nil {
			_ = conn.Close()
			return
		}
		if strings.Contains(log.String(), "Kernel pid terminated") {
			break
		}
	}
	b.tb.Fatalf("RabbitMQ has not started:\n%s", &log)
}

// Shell runs a script in which rabbitmqctl acts on this broker. Only one script may run at a time.
func (b *Broker) Shell(script, stdin string) {
	b.tb.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Env = b.env
	cmd.Stdin = strings.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.tb.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// freePorts returns different ports that are free on the loopback. They are below those that the system hands out, so
// that no other test is given one before the broker has started, or while it restarts.
func freePorts(count int) []string {
	var ports []string
	for len(ports) < count {
		port := strconv.Itoa(10_000 + mathrand.IntN(20_000))
		listener, err := net.Listen("tcp", "127.0.0.1:"+port)
		if err != nil {
			continue
		}
		_ = listener.Close()
		if !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
}

func writeFile(tb process.TB, path string, data []byte) {
	tb.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatalf("%v", err)
	}
}
