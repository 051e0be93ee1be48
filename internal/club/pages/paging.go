package pages

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
)

const (
	// pageSize is the most rows on one page of a list.
	pageSize = 50
	// maxPage is the last page of any list. The time to read a page grows with the rows that come before it.
	maxPage = 200
)

var errBadPage = refusal{
	status:  http.StatusBadRequest,
	Heading: "No such page",
	Text:    fmt.Sprintf("A page's number is a whole number from 1 to %d.", maxPage),
}

// A pager is the place of one page in a list.
type pager struct {
	Number int
	// Previous and Next are the addresses of the neighbouring pages, or are empty.
	Previous, Next string
	// IsCutShort is true on page maxPage of a list that goes on beyond it.
	IsCutShort bool
}

// Skipped returns the number of rows on the earlier pages.
func (p pager) Skipped() int { return (p.Number - 1) * pageSize }

// readPage reads the rows of the page that a request names. The links to other pages keep the parameters in query.
func readPage[Row any](
	r *http.Request, query url.Values, read func(skip, limit int) ([]Row, error),
) ([]Row, pager, error) {
	p := pager{Number: 1}
	if asked := r.URL.Query(); asked.Has("page") {
		number, err := strconv.Atoi(asked.Get("page"))
		if err != nil || number < 1 || number > maxPage {
			return nil, pager{}, errBadPage
		}
		p.Number = number
	}
	rows, err := read(p.Skipped(), pageSize+1)
	if err != nil {
		return nil, pager{}, err
	}
	if len(rows) == 0 && p.Number > 1 {
		return nil, pager{}, errPastEnd
	}
	linkTo := func(number int) string {
		query.Set("page", strconv.Itoa(number))
		return "?" + query.Encode()
	}
	if p.Number > 1 {
		p.Previous = linkTo(p.Number - 1)
	}
	hasMore := len(rows) > pageSize
	p.IsCutShort = hasMore && p.Number == maxPage
	if hasMore && !p.IsCutShort {
		p.Next = linkTo(p.Number + 1)
	}
	return rows[:min(len(rows), pageSize)], p, nil
}
