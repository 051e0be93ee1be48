package pages

// This file reads the modules that members upload.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club/store"
)

const (
	// maxTransfers is how many modules may be uploaded or downloaded at once. Each is held in memory.
	maxTransfers = 8
	// transferTimeout is how long a transfer may take, in place of the web server's own much shorter limits.
	transferTimeout = 2 * time.Minute
	// answerTimeout is how much longer the club has to store an uploaded module, to wait for its trial and to answer.
	answerTimeout = time.Minute
	// maxUploadSize leaves room for a form around the module.
	maxUploadSize = sandbox.MaxModuleSize + maxFormSize
	// moduleField is the name of the form's field that holds the module.
	moduleField = "module"
)

var (
	errNotAuthor = refusal{
		status: http.StatusForbidden, Heading: "Not allowed", Text: "That is only for the bot's author.",
	}
	errTooLarge = refusal{
		status: http.StatusRequestEntityTooLarge,
		Text:   fmt.Sprintf("The file is over %d MiB, which is the limit for a module.", limits.ModuleMiB),
	}
	errTooSlow = refusal{
		status: http.StatusRequestTimeout,
		Text:   fmt.Sprintf("The file did not arrive within %.0f minutes.", transferTimeout.Minutes()),
	}
	errBadUpload     = refusal{status: http.StatusBadRequest, Text: "The request has no file, or only a part of one."}
	errTransfersBusy = busy("The club is still moving another module of yours, or many of other members'. "+
		"Try again in a moment.", 10*time.Second)
)

// receiveModule reads a module from the part of a request that open returns, and enters it as a member's next version.
// It reads nothing if the headers, or the member's quota, already rule the module out.
func (s *Site) receiveModule(
	w http.ResponseWriter, r *http.Request, member store.MemberID, open func(*http.Request) (io.Reader, error),
) (store.Bot, error) {
	if r.ContentLength > maxUploadSize {
		return store.Bot{}, errTooLarge
	}
	if err := s.options.Ladder.CheckEntry(member); err != nil {
		return store.Bot{}, err
	}
	if !s.transfers.acquire(member) {
		return store.Bot{}, errTransfersBusy
	}
	defer s.transfers.release(member)

	// If the connection cannot take deadlines, the server's own still apply.
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(time.Now().Add(transferTimeout))
	_ = controller.SetWriteDeadline(time.Now().Add(transferTimeout + answerTimeout))
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadSize)
	var module bytes.Buffer
	module.Grow(int(max(0, r.ContentLength)) + bytes.MinRead)
	file, err := open(r)
	if err == nil {
		_, err = module.ReadFrom(file)
	}
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge || module.Len() > sandbox.MaxModuleSize:
		return store.Bot{}, errTooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return store.Bot{}, errTooSlow
	case err != nil:
		return store.Bot{}, errBadUpload
	default:
		return s.options.Ladder.SubmitModule(member, module.Bytes())
	}
}

// openFormFile returns the module in a multipart form. Unlike [http.Request.FormFile], it makes no copy of the file.
func openFormFile(r *http.Request) (io.Reader, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	for {
		part, err := form.NextPart()
		if err != nil || part.FormName() == moduleField {
			return part, err
		}
	}
}

// openBody returns a request's whole body.
func openBody(r *http.Request) (io.Reader, error) { return r.Body, nil }
