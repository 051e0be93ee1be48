package online

import (
	"errors"
	"net/netip"
	"strings"

	"spellcast/internal/net/netaddr"
)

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
	link, err := netaddr.ParseLink(address)
	if err == nil && !hasScheme && !link.IsLoopback() {
		link, err = netaddr.ParseLink("https" + strings.TrimPrefix(address, "http"))
	}
	if err != nil {
		return "", errors.New("that is no club's address, since " + errors.Unwrap(err).Error())
	}
	if club, ok := strings.CutSuffix(link.URL, "/"+leaderboardPath+"/"); ok && strings.Contains(club, "://") {
		return club + "/", nil
	}
	return link.URL, nil
}
