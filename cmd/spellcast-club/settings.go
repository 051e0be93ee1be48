package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/crypto/acme/autocert"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/club"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

// The values of --sign-up.
const (
	signUpOpen       = "open"
	signUpInvitation = "invitation"
)

// The values of --ladder.
const (
	ladderOpen   = "open"
	ladderClosed = "closed"
)

const (
	// defaultDataName is the name of the default data folder, within the folder of the game's own files.
	defaultDataName = "club-data"
	// maxNameLength is the most characters in a club's name.
	maxNameLength = 40
	// maxWorkers is the most fights that one process plays at once.
	maxWorkers = 64
)

// settings holds the program's settings. Each has a flag, and a key of the same name in the file that --config names.
type settings struct {
	netaddr.WebConfig
	Data          string `toml:"data"`
	Name          string `toml:"name"`
	SignUp        string `toml:"sign-up"`
	Domain        string `toml:"domain"`
	ACMEDirectory string `toml:"acme-directory"`
	Ladder        string `toml:"ladder"`
	Workers       int    `toml:"workers"`
	Broker        string `toml:"broker"`
}

// addFlags adds a flag for each setting to the root command, and has every command load the settings before it runs.
func (s *settings) addFlags(root *cobra.Command) {
	flags := root.Flags()
	flags.StringVar(&s.Name, "name", club.DefaultName, "the club's `name`")
	flags.StringVar(&s.SignUp, "sign-up", signUpOpen, "`how` members join: open, or invitation")
	flags.StringVar(&s.Ladder, "ladder", ladderOpen, "the `state` of the bot ladder: open, or closed")
	flags.IntVar(&s.Workers, "workers", club.DefaultWorkers,
		"how many of the ladder's fights this machine plays at once")
	s.addBrokerFlag(root)
	cli.AddWebFlags(root, &s.WebConfig)
	flags.Lookup("web").Usage += " (default :" + netaddr.DefaultWebPort + ", or " + domainAddress + " with --domain)"
	flags.Lookup("trust-proxy").Usage = "believe the X-Forwarded-For and X-Forwarded-Proto of a reverse proxy"
	flags.StringVar(&s.Domain, "domain", "",
		"serve https to everyone under this `name`, with a certificate by ACME; this accepts the authority's terms")
	flags.StringVar(&s.ACMEDirectory, "acme-directory", autocert.DefaultACMEDirectory,
		"the `URL` of the certificate authority for --domain")

	shared := root.PersistentFlags()
	shared.StringVar(&s.Data, "data", "",
		"`folder` that holds all of the club's data (default "+defaultDataName+", beside the game's settings)")
	configPath := shared.String("config", "",
		"TOML `file` with a key for any of the club's flags; a flag overrides its key")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("config") {
			if err := s.loadConfig(*configPath, cmd.Flags()); err != nil {
				return fmt.Errorf("%s: %w", cmp.Or(*configPath, "--config"), err)
			}
		}
		if cmd.Name() == workerCommand {
			return nil
		}
		if cmd.Flags().Changed("data") && s.Data == "" {
			return errors.New("--data needs the path of a folder")
		}
		return s.resolveData()
	}
}

// loadConfig reads the settings in a TOML file, except those that a flag has set.
func (s *settings) loadConfig(path string, flags *pflag.FlagSet) error {
	data, err := fsutil.ReadLimited(path, cli.MaxConfigSize)
	if err != nil {
		return err
	}
	given := map[string]string{}
	flags.Visit(func(flag *pflag.Flag) { given[flag.Name] = flag.Value.String() })
	if err := fsutil.DecodeTOML(data, s, true); err != nil {
		return err
	}
	for _, written := range []string{s.Data, s.CertFile, s.KeyFile} {
		if strings.HasPrefix(written, "~") {
			return fmt.Errorf("only a shell knows what ~ means, so write out the whole of %.80q", written)
		}
	}
	s.resolvePaths(filepath.Dir(path))
	for name, value := range given {
		if err := flags.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// resolvePaths makes each relative path in the settings start from a folder.
func (s *settings) resolvePaths(dir string) {
	resolve := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	s.Data = resolve(s.Data)
	s.CertFile = resolve(s.CertFile)
	s.KeyFile = resolve(s.KeyFile)
	if socket, isSocket := strings.CutPrefix(s.Address, "local:"); isSocket {
		s.Address = "local:" + resolve(socket)
	}
}

// resolveData makes Data the absolute path of the data folder.
func (s *settings) resolveData() (err error) {
	if s.Data == "" {
		home, err := settingsfile.Home()
		if err != nil {
			return errors.New("this user has no folder for settings, so name the club's folder with --data")
		}
		s.Data = filepath.Join(home, defaultDataName)
	}
	s.Data, err = filepath.Abs(s.Data)
	return err
}

// clubConfig checks the settings that belong to the club itself, and returns them.
func (s *settings) clubConfig() (club.Config, error) {
	name := safetext.Line(s.Name)
	if utf8.RuneCountInString(name) > maxNameLength {
		return club.Config{}, fmt.Errorf("the club's name may have at most %d characters", maxNameLength)
	}
	needsInvitation := strings.EqualFold(s.SignUp, signUpInvitation)
	if !needsInvitation && !strings.EqualFold(s.SignUp, signUpOpen) {
		return club.Config{}, fmt.Errorf("sign-up is %s or %s, and not %.40q", signUpOpen, signUpInvitation, s.SignUp)
	}
	isLadderClosed := strings.EqualFold(s.Ladder, ladderClosed)
	if !isLadderClosed && !strings.EqualFold(s.Ladder, ladderOpen) {
		return club.Config{}, fmt.Errorf("ladder is %s or %s, and not %.40q", ladderOpen, ladderClosed, s.Ladder)
	}
	if err := s.checkWorkers(); err != nil {
		return club.Config{}, err
	}
	return club.Config{
		Dir:             s.Data,
		Name:            name,
		NeedsInvitation: needsInvitation,
		TrustProxy:      s.TrustProxy,
		IsLadderClosed:  isLadderClosed,
		Workers:         s.Workers,
	}, nil
}

func (s *settings) checkWorkers() error {
	if s.Workers < 1 || s.Workers > maxWorkers {
		return fmt.Errorf("workers is from 1 to %d, and not %d", maxWorkers, s.Workers)
	}
	return nil
}
