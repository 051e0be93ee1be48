package netaddr

// This file holds the addresses of a club, and of its public pages.

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// LeaderboardURL returns the address of the leaderboard of the club at a URL.
func LeaderboardURL(clubURL string) string { return clubURL + "leaderboard" }

// LadderURL returns the address of the bot ladder of the club at a URL.
func LadderURL(clubURL string) string { return clubURL + "ladder" }

// MemberURL returns the address of a member's page, at the club at a URL.
func MemberURL(clubURL, name string) string { return clubURL + "members/" + url.PathEscape(name) }

// ClubURL returns the URL of the club whose address a player has typed. An address with no scheme means https, unless
// it is that of this machine. The address of the club's leaderboard leads to the club too.
func ClubURL(address string) (string, error) {
	address = strings.TrimSpace(address)
	if ip, err := netip.ParseAddr(address); err == nil && ip.Is6() {
		address = "[" + address + "]"
	}
	hasScheme := strings.Contains(address, ":/")
	if !hasScheme {
		address = "http://" + address
	}
	link, err := ParseLink(address)
	if err == nil && !hasScheme && !link.IsLoopback() {
		link, err = ParseLink("https" + strings.TrimPrefix(address, "http"))
	}
	if err != nil {
		return "", errors.New("that is no club's address, since " + errors.Unwrap(err).Error())
	}
	if club, ok := strings.CutSuffix(link.URL, LeaderboardURL("/")+"/"); ok && strings.Contains(club, "://") {
		return club + "/", nil
	}
	return link.URL, nil
}
