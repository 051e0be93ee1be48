package desktop

import (
	"context"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend"
)

// tableConn implements [backend.TableConn].
type tableConn struct {
	*local.TableConn
	info backend.ConnInfo
}

func (c tableConn) Info() backend.ConnInfo { return c.info }

// wrapConn converts the results of a method of [local.Machine]. It reads the disk now, so that Info need not.
func wrapConn(taken *local.TableConn, err error) (backend.TableConn, error) {
	if err != nil {
		return nil, err
	}
	info := backend.ConnInfo{
		TicketID:  taken.Ticket.ID,
		IsSolo:    taken.InProcess(),
		Addresses: taken.ShareableAddresses(),
		Placement: PlacementOf(taken.Ticket),
	}
	return tableConn{TableConn: taken, info: info}, nil
}

// TakeSeat takes the seat of a ticket that another process has handed to this one.
func TakeSeat(ctx context.Context, machine *local.Machine, ticket local.Ticket) (backend.TableConn, error) {
	return wrapConn(machine.TakeSeat(ctx, ticket))
}

// PlacementOf returns the title and the position of the window that holds a ticket.
func PlacementOf(ticket local.Ticket) backend.Placement {
	placement := backend.Placement{WindowIndex: ticket.WindowIndex, WindowCount: ticket.WindowCount}
	if ticket.Address != "" {
		placement.Name = ticket.Name
	}
	return placement
}

// TicketOf returns the ticket with which another process can take a seat that came from this package. It returns
// nil if the seat is nil or has no ticket, as a spectator's has none.
func TicketOf(conn backend.TableConn) *local.Ticket {
	taken, ok := conn.(tableConn)
	if !ok || taken.Ticket.Token == "" {
		return nil
	}
	return &taken.Ticket
}
