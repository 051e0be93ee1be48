package pages

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"spellcast/internal/net/clubwire"
)

// A refusal is an error that is shown to the visitor as a page.
type refusal struct {
	status        int
	Heading, Text string
	// retryAfter is how long the visitor should wait before he asks again, or 0.
	retryAfter time.Duration
}

func (r refusal) Error() string { return r.Text }

var (
	errNoPage   = notFound("No such page", "This club has no page at this address.")
	errNoLadder = notFound("No bot ladder", "This club's organiser has closed its bot ladder.")
	errNoMember = notFound("No such member", "No member of this club has that name.")
	errNoDuel   = notFound("No such duel", "This club has no duel with that number.")
	errNoRecord = notFound("No record", "A duel has a record only if it has been played to its end, and not voided.")
	errBanned   = notFound("No longer here", "This member is no longer at the club.")
	errPastEnd  = notFound("No such page", "The list does not have that many pages.")

	errMethod = refusal{
		status: http.StatusMethodNotAllowed, Heading: "Not allowed", Text: "This address does not take that method.",
	}
	errBody = refusal{
		status: http.StatusRequestEntityTooLarge, Heading: "Not allowed", Text: "A request for a page has no body.",
	}
	errCrossOrigin = refusal{
		status: http.StatusForbidden, Heading: "Not allowed", Text: "The club takes forms only from its own pages.",
	}
	errUnknownHost = refusal{
		status:  http.StatusMisdirectedRequest,
		Heading: "Not allowed",
		Text: "This club does not know itself by this name. " +
			"Use its IP address, or ask its organiser to give this address as web-url.",
	}
	errInternal = refusal{
		status:  http.StatusInternalServerError,
		Heading: "Something went wrong",
		Text:    "The club cannot show this page. Its log tells the organiser why.",
	}
)

// failureStatuses holds the status for each code of a failure. That of any other code is 400.
var failureStatuses = map[clubwire.Code]int{
	clubwire.NotFound:    http.StatusNotFound,
	clubwire.Forbidden:   http.StatusForbidden,
	clubwire.Banned:      http.StatusForbidden,
	clubwire.BadPassword: http.StatusForbidden,
	clubwire.TooFast:     http.StatusTooManyRequests,
}

// asRefusal returns the refusal for an error, and reports whether the error is one that is meant for the visitor.
func asRefusal(err error) (refusal, bool) {
	if failure, ok := errors.AsType[clubwire.Failure](err); ok {
		status := cmp.Or(failureStatuses[failure.Code], http.StatusBadRequest)
		return refusal{status: status, Heading: "Not allowed", Text: sentence(failure.Reason)}, true
	}
	return errors.AsType[refusal](err)
}

func notFound(heading, text string) refusal {
	return refusal{status: http.StatusNotFound, Heading: heading, Text: text}
}

func tooManyRequests(wait time.Duration) refusal {
	return refusal{
		status:     http.StatusTooManyRequests,
		Heading:    "Too many requests",
		Text:       "Your machine has asked for this too often. Wait a little, and try again.",
		retryAfter: wait,
	}
}

func busy(text string, wait time.Duration) refusal {
	return refusal{status: http.StatusServiceUnavailable, Heading: "The club is busy", Text: text, retryAfter: wait}
}

func (s *Site) serveError(w http.ResponseWriter, r *http.Request, refused refusal) {
	if refused.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refused.retryAfter.Seconds()))))
	}
	if isForAPI(r) {
		serveAPIError(w, refused)
		return
	}
	if refused == errNotSignedIn {
		redirect(w, r, "ladder/sign-in")
		return
	}
	frame := s.newFrame(r, refused.Heading, refused.Text)
	if err := render(w, refused.status, "refusal", frame, refused); err != nil {
		s.options.Log.Error("cannot serve an error page", "error", err)
		http.Error(w, refused.Text, refused.status)
	}
}
