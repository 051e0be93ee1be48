//go:build !js

package desktop

import (
	"context"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend"
)

// seat implements [backend.Seat].
type seat struct {
	*local.Seat
	info backend.SeatInfo
}

func (s seat) Info() backend.SeatInfo { return s.info }

// wrapSeat converts the results of a method of [local.Machine]. It reads the disk now, so that Info need not.
func wrapSeat(taken *local.Seat, err error) (backend.Seat, error) {
	if err != nil {
		return nil, err
	}
	info := backend.SeatInfo{
		Solo:      taken.InProcess(),
		Addresses: taken.ShareableAddresses(),
		Placement: PlacementOf(taken.Ticket),
	}
	return seat{Seat: taken, info: info}, nil
}

// TakeSeat takes the seat of a ticket that another process has handed to this one.
func TakeSeat(ctx context.Context, machine *local.Machine, ticket local.Ticket) (backend.Seat, error) {
	return wrapSeat(machine.TakeSeat(ctx, ticket))
}

// PlacementOf returns the title and the position of the window that holds a ticket.
func PlacementOf(ticket local.Ticket) backend.Placement {
	placement := backend.Placement{Tile: ticket.Tile, Tiles: ticket.Tiles}
	if ticket.Address != "" {
		placement.Name = ticket.Name
	}
	return placement
}

// TicketOf returns the ticket with which another process can take a seat that came from this package. It returns
// nil if the seat is nil or has no ticket, as a spectator's has none.
func TicketOf(s backend.Seat) *local.Ticket {
	taken, ok := s.(seat)
	if !ok || taken.Ticket.Token == "" {
		return nil
	}
	return &taken.Ticket
}
