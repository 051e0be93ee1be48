package browser

import (
	"context"
	"syscall/js"

	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/jsutil"
	"spellcast/ui/internal/backend"
)

func (b pageBackend) JoinClubDuel(ctx context.Context, table backend.ClubTable) (backend.TableConn, error) {
	conn, err := b.Backend.JoinClubDuel(ctx, table)
	if err != nil {
		return nil, err
	}
	return b.enter(conn, route{Club: &table}), nil
}

func (b pageBackend) FetchClubDuel(ctx context.Context, link netaddr.Link) ([]byte, error) {
	if err := b.stayOrNavigate(ctx, link.String()); err != nil {
		return nil, err
	}
	b.clearLink() // From now on, the bookmark decides whether a reload leads to the replay.
	return b.Backend.FetchClubDuel(ctx, link)
}

// DownloadClubDuels implements [backend.Browser].
func (pageBackend) DownloadClubDuels(clubURL, member string) {
	download(netaddr.MemberURL(clubURL, member)+"/duels.zip", "duels.zip")
}

// download has the browser save what is at a URL, under a name.
func download(url, name string) {
	anchor := document.Call("createElement", "a")
	anchor.Set("href", url)
	anchor.Set("download", name)
	anchor.Call("click")
}

// Notify puts the sentence in the title of a tab that lacks the focus.
func (pageBackend) Notify(sentence string) {
	if !document.Call("hasFocus").Bool() {
		document.Set("title", "● "+sentence)
	}
}

// restoreTitleOnFocus makes the tab's present title come back whenever the player does.
func restoreTitleOnFocus() {
	title := document.Get("title")
	jsutil.Listen(js.Global(), "focus", func(js.Value) { document.Set("title", title) })
}
