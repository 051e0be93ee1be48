package netaddr_test

import (
	"strings"
	"testing"

	"spellcast/internal/net/netaddr"
)

const key = "M5NWB6RVHD4YJCFAEQX3T7LZK2"

func TestLinksAreReadAsPeoplePasteThem(t *testing.T) {
	const castle = "http://castle/"
	for text, want := range map[string]netaddr.Link{
		"http://castle":                          {URL: castle},
		"\tHTTP://Castle:80/index.html#\r\n":     {URL: castle},
		"https://[::1]:8443/My%20Games":          {URL: "https://[::1]:8443/My%20Games/"},
		"http://castle/#table=3&key=" + key:      {URL: castle, Table: 3, Key: key},
		"http://castle?ref=chat#watch&Table=3":   {URL: castle, Table: 3, Watch: true},
		"http://castle/#password=a+b%26c%20é=#d": {URL: castle, Password: "a+b&c é=#d"},
		"http://castle/#replay=12":               {URL: castle, Replay: 12},
		"http://castle/#fight=12":                {URL: castle, Fight: 12},
		"http://castle/#hat=tall&watch=0":        {URL: castle},
	} {
		got, err := netaddr.ParseLink(text)
		if err != nil || got != want {
			t.Errorf("%q: got %#v, %v", text, got, err)
		}
		if addr, err := netaddr.Parse(text); err != nil || addr.Link() != want || addr.String() != want.URL {
			t.Errorf("%q is the address %v, %v", text, addr, err)
		}
		if got := netaddr.WithoutSecrets(text); got != want.URL {
			t.Errorf("%q is shown as %q", text, got)
		}
	}
}

func TestAMistypedLinkIsExplainedAndNotQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"ws://castle/#key=" + key:             "must begin with http",
		"http:/castle/#key=" + key:            "must begin with http",
		"castle:2006/#key=" + key:             "must begin with http",
		"castle:2006/key=" + key:              "must begin with http",
		"http:///#key=" + key:                 "names no host",
		"http://château/#key=" + key:          "in ASCII",
		"http://castle:x/#key=" + key:         "mistyped",
		"http://castle:99999/#key=" + key:     "port must be",
		"http://ann:" + key + "@castle/":      "#password=",
		"http://castle/?key=" + key:           "after a #",
		"http://castle/%23table=1&key=" + key: "after a #",
		"http://castle/%23key%3D" + key:       "after a #",
		"http://castle/#key=" + key[:25]:      "cut short",
		"http://castle/#table=1&key":          "cut short",
		"http://castle/#key=" + key + ").":    "letters and digits",
		"http://castle/#table=" + key:         "a number from 1",
		"http://castle/#fight=0":              "fight must be a number",
		"http://castle/#replay=x":             "replay must be a number",
		"http://castle/#table=0":              "a number from 1",
		"http://castle/#password=%" + key:     "%25",

		"http://castle/#key=" + strings.Repeat(key, 80): "longer than 2000",
	} {
		_, err := netaddr.Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), key[:8]) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
		if shown := netaddr.WithoutSecrets(text); shown != "" {
			t.Errorf("%.60q is shown as %q", text, shown)
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add("https://castle:8443/a%20b/#table=3&key=" + key + "&password=a+b%26%20%25&watch")
	f.Add("http://[fe80::1%25eth0]/index.html")
	f.Fuzz(func(t *testing.T, text string) {
		link, err := netaddr.ParseLink(text)
		if err != nil || len(link.String()) > 2000 {
			return
		}
		if again, err := netaddr.ParseLink(link.String()); err != nil || again != link {
			t.Errorf("%q is read as %#v, and then as %#v, %v", text, link, again, err)
		}
	})
}
