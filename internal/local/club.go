package local

// This file holds what the machine does for a club's duels. The club keeps their seats and their records, so they need
// no ticket and no draft.

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/netclient"
)

// JoinClubDuel connects to the duel that the options name, at the club with that URL. Unless the player only watches,
// the duel's record is saved when it ends.
func (m *Machine) JoinClubDuel(ctx context.Context, url string, options netclient.Options) (*TableConn, error) {
	options.KnownRules = rulesets.Words
	options.Stay = true
	options.Patience = windowRedialTime
	client, err := netclient.Dial(ctx, url, options)
	if err != nil {
		return nil, err
	}
	seat := &TableConn{Client: client, machine: m, isAtClub: true}
	seat.startRecorder()
	return seat, nil
}

// SaveClubDuel adds the record of a club's finished duel to the past duels, as the copy of the wizard who owns it.
// It reports false if they have that duel already.
func (m *Machine) SaveClubDuel(data []byte, owner duel.ID) (isNew bool, err error) {
	full, err := record.ParseNamed("the club's record", data)
	if err != nil {
		return false, err
	}
	if !full.Over() || int(owner) > len(full.Header.Seats) {
		return false, errors.New("the club's record is not that of your finished duel")
	}
	dir := record.Dir(m.Home)
	if m.Home == "" || hasFullRecord(dir, full.Header) {
		return false, nil
	}
	w := full.OpenWriter("")
	w.SetOwner(owner)
	// The name has no random part, so two windows that save the duel at the same moment write one file.
	checksum := crc32.ChecksumIEEE(strconv.AppendUint(nil, full.Header.Seed, 10))
	name := fmt.Sprintf("%s-%08x.jsonl", full.Header.FileNamePrefix(), checksum)
	file := recordFile(filepath.Join(dir, name))
	err = file.Write(w.Bytes())
	return err == nil, err
}
