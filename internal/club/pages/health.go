package pages

import (
	"encoding/json"
	"errors"
	"net/http"

	"spellcast/internal/club/store"
)

// A health is the answer to a health check.
type health struct {
	// Status is "ok" or "failing".
	Status  string `json:"status"`
	Problem string `json:"problem,omitzero"`
}

func (s *Site) serveHealth(w http.ResponseWriter, _ *http.Request) error {
	answer := health{Status: "failing"}
	status := http.StatusServiceUnavailable
	_, _, err := s.options.Store.Downtime() // This reads a table of one row.
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		answer.Problem = "the database cannot be read"
	case s.options.Store.IsFailing():
		answer.Problem = "the database cannot be written"
	default:
		answer.Status = "ok"
		status = http.StatusOK
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // It fails only if the visitor has gone.
	return nil
}
