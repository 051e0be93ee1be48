package local

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
)

// DefaultNames holds the default name of each seat's wizard, which is the name of the seat's colour.
var DefaultNames = [duel.MaxWizards]string{"Blue", "Red", "Green", "Amber", "Violet", "Teal", "Rose", "Grey"}

// hostedTableNumber is the number of a hosted table, which is the only one on its server.
const hostedTableNumber = 1

// HostOptions describes a hosted table. Such a table's server has a process of its own, so that the table survives
// the closing or the crash of any window.
type HostOptions struct {
	Terms duel.Terms
	// Windows holds the wizard's name for each seat that has a window on this machine, and "" for the other seats.
	Windows []string
	// Password is what others need to join or to watch. It may be empty.
	Password string
	// Listen is the address to listen on.
	Listen netaddr.Address
	// ExactPort makes it an error if the port of Listen is unavailable. Without it, the server takes another port.
	ExactPort bool
	// Web says how the table is served to browsers, if it is.
	Web netaddr.WebConfig
	// ExactWebPort is like ExactPort, for the port of Web.
	ExactWebPort bool
}

// Validate returns an error if the table cannot be hosted. It also tidies the names in Windows, in place.
func (h *HostOptions) Validate() error {
	var names []string
	for i, given := range h.Windows {
		if given == "" {
			continue
		}
		name, err := safetext.Name(given)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(names, func(other string) bool { return safetext.SameName(other, name) }) {
			return fmt.Errorf("two wizards are named %s", name)
		}
		h.Windows[i] = name
		names = append(names, name)
	}
	if len(names) == 0 {
		return errors.New("at least one seat must be a window here")
	}
	if err := h.Web.Validate(); err != nil {
		return err
	}
	config := server.Config{Bots: BotProvider}
	return config.ValidateTerms(h.Terms)
}

// Host starts a hosted table's server, and opens a window for each of this machine's seats except the first.
// It returns the ticket of that first seat, for the caller to take.
func (m *Machine) Host(ctx context.Context, h HostOptions) (Ticket, error) {
	if err := h.Validate(); err != nil {
		return Ticket{}, err
	}
	tableName := filestore.UniqueName()
	state := server.NewTableState(h.Terms, h.Password)
	state.Address = h.Listen.String()
	state.Web = h.Web.WithAbsolutePaths()
	tickets := reserveSeats(&state, tableName, h.Windows)

	report, err := m.startServer(ctx, serverOrder{
		Home:         m.Home,
		TableName:    tableName,
		NewTable:     &state,
		ExactPort:    h.ExactPort,
		ExactWebPort: h.ExactWebPort,
		Seed:         m.Seeds.nextForChild(),
	})
	if err != nil {
		return Ticket{}, err
	}
	for i := range tickets {
		tickets[i].Address = report.Address
		tickets[i].WindowCount = len(tickets)
	}
	for _, ticket := range tickets[1:] {
		if err := m.openWindowFor(ticket); err != nil {
			return Ticket{}, err
		}
	}
	if report.WebURL != "" {
		tickets[0].Link = netaddr.Link{URL: report.WebURL, Table: hostedTableNumber, Key: state.Key}
	}
	return tickets[0], nil
}

// reserveSeats reserves each seat that has a name in windows, and returns the tickets of those seats. The tickets
// still lack their Address and WindowCount.
func reserveSeats(state *server.TableState, tableName string, windows []string) []Ticket {
	description := "at a table of " + narrate.Count(len(state.Terms.Seats), "wizard") + " hosted here"
	var tickets []Ticket
	for seat, name := range windows {
		if name == "" {
			continue
		}
		token := state.Reserve(seat, name)
		tickets = append(tickets, Ticket{
			ID:          fmt.Sprintf("%s-%d", tableName, seat+1),
			Name:        name,
			Token:       token,
			Description: description,
			Rules:       state.Terms.Rules,
			TableName:   tableName,
			WindowIndex: len(tickets),
		})
	}
	return tickets
}

// newClient returns a client of a ticket's server, which is in another process.
func (m *Machine) newClient(ctx context.Context, ticket Ticket, options netclient.Options) (*netclient.Client, error) {
	if ticket.TableName == "" {
		return netclient.Dial(ctx, ticket.Address, options)
	}
	options.Redial = func(ctx context.Context) (net.Conn, error) { return m.dialHosted(ctx, ticket) }
	conn, err := options.Redial(ctx)
	if err != nil {
		return nil, err
	}
	return netclient.New(conn, options), nil
}

// dialHosted connects to the server of a ticket's hosted table, which it restarts if that has ended.
func (m *Machine) dialHosted(ctx context.Context, ticket Ticket) (net.Conn, error) {
	tables := server.TableStore(m.Home)
	state, readErr := tables.Read(ticket.TableName)
	addr := cmp.Or(state.Address, ticket.Address)
	if readErr != nil {
		// The server may be running all the same: on a full disk, it cannot save the table's state.
		conn, err := netaddr.Dial(ctx, addr)
		if err != nil {
			return nil, goneIfMissing(readErr)
		}
		return conn, nil
	}
	if tables.IsLocked(ticket.TableName) { // A running server holds that lock.
		return netaddr.Dial(ctx, addr)
	}
	report, err := m.startServer(ctx, serverOrder{Home: m.Home, TableName: ticket.TableName})
	if err != nil {
		return nil, err
	}
	return netaddr.Dial(ctx, report.Address)
}

// startServer starts a hosted table's server in a child process, and returns its report of where it listens.
func (m *Machine) startServer(ctx context.Context, order serverOrder) (serverReport, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return serverReport{}, err
	}
	defer func() { _ = reader.Close() }()
	order.ReportJSON = true
	err = startChild(m.Executable, "serve", order, writer)
	_ = writer.Close() // The child has its own copy, so the pipe ends when the child does.
	if err != nil {
		return serverReport{}, err
	}
	stop := context.AfterFunc(ctx, func() { _ = reader.Close() })
	defer stop()
	return readServerReport(reader)
}

var errServerEnded = errors.New("the table's server ended as it began")

// readServerReport reads a child server's [serverReport], and returns it, or else the error that it holds.
// A child that crashes prints something else, whose first line is then quoted in the error.
func readServerReport(r io.Reader) (serverReport, error) {
	line, _ := bufio.NewReader(r).ReadBytes('\n') // A line that is cut short does not parse.
	var report serverReport
	if err := json.Unmarshal(line, &report); err != nil || report == (serverReport{}) {
		if printed := safetext.Line(string(line)); printed != "" {
			return serverReport{}, fmt.Errorf("%w: %s", errServerEnded, printed)
		}
		return serverReport{}, errServerEnded
	}
	if report.Error != "" {
		return serverReport{}, errors.New(report.Error)
	}
	return report, nil
}
