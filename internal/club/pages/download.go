package pages

// This file serves one duel's record, and a member's export of all his records.

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/net/clubwire"
)

const (
	// maxExports is how many exports may be in progress at once, and exportTimeout is how long each may take.
	maxExports    = 8
	exportTimeout = 10 * time.Minute
	// entryTimeout is how long a visitor has to take one file of an export.
	entryTimeout = 30 * time.Second
	// unlimited is the limit with which SQLite returns every row.
	unlimited = -1
)

var errExportBusy = busy("The club is busy with another export. Try again in a moment.", 10*time.Second)

// An exportedAccount is the file member.json of an export. It holds only what is public.
type exportedAccount struct {
	Format  int              `json:"format"`
	Club    string           `json:"club"`
	Name    string           `json:"name"`
	Figure  string           `json:"figure,omitzero"`
	Joined  time.Time        `json:"joined"`
	Ratings []exportedRating `json:"ratings"`
	// UnreadableDuels lists the played duels that the export lacks, because the club cannot read them.
	UnreadableDuels []int `json:"unreadableDuels,omitempty"`
}

type exportedRating struct {
	Rules       string `json:"rules"`
	Rating      int    `json:"rating"`
	Deviation   int    `json:"deviation"`
	Provisional bool   `json:"provisional"`
	Wins        int    `json:"wins"`
	Draws       int    `json:"draws"`
	Losses      int    `json:"losses"`
	// History has the earliest change first.
	History []exportedChange `json:"history"`
}

type exportedChange struct {
	Duel   int       `json:"duel"`
	Time   time.Time `json:"time"`
	Before int       `json:"before"`
	After  int       `json:"after"`
}

// recordName returns the name of a duel's file, which has only the letters and digits of its players' names.
func recordName(d store.Duel) string {
	header := record.Header{
		Began: d.BeganAt.UTC(),
		Seats: []record.Seat{{Name: d.Players[0].Name}, {Name: d.Players[1].Name}},
	}
	return fmt.Sprintf("%s-%d.jsonl", header.FileNamePrefix(), d.ID)
}

func setDownloadHeaders(w http.ResponseWriter, contentType, fileName string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName}))
}

func serveDownload(w http.ResponseWriter, contentType, fileName string, data []byte) {
	setDownloadHeaders(w, contentType, fileName)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data) // It fails only if the visitor has gone.
}

func (s *Site) serveRecord(w http.ResponseWriter, r *http.Request) error {
	d, err := s.findDuel(r)
	if err != nil {
		return err
	}
	if d.State != clubwire.Played {
		return errNoRecord
	}
	data, err := s.readRecord(r, d)
	if err != nil {
		return err
	}
	serveDownload(w, "application/jsonl", recordName(d), data)
	return nil
}

func (s *Site) serveExport(w http.ResponseWriter, r *http.Request) error {
	member, err := s.findMember(r)
	if err != nil {
		return err
	}
	machine := s.machineOf(r)
	if !s.exports.acquire(machine) {
		return errExportBusy
	}
	defer s.exports.release(machine)
	account, err := s.readAccount(member)
	if err != nil {
		return err
	}
	ids, err := s.options.Store.PlayedDuelIDsOf(member.ID)
	if err != nil {
		return err
	}
	setDownloadHeaders(w, "application/zip", member.Name+" duels.zip")
	if r.Method == http.MethodHead {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), exportTimeout)
	defer cancel()
	if err := s.writeExport(ctx, w, account, ids); err != nil {
		s.options.Log.Info("an export was cut short", "member", member.ID, "error", err)
		panic(http.ErrAbortHandler) // This breaks the connection, so that a part is not taken for the whole.
	}
	return nil
}

func (s *Site) readAccount(member store.Member) (exportedAccount, error) {
	ratings, err := s.options.Store.RatingsOf(member.ID)
	if err != nil {
		return exportedAccount{}, err
	}
	account := exportedAccount{
		Format:  1,
		Club:    s.options.ClubName,
		Name:    member.Name,
		Figure:  member.Figure,
		Joined:  member.JoinedAt.UTC(),
		Ratings: []exportedRating{},
	}
	for _, rating := range ratings {
		history, err := s.options.Store.RatingHistory(member.ID, rating.Rules, unlimited)
		if err != nil {
			return exportedAccount{}, err
		}
		exported := exportedRating{
			Rules:       rulesWord(rating.Rules),
			Rating:      round(rating.Value),
			Deviation:   round(rating.Deviation),
			Provisional: rating.IsProvisional(),
			Wins:        rating.Wins,
			Draws:       rating.Draws,
			Losses:      rating.Losses,
		}
		for _, point := range slices.Backward(history) {
			exported.History = append(exported.History, exportedChange{
				Duel: point.Duel, Time: point.Time.UTC(), Before: round(point.OldRating), After: round(point.NewRating),
			})
		}
		account.Ratings = append(account.Ratings, exported)
	}
	return account, nil
}

// writeExport streams a zip file that holds the records of some duels, and then the account.
func (s *Site) writeExport(ctx context.Context, w http.ResponseWriter, account exportedAccount, ids []int) error {
	archive := zip.NewWriter(w)
	add := func(name string, modified time.Time, data []byte) error {
		// If the connection cannot take a deadline, the server's own still applies.
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(entryTimeout))
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified.UTC()})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}
	for _, id := range ids {
		d, err := s.options.Store.Duel(id)
		if err != nil {
			return err
		}
		data, err := s.options.Duels.Record(ctx, d)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			s.options.Log.Error("cannot export a duel", "duel", id, "error", err)
			account.UnreadableDuels = append(account.UnreadableDuels, id)
		} else if err := add("duels/"+recordName(d), d.EndedAt, data); err != nil {
			return err
		}
	}
	data, err := json.MarshalIndent(account, "", "  ")
	if err != nil {
		return err
	}
	if err := add("member.json", time.Now(), append(data, '\n')); err != nil {
		return err
	}
	return archive.Close()
}
