package botupload

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"spellcast/internal/net/netaddr"
)

const (
	// checkTimeout is how long a club has to show that it is one.
	checkTimeout = 15 * time.Second
	// requestTimeout outlasts the club's own limits for an upload and its answer.
	requestTimeout = 4 * time.Minute
	// continueTimeout is how long a module is held back, while the club decides whether it will read it.
	continueTimeout = 10 * time.Second
	// pollInterval is the pause before each question about a trial. The club holds each answer back for much longer.
	pollInterval  = time.Second
	maxAnswerSize = 1 << 20
)

// ErrSignedOut means that the club does not know the session, or no longer does.
var ErrSignedOut = errors.New("you have been signed out")

// Credentials holds either a session's token, or a member's name and password.
type Credentials struct {
	Session        string
	Name, Password string
}

// A Client talks to one club. It follows no redirect, since its secrets are meant for that club alone. The texts in
// its verdicts and errors come from the club, and have not been made safe to show.
type Client struct {
	clubURL string
	http    *http.Client
}

// Connect returns a client for the club at a URL, which is in the form of [netaddr.Link.URL]. It fails unless the link
// is encrypted or stays within this machine, and leads to a club that has a ladder.
func Connect(ctx context.Context, clubURL string) (*Client, error) {
	if !strings.HasPrefix(clubURL, "https:") && !(netaddr.Link{URL: clubURL}).IsLoopback() {
		return nil, errors.New("a sign-in is never sent over an unencrypted link, so use the club's https:// address")
	}
	c := &Client{clubURL: clubURL, http: &http.Client{
		Transport:     &http.Transport{ExpectContinueTimeout: continueTimeout, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       requestTimeout,
	}}
	ctx, cancel := context.WithTimeoutCause(ctx, checkTimeout, errors.New("it did not answer in time"))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, clubURL+"ladder", nil)
	if err != nil {
		return nil, err
	}
	response, _, err := c.send(request)
	switch {
	case err != nil:
		return nil, err
	case response.Header.Get("Spellcast-Club") == "":
		return nil, fmt.Errorf("no club answers at %s (HTTP %d)", clubURL, response.StatusCode)
	case response.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("there is no bot ladder at %s; the address is wrong, or the ladder is closed", clubURL)
	default:
		return c, nil
	}
}

// Upload enters a module as the next version of a member's bot. The verdict may be that it is still [OnTrial].
func (c *Client) Upload(ctx context.Context, credentials Credentials, module []byte) (Verdict, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.clubURL+Path, bytes.NewReader(module))
	if err != nil {
		return Verdict{}, err
	}
	request.Header.Set("Content-Type", "application/wasm")
	request.Header.Set("Expect", "100-continue")
	return c.askForVerdict(request, credentials)
}

// AwaitTrial returns the verdict on the bot that has an ID, once it is no longer [OnTrial].
func (c *Client) AwaitTrial(ctx context.Context, credentials Credentials, id int64) (Verdict, error) {
	for {
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return Verdict{}, ctx.Err()
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprint(c.clubURL, Path, "/", id), nil)
		if err != nil {
			return Verdict{}, err
		}
		verdict, err := c.askForVerdict(request, credentials)
		if err != nil || verdict.State != OnTrial {
			return verdict, err
		}
	}
}

func (c *Client) askForVerdict(request *http.Request, credentials Credentials) (Verdict, error) {
	if credentials.Session != "" {
		request.Header.Set("Authorization", "Bearer "+credentials.Session)
	} else {
		request.SetBasicAuth(credentials.Name, credentials.Password)
	}
	response, body, err := c.send(request)
	if err != nil {
		return Verdict{}, err
	}
	var answer struct {
		Verdict
		Refusal
	}
	err = json.Unmarshal(body, &answer)
	switch {
	case err == nil && response.StatusCode == http.StatusUnauthorized:
		return Verdict{}, ErrSignedOut
	case answer.Reason != "":
		return Verdict{}, fmt.Errorf("the club has refused: %s", answer.Reason)
	case response.StatusCode == http.StatusRequestEntityTooLarge:
		return Verdict{}, errors.New("a proxy in front of the club does not take so large a file (HTTP 413)")
	case err != nil || answer.State == "":
		return Verdict{}, fmt.Errorf("the answer from %s is not a club's (HTTP %d)", c.clubURL, response.StatusCode)
	default:
		return answer.Verdict, nil
	}
}

// send returns the response to a request, and its body. A redirect is an error.
func (c *Client) send(request *http.Request) (*http.Response, []byte, error) {
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, fmt.Errorf("%s cannot be reached: %w", c.clubURL, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	if location := response.Header.Get("Location"); location != "" {
		return nil, nil, fmt.Errorf("%s redirects to %.100q, and an upload follows no redirect", c.clubURL, location)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerSize))
	return response, body, err
}
