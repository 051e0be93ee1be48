package duels

// This file turns a stored duel back into a match, by playing its inputs again.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
	"spellcast/internal/net/wire"
)

// VoidedReason is what a client is told of a duel that has been voided.
const VoidedReason = "an admin has voided the duel"

var errUnreadable = wire.Refused{Code: wire.NoTable, Reason: "the club cannot read that duel; its log says why"}

// Load implements [server.ClubDuels].
func (s *Service) Load(id int) (server.ClubDuel, error) {
	d, err := s.store.Duel(id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return server.ClubDuel{}, wire.Refused{Code: wire.NoTable, Reason: fmt.Sprint("this club has no duel ", id)}
	case d.State == clubwire.Voided:
		return server.ClubDuel{}, wire.Refused{Code: wire.Closed, Reason: VoidedReason}
	case d.State == clubwire.Abandoned:
		return server.ClubDuel{}, wire.Refused{Code: wire.Closed, Reason: server.AbandonedReason}
	}
	var loaded server.ClubDuel
	if err == nil {
		loaded, err = s.load(d)
	}
	if err != nil {
		s.log.Error("cannot load a duel", "duel", id, "error", err)
		return server.ClubDuel{}, errUnreadable
	}
	return loaded, nil
}

func (s *Service) load(d store.Duel) (server.ClubDuel, error) {
	m, inputs, err := replay(s.store.Queries, d)
	if err != nil {
		return server.ClubDuel{}, err
	}
	lines, err := s.store.Chat(d.ID)
	if err != nil {
		return server.ClubDuel{}, err
	}
	loaded := server.ClubDuel{
		Match:    m,
		Inputs:   inputs,
		Players:  [2]int64{int64(d.Players[0].ID), int64(d.Players[1].ID)},
		Terms:    d.Terms,
		MoveTime: moveTime(d.Terms),
		Deadline: d.Deadline,
	}
	for _, line := range lines {
		loaded.Chat = append(loaded.Chat, duel.Chat{
			Wizard: d.WizardOf(line.Member), Name: line.Name, Text: line.Text, Time: line.Time.UnixMilli(),
		})
	}
	return loaded, nil
}

// Record returns the record of a duel that has been played to its end, under its players' present names. Any other
// duel is refused with a failure, since it has secrets or has been struck out.
func (s *Service) Record(ctx context.Context, d store.Duel) ([]byte, error) {
	if d.State != clubwire.Played {
		return nil, clubwire.Failf(clubwire.NotFound, "duel %d has no result, and so no record", d.ID)
	}
	if err := s.replays.Acquire(ctx); err != nil {
		return nil, err
	}
	defer s.replays.Release()
	m, _, err := replay(s.store.Queries, d)
	if err != nil {
		return nil, err
	}
	return m.Record().Bytes(), nil
}

// replay plays a duel's stored inputs, and returns the match and the number of inputs.
func replay(q store.Queries, d store.Duel) (m *match.Match, inputs int, err error) {
	if d.RulesVersion > rules.Version {
		return nil, 0, fmt.Errorf("duel %d is of rules version %d, from a newer Spellcast", d.ID, d.RulesVersion)
	}
	moves, err := q.Moves(d.ID)
	if err != nil {
		return nil, 0, err
	}
	if m, err = match.New("", headerOf(d)); err != nil {
		return nil, 0, err
	}
	for line := range strings.Lines(moves) {
		var input record.Input
		err := json.Unmarshal([]byte(line), &input)
		if err == nil {
			err = m.Play(input)
		}
		inputs++
		if err != nil {
			return nil, 0, fmt.Errorf("input %d of duel %d: %w", inputs, d.ID, err)
		}
	}
	return m, inputs, nil
}

func headerOf(d store.Duel) record.Header {
	header := record.Header{
		Ruleset:     d.Terms.Rules,
		Began:       d.BeganAt.Truncate(time.Second).UTC(),
		Seed:        uint64(d.Seed),
		Limit:       d.TurnLimit,
		TurnSeconds: float64(d.Terms.TurnSeconds),
	}
	for _, player := range d.Players {
		header.Seats = append(header.Seats, record.Seat{Name: player.Name, Figure: player.Figure})
	}
	return header
}
