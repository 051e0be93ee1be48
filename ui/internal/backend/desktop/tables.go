package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/sys/webdir"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
)

// tables implements [backend.Tables].
type tables struct{ machine *local.Machine }

func (t tables) SetFigure(name string) { t.machine.SetFigure(name) }

func (tables) ParseBots(bots []string) ([]duel.Place, error) {
	return local.LayOutSeats(len(bots)+1, bots, nil)
}

func (t tables) Play(name string, terms duel.Terms) (backend.TableConn, error) {
	return wrapConn(t.machine.Play(name, terms))
}

func (t tables) PlayOpening(name string, terms duel.Terms, opening *record.Record) (backend.TableConn, error) {
	return wrapConn(t.machine.PlayOpening(name, terms, opening))
}

func (t tables) PlayOn(branch backend.Branch) (backend.TableConn, error) {
	// The two Branch types have the same fields. There are two so that package backend need not import local.
	return wrapConn(t.machine.PlayBranch(local.Branch(branch)))
}

func (tables) DefaultSeatNames() [duel.MaxWizards]string { return local.DefaultNames }

func (tables) NetworkAddress() string { return netaddr.AllInterfaces.Shareable()[0] }

func (tables) MissingWebBuild() string {
	if _, found := webdir.Find(); found {
		return ""
	}
	return webdir.BuildCommand
}

func (tables) ValidateTable(options *backend.TableOptions) error {
	converted := toLocal(*options)
	err := converted.Validate()
	options.Windows = converted.Windows
	return err
}

func (t tables) Host(ctx context.Context, options backend.TableOptions) (backend.TableConn, error) {
	ticket, err := t.machine.Host(ctx, toLocal(options))
	if err != nil {
		return nil, err
	}
	return TakeSeat(ctx, t.machine, ticket)
}

func toLocal(options backend.TableOptions) local.HostOptions {
	listen := netaddr.Loopback
	if options.OpenToNetwork {
		listen = netaddr.AllInterfaces
	}
	host := local.HostOptions{
		Terms:    options.Terms,
		Windows:  options.Windows,
		Password: options.Password,
		Listen:   listen,
	}
	if options.Web {
		host.Web.Address = listen.WithPort(netaddr.DefaultWebPort).String()
	}
	return host
}

func (tables) ListTables(ctx context.Context, addr, password string) (netclient.Lobby, error) {
	return netclient.List(ctx, addr, password)
}

func (t tables) Join(ctx context.Context, addr string, options netclient.Options) (backend.TableConn, error) {
	const noBotLevel = "" // A person plays this seat.
	return wrapConn(t.machine.Join(ctx, addr, noBotLevel, options))
}

func (t tables) Unfinished() []backend.UnfinishedDuel {
	var duels []backend.UnfinishedDuel
	for _, ticket := range t.machine.Unfinished() {
		progress := t.machine.ProgressOf(ticket)
		duels = append(duels, unfinishedDuel{machine: t.machine, ticket: ticket, progress: progress})
	}
	return duels
}

func (t tables) UnreadableTickets() []error { return t.machine.UnreadableTickets() }

// unfinishedDuel implements [backend.UnfinishedDuel].
type unfinishedDuel struct {
	machine  *local.Machine
	ticket   local.Ticket
	progress local.Progress
}

func (d unfinishedDuel) Summary() string {
	text := d.ticket.Description
	if d.progress.Opponents != "" {
		text = "against " + d.progress.Opponents
	}
	if d.progress.Turn > 0 {
		text += fmt.Sprint(", turn ", d.progress.Turn)
	}
	return text
}

func (d unfinishedDuel) Description() string {
	text := d.ticket.Name + " " + d.Summary()
	if d.ticket.Address != "" && d.progress.Opponents != "" {
		text += ", " + d.ticket.Description // This says where the table is.
	}
	text += ", " + d.ticket.Issued().Format("2 Jan 15:04")
	if d.ticket.Rules != "" {
		text += " (" + cmp.Or(campaign.DescribeRules(d.ticket.Rules), narrate.DescribeRules(d.ticket.Rules)) + ")"
	}
	return text
}

func (d unfinishedDuel) TicketID() string { return d.ticket.ID }

func (d unfinishedDuel) Turn() int { return d.progress.Turn }

func (d unfinishedDuel) TableAt(addr string) int { return d.ticket.TableAt(addr) }

func (d unfinishedDuel) Resume(ctx context.Context) (backend.TableConn, error) {
	resumed, err := d.machine.Resume(ctx, d.ticket.ID)
	if errors.Is(err, local.ErrDuelGone) {
		return nil, backend.ErrDuelGone
	}
	return wrapConn(resumed, err)
}

func (d unfinishedDuel) Forget() { d.machine.Forget(d.ticket) }
