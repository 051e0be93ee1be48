package pages

import (
	"errors"
	"net/http"
	"strconv"

	"spellcast/internal/club/store"
)

// findByPathID returns what read finds for the {id} in a request's path. If the id is no number, or nothing is stored
// under it, the error is missing.
func findByPathID[ID ~int | ~int64, T any](r *http.Request, read func(ID) (T, error), missing refusal) (T, error) {
	var none T
	id, err := strconv.ParseUint(r.PathValue("id"), 10, 31)
	if err != nil {
		return none, missing
	}
	found, err := read(ID(id))
	if errors.Is(err, store.ErrNotFound) {
		return none, missing
	}
	return found, err
}
