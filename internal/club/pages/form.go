package pages

import (
	"net/http"
)

// maxFormSize is the most bytes in a form that has no file.
const maxFormSize = 16 << 10

var errBadForm = refusal{
	status: http.StatusBadRequest, Heading: "Not allowed", Text: "The form is too long, or cannot be read.",
}

// parseForm fills in the PostForm of a request that has no file.
func parseForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormSize)
	if r.ContentLength > maxFormSize || r.ParseForm() != nil {
		return errBadForm
	}
	return nil
}

// noProblem stands in place of a refusal on a page whose form has not been refused.
var noProblem = refusal{status: http.StatusOK}
