package browser

import (
	"context"
	"syscall/js"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/jsutil"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

// home is the game's home directory. Its name tells the player where a file is, if a message gives the file's path.
const home = "/browser-storage"

var (
	document = js.Global().Get("document")
	// storage holds the functions of the page's storage.js.
	storage = js.Global().Get("spellcastStorage")
)

// pageBackend implements [backend.Backend] and [backend.Browser].
type pageBackend struct {
	backend.Backend
	*tab
	*addressBar
	machine *local.Machine
}

var _ backend.Browser = pageBackend{}

// New returns the backend of this page.
func New(seeds *local.Seeds) backend.Backend {
	machine := &local.Machine{Home: home, Seeds: seeds, MaySleep: true}
	b := pageBackend{
		Backend:    desktop.NewWithClipboard(machine, newPageClipboard()),
		tab:        newTab(storage.Call("loadTab").String(), func(text string) { storage.Call("saveTab", text) }),
		addressBar: newAddressBar(),
		machine:    machine,
	}
	check := func(js.Value) {
		if conn := b.currentConn(); conn != nil && !document.Get("hidden").Bool() {
			conn.CheckConnection()
		}
	}
	jsutil.Listen(document, "visibilitychange", check)
	jsutil.Listen(js.Global(), "online", check)
	restoreTitleOnFocus()
	return b
}

func (pageBackend) CanStore() bool {
	isPersistent, _ := jsutil.Await(storage.Call("isPersistent"))
	return isPersistent.Truthy()
}

func (b pageBackend) IsSeatedAt(text string) bool {
	link, err := netaddr.ParseLink(text)
	return err == nil && b.machine.IsSeatedAt(link)
}

func (b pageBackend) PlaceBeforeReload() backend.Place { return b.place(b.Unfinished()) }

// enter makes a new connection the tab's own. The route is zero for a seat with a ticket.
func (b pageBackend) enter(conn backend.TableConn, back route) backend.TableConn {
	followed := b.follow(conn, back)
	b.clearLink() // A reload must now lead to the table, and not to the question for a name.
	return followed
}

// seat passes on the results of a method that seats the player, and enters the table if there is no error.
func (b pageBackend) seat(conn backend.TableConn, err error) (backend.TableConn, error) {
	if err != nil {
		return nil, err
	}
	return b.enter(conn, route{}), nil
}

func (b pageBackend) Play(name string, terms duel.Terms) (backend.TableConn, error) {
	return b.seat(b.Backend.Play(name, terms))
}

func (b pageBackend) PlayOpening(name string, terms duel.Terms, opening *record.Record) (backend.TableConn, error) {
	return b.seat(b.Backend.PlayOpening(name, terms, opening))
}

func (b pageBackend) PlayOn(branch backend.Branch) (backend.TableConn, error) {
	return b.seat(b.Backend.PlayOn(branch))
}

func (b pageBackend) Unfinished() []backend.UnfinishedDuel {
	duels := b.Backend.Unfinished()
	for i, d := range duels {
		duels[i] = followedDuel{UnfinishedDuel: d, follow: b.seat}
	}
	return duels
}

// A followedDuel is an unfinished duel whose connection is passed through follow when it is resumed.
type followedDuel struct {
	backend.UnfinishedDuel
	follow func(backend.TableConn, error) (backend.TableConn, error)
}

func (d followedDuel) Resume(ctx context.Context) (backend.TableConn, error) {
	return d.follow(d.UnfinishedDuel.Resume(ctx))
}

func (b pageBackend) ListTables(ctx context.Context, addr, password string) (netclient.Lobby, error) {
	if err := b.stayOrNavigate(ctx, addr); err != nil {
		return netclient.Lobby{}, err
	}
	return b.Backend.ListTables(ctx, addr, password)
}

func (b pageBackend) Join(ctx context.Context, addr string, options netclient.Options) (backend.TableConn, error) {
	if err := b.stayOrNavigate(ctx, addr); err != nil {
		return nil, err
	}
	conn, err := b.Backend.Join(ctx, addr, options)
	if err != nil || conn.Info().TicketID != "" {
		return b.seat(conn, err)
	}
	watched := &watchedTable{Address: addr, Table: options.Table, Name: options.Name, Password: options.Password}
	return b.enter(conn, route{Watched: watched}), nil
}

// ExportDuel has the browser download a duel's script, and returns the name that it suggests for the file.
func (pageBackend) ExportDuel(d *replay.Duel) (string, error) {
	script, err := d.ExportScript()
	if err != nil {
		return "", err
	}
	// A download of type text/plain would have ".txt" added to its name on Android.
	blob := js.Global().Get("Blob").New([]any{string(script)}, map[string]any{"type": "application/octet-stream"})
	name := d.Name() + ".duel"
	download(js.Global().Get("URL").Call("createObjectURL", blob).String(), name)
	return name, nil
}
