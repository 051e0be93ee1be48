package netaddr

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	// WebSocketPath is the path of a server's WebSocket, relative to its page.
	WebSocketPath = "ws"
	// minKeyLength is the length of the invitation keys that a server makes. A later version may make longer keys.
	minKeyLength = 26
	// maxLinkLength is the length in bytes of the longest link that is read.
	maxLinkLength = 2000
)

var (
	keyPattern = regexp.MustCompile(`^[0-9A-Za-z]*$`)
	// misplacedSecret matches the part of a link before its fragment, if the # was lost or escaped on the way.
	misplacedSecret = regexp.MustCompile(`(?i)[/?&#](table|key|password)=`)
)

// A Link leads to a server's web page, and perhaps to one of its tables. It is written
// http(s)://HOST[:PORT][/PATH]/#table=3&key=KEY. Everything but the URL is in the fragment, which no client puts in
// an HTTP request.
type Link struct {
	// URL is the address of the server's page. It ends in a slash, and holds no secret.
	URL string
	// Table is the number of a table, or 0 to let the server choose.
	Table int
	// Key is the table's invitation key, which admits to that table in place of any password. It may be empty.
	Key string
	// Password is the server's or the table's password. It may be empty.
	Password string
	// Watch asks for a place as a spectator.
	Watch bool
	// Replay is the number of a club's finished duel that is to be replayed, or 0.
	Replay int
	// Fight is like Replay, but is the number of a fight on the club's bot ladder.
	Fight int
}

// IsReplay reports whether the link leads to the replay of a club's duel or fight.
func (l Link) IsReplay() bool { return l.Replay != 0 || l.Fight != 0 }

// IsLink reports whether a text is meant as a link rather than as a socket's address. The link may be mistyped.
func IsLink(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "local:") {
		return false
	}
	return strings.Contains(text, ":/") || strings.Contains(text, "#") || misplacedSecret.MatchString(text)
}

// WithoutSecrets returns an address in a form that may be shown. Of a link, that is the URL alone, or "" if the link
// cannot be read. Any other text is returned as it is.
func WithoutSecrets(text string) string {
	if !IsLink(text) {
		return text
	}
	link, _ := ParseLink(text)
	return link.URL
}

// ParseLink reads a link. It skips fields that it does not know. Its errors never quote the text, since any part of a
// mistyped link may be a secret.
func ParseLink(text string) (Link, error) {
	link, err := parseLink(strings.TrimSpace(text))
	if err != nil {
		return Link{}, fmt.Errorf("the link cannot be used: %w", err)
	}
	return link, nil
}

func parseLink(text string) (Link, error) {
	if len(text) > maxLinkLength {
		return Link{}, fmt.Errorf("it is longer than %d characters", maxLinkLength)
	}
	page, fragment, _ := strings.Cut(text, "#")
	pageURL, err := parsePageURL(page)
	if err != nil {
		return Link{}, err
	}
	link := Link{URL: pageURL}
	for field := range strings.SplitSeq(fragment, "&") {
		if err := link.setField(field); err != nil {
			return Link{}, err
		}
	}
	return link, nil
}

// parsePageURL checks the part of a link before its fragment, and returns it in the form of [Link.URL]. It drops a
// query, which some messaging programs add to the links that they pass on.
func parsePageURL(text string) (string, error) {
	scheme, _, hasScheme := strings.Cut(strings.ToLower(text), "://")
	if !hasScheme || scheme != "http" && scheme != "https" {
		return "", errors.New("it must begin with http:// or https://")
	}
	u, err := url.Parse(text)
	if err != nil || strings.ContainsFunc(text, unicode.IsSpace) {
		return "", errors.New("its host, port or path is mistyped")
	}
	switch {
	case u.Hostname() == "":
		return "", errors.New("it names no host")
	case strings.ContainsFunc(u.Host, func(r rune) bool { return r > unicode.MaxASCII }):
		return "", errors.New("its host must be written in ASCII, in the form that begins xn--")
	case u.User != nil:
		return "", errors.New("a password goes at its end, as #password=WORD")
	case misplacedSecret.MatchString(u.Path + "?" + u.RawQuery):
		return "", errors.New("its table, key and password must come after a #")
	}
	if _, err := strconv.ParseUint(u.Port(), 10, 16); err != nil && u.Port() != "" {
		return "", errBadPort
	}
	defaultPort := ":80"
	if scheme == "https" {
		defaultPort = ":443"
	}
	origin := url.URL{Scheme: scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)}
	path := strings.TrimSuffix(u.EscapedPath(), "/index.html")
	return origin.String() + strings.TrimRight(path, "/") + "/", nil
}

// setField reads one NAME=VALUE field of a fragment into the link.
func (l *Link) setField(field string) error {
	name, value, _ := strings.Cut(field, "=")
	var err error
	switch strings.ToLower(name) {
	case "table":
		l.Table, err = strconv.Atoi(value)
		if err != nil || l.Table < 1 {
			return errors.New("its table must be a number from 1")
		}
	case "replay":
		l.Replay, err = strconv.Atoi(value)
		if err != nil || l.Replay < 1 {
			return errors.New("its replay must be a number from 1")
		}
	case "fight":
		l.Fight, err = strconv.Atoi(value)
		if err != nil || l.Fight < 1 {
			return errors.New("its fight must be a number from 1")
		}
	case "key":
		if !keyPattern.MatchString(value) {
			return errors.New("its key must have only letters and digits")
		}
		if len(value) < minKeyLength {
			return errors.New("its key is cut short, so copy the whole link")
		}
		l.Key = value
	case "password":
		l.Password, err = url.PathUnescape(value)
		if err != nil {
			return errors.New("a % in its password must be written %25")
		}
	case "watch":
		l.Watch = value != "0" && value != "false"
	}
	return nil
}

// String returns the whole link, with its secrets, in the form that [ParseLink] reads.
func (l Link) String() string {
	var fields []string
	if l.Table != 0 {
		fields = append(fields, "table="+strconv.Itoa(l.Table))
	}
	if l.Key != "" {
		fields = append(fields, "key="+l.Key)
	}
	if l.Password != "" {
		fields = append(fields, "password="+strings.ReplaceAll(url.QueryEscape(l.Password), "+", "%20"))
	}
	if l.Watch {
		fields = append(fields, "watch")
	}
	if l.Replay != 0 {
		fields = append(fields, "replay="+strconv.Itoa(l.Replay))
	}
	if l.Fight != 0 {
		fields = append(fields, "fight="+strconv.Itoa(l.Fight))
	}
	if len(fields) == 0 {
		return l.URL
	}
	return l.URL + "#" + strings.Join(fields, "&")
}

// ForChoice returns the link as it applies to a player who has chosen a table by its number, which is 0 if he has not,
// or who makes a new table. His choice wins over the link's table, whose key is then of no use.
func (l Link) ForChoice(table int, makesTable bool) Link {
	if makesTable || table != 0 && table != l.Table {
		l.Table = table
		l.Key = ""
	}
	return l
}

// IsLoopback reports whether the link works only on this machine.
func (l Link) IsLoopback() bool {
	u, err := url.Parse(l.URL)
	if err != nil {
		return false
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil {
		return ip.IsLoopback()
	}
	return u.Hostname() == "localhost" || strings.HasSuffix(u.Hostname(), ".localhost")
}

// webSocketURL returns the ws or wss address of the link's server.
func (l Link) webSocketURL() string { return "ws" + strings.TrimPrefix(l.URL, "http") + WebSocketPath }
