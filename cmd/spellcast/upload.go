package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/local"
	"spellcast/internal/net/botupload"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// newUploadCommand returns "spellcast upload", which enters a bot on a club's ladder.
func newUploadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "upload CLUB BOT.wasm",
		Short: "Enter a bot on a club's ladder",
		Long: `Enter a WebAssembly module as the next version of your bot on a club's ladder, and wait for its trial.

It uses the sign-in that the game's window has remembered for the club. Otherwise it asks for your name and
password, or reads them as two lines from a pipe. It exits with status 1 unless the bot passes its trial.`,
		Args: cli.ExactArgs(2, "a club's address and a .wasm file"),
	}
	name := cmd.Flags().String("name", "", "sign in as this `member`, and ask only for the password")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := upload(cmd, args[0], args[1], *name)
		if cmd.Context().Err() != nil {
			return errInterrupted
		}
		return err
	}
	return cmd
}

func upload(cmd *cobra.Command, address, path, name string) error {
	ctx := cmd.Context()
	module, err := fsutil.ReadLimited(path, sandbox.MaxModuleSize)
	if err == nil {
		err = sandbox.CheckHeader(module)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, fsutil.UnwrapPath(err))
	}
	clubURL, err := netaddr.ClubURL(address)
	if err != nil {
		return err
	}
	client, err := botupload.Connect(ctx, clubURL)
	if err != nil {
		return err
	}
	credentials := botupload.Credentials{Name: name}
	if name == "" {
		if credentials.Session, err = rememberedSession(clubURL); err != nil {
			return fmt.Errorf("%w; to sign in without that file, give --name", err)
		}
	}
	verdict, err := signInAndUpload(ctx, client, &credentials, module)
	if err != nil {
		return err
	}
	page := clubURL + botupload.FightPath(verdict.Trial)
	if verdict.State == botupload.OnTrial {
		cmd.PrintErr(formatVerdict(verdict, page))
		if verdict, err = client.AwaitTrial(ctx, credentials, verdict.ID); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), formatVerdict(verdict, page)); err != nil {
		return err
	}
	if verdict.State != botupload.Active {
		return cli.ErrReported
	}
	return nil
}

func rememberedSession(clubURL string) (string, error) {
	home, err := settingsfile.Home()
	if err != nil {
		return "", err
	}
	return local.MemberSession(home, clubURL)
}

// signInAndUpload uploads a module. Unless the credentials hold a session that the club knows, it first completes them
// from standard input.
func signInAndUpload(
	ctx context.Context, client *botupload.Client, credentials *botupload.Credentials, module []byte,
) (botupload.Verdict, error) {
	if credentials.Session != "" {
		verdict, err := client.Upload(ctx, *credentials, module)
		if !errors.Is(err, botupload.ErrSignedOut) {
			return verdict, err
		}
		credentials.Session = ""
	}
	ask := readCredentials
	if state, err := term.GetState(int(os.Stdin.Fd())); err == nil {
		ask = promptForCredentials
		defer func() { _ = term.Restore(int(os.Stdin.Fd()), state) }() // Ctrl+C would leave the echo off.
	}
	if err := untilInterrupted(ctx, func() error { return ask(credentials) }); err != nil {
		return botupload.Verdict{}, err
	}
	return client.Upload(ctx, *credentials, module)
}

var errNoCredentials = errors.New("you are not signed in at that club in the game, " +
	"and standard input has no name and password")

// readCredentials reads a line for the name, unless that is known, and a line for the password.
func readCredentials(credentials *botupload.Credentials) error {
	lines := bufio.NewScanner(os.Stdin)
	if credentials.Name == "" && lines.Scan() {
		credentials.Name = lines.Text()
	}
	if !lines.Scan() {
		return errNoCredentials
	}
	credentials.Password = lines.Text()
	return nil
}

// promptForCredentials is like readCredentials, but for a terminal, on which the password is not shown.
func promptForCredentials(credentials *botupload.Credentials) error {
	if credentials.Name == "" {
		fmt.Fprint(os.Stderr, "Your name at the club: ")
		lines := bufio.NewScanner(os.Stdin)
		if !lines.Scan() {
			return errNoCredentials
		}
		credentials.Name = lines.Text()
	}
	fmt.Fprint(os.Stderr, "Password: ")
	password, err := term.ReadPassword(int(os.Stdin.Fd()))
	fmt.Fprintln(os.Stderr)
	if errors.Is(err, io.EOF) {
		return errNoCredentials
	}
	credentials.Password = string(password)
	return err
}

// formatVerdict returns a verdict as lines that are safe for a terminal. The last is the address of the trial's page.
func formatVerdict(verdict botupload.Verdict, page string) string {
	outcome := "has been replaced or withdrawn."
	switch {
	case verdict.State == botupload.Active:
		outcome = "has passed its trial, and is on the ladder."
	case verdict.State == botupload.Failed:
		outcome = "has not passed its trial."
	case verdict.State == botupload.OnTrial && verdict.Workers == 0:
		outcome = "is waiting for its trial, since the club has no worker just now. Ctrl+C leaves it entered."
	case verdict.State == botupload.OnTrial:
		outcome = "is waiting for its trial. Ctrl+C leaves it entered."
	}
	lines := []string{fmt.Sprintf("Version %d of %s's bot %s", verdict.Version, verdict.Author, outcome)}
	lines = append(lines, verdict.Faults...)
	if verdict.Stderr != "" {
		lines = append(lines, "Its log has the end of its standard error, and the club's remarks:")
		for line := range strings.Lines(verdict.Stderr) {
			lines = append(lines, "| "+line)
		}
	}
	var text strings.Builder
	for _, line := range append(lines, page) {
		fmt.Fprintln(&text, safetext.Line(line))
	}
	return text.String()
}
