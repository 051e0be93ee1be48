package pages

// This file serves the page on which a member manages his own bot.

import (
	"fmt"
	"net/http"
	"time"

	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/net/botupload"
)

// ladderLimits holds the figures that the pages state.
type ladderLimits struct {
	ModuleMiB, VersionsPerDay, RatedFights, LateInTrial, MoveMilliseconds int
}

var limits = ladderLimits{
	ModuleMiB:        sandbox.MaxModuleSize >> 20,
	VersionsPerDay:   ladder.MaxVersionsPerDay,
	RatedFights:      ladder.RatedFights,
	LateInTrial:      ladder.MaxLateInTrial,
	MoveMilliseconds: int(fight.MoveTime.Milliseconds()),
}

// An ownBotPage shows a member his own bot.
type ownBotPage struct {
	Member person
	// Active is the version that is on the ladder, or nil.
	Active *botSummary
	// CanWithdraw is true if a version is on the ladder or on trial.
	CanWithdraw bool
	// Versions holds the latest versions. The URL of each is that of its trial, if the club still has that.
	Versions []botSummary
	// Problem says why a form was refused. Obstacle says why the member cannot enter any bot just now.
	Problem, Obstacle string
	// Remote is nil if the club has no broker.
	Remote *fight.RemoteNames
	// ClubURL is the club's address, for the upload command.
	ClubURL string
	Limits  ladderLimits
}

func (s *Site) serveOwnBot(w http.ResponseWriter, r *http.Request) error {
	session, err := s.sessionOf(w, r)
	if err != nil {
		return err
	}
	return s.renderOwnBot(w, r, session.Member, noProblem)
}

func (s *Site) renderOwnBot(w http.ResponseWriter, r *http.Request, member store.Member, problem refusal) error {
	root := rootOf(r)
	page := ownBotPage{
		Member:  newPerson(root, member.Name, member.Figure),
		Problem: problem.Text,
		ClubURL: s.options.URL,
		Limits:  limits,
	}
	versions, err := s.options.Store.BotsOf(member.ID, listedVersions)
	if err != nil {
		return err
	}
	for _, b := range versions {
		summary := s.summariseBot(root, b)
		if b.Trial != 0 {
			summary.URL = root + botupload.FightPath(b.Trial)
		}
		page.Versions = append(page.Versions, summary)
	}
	if page.Active, err = s.readActiveBot(root, member.ID); err != nil {
		return err
	}
	page.CanWithdraw = page.Active != nil || len(versions) > 0 && versions[0].State == store.OnTrial
	err = s.options.Ladder.CheckEntry(member.ID)
	if obstacle, isRefusal := asRefusal(err); isRefusal {
		page.Obstacle = obstacle.Text
	} else if err != nil {
		return err
	}
	if s.options.Ladder.HasBroker() {
		page.Remote = new(fight.RemoteNamesOf(int64(member.ID)))
	}
	return render(w, problem.status, "ownbot", s.newFrame(r, "Your bot", "Enter your bot on the ladder."), page)
}

// enterByForm enters the visitor's next version by calling submit, and leads him to its trial.
func (s *Site) enterByForm(
	w http.ResponseWriter, r *http.Request, submit func(store.MemberID) (store.Bot, error),
) error {
	session, err := s.sessionOf(w, r)
	if err != nil {
		return err
	}
	entered, err := submit(session.Member.ID)
	if problem, isRefusal := asRefusal(err); isRefusal {
		return s.renderOwnBot(w, r, session.Member, problem)
	}
	if err != nil {
		return err
	}
	redirect(w, r, botupload.FightPath(entered.Trial))
	return nil
}

func (s *Site) uploadByForm(w http.ResponseWriter, r *http.Request) error {
	return s.enterByForm(w, r, func(member store.MemberID) (store.Bot, error) {
		return s.receiveModule(w, r, member, openFormFile)
	})
}

func (s *Site) enterRemote(w http.ResponseWriter, r *http.Request) error {
	return s.enterByForm(w, r, s.options.Ladder.SubmitRemote)
}

func (s *Site) withdraw(w http.ResponseWriter, r *http.Request) error {
	session, err := s.sessionOf(w, r)
	if err != nil {
		return err
	}
	if err := s.options.Ladder.Withdraw(session.Member.ID); err != nil {
		return err
	}
	redirect(w, r, "ladder/mine")
	return nil
}

func (s *Site) serveModule(w http.ResponseWriter, r *http.Request) error {
	session, err := s.sessionOf(w, r)
	if err != nil {
		return err
	}
	b, err := s.findOwnBot(r, session.Member.ID)
	switch {
	case err != nil:
		return err
	case b.State != store.Active || b.IsRemote():
		return notFound("No module", "The club keeps only the module of the version that is on the ladder.")
	}
	if !s.transfers.acquire(b.Author) {
		return errTransfersBusy
	}
	defer s.transfers.release(b.Author)
	module, err := s.options.Store.Module(b.Module)
	if err != nil {
		return err
	}
	// If the connection cannot take a deadline, the server's own still applies.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferTimeout))
	serveDownload(w, "application/wasm", fmt.Sprintf("bot-v%d.wasm", b.Version), module)
	return nil
}
