package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/game/narrate"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
	"spellcast/themes"
)

// themeArg accepts a theme as the only argument.
var themeArg = cli.ExactArgs(1, "the name of a theme, or the path of its folder or .zip")

// newThemeCommand returns "spellcast theme", with its subcommands.
func newThemeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "theme",
		Short: "List, make, check and preview themes",
		Args:  cli.ExactArgs(0, "list, new, install, check or preview"),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		&cobra.Command{
			Use:   "list",
			Short: "List the themes",
			Args:  cli.ExactArgs(0, "no arguments"),
			RunE:  themeAction(listThemes).run,
		},
		&cobra.Command{
			Use:   "new NAME",
			Short: "Write a starter to edit",
			Args:  cli.ExactArgs(1, "a name for the theme"),
			RunE:  themeAction(writeStarterTheme).run,
		},
		&cobra.Command{
			Use:   "install PATH",
			Short: "Install a folder or a .zip, as dropping it on the window does",
			Args:  cli.ExactArgs(1, "the path of a folder or a .zip"),
			RunE:  themeAction(installTheme).run,
		},
		&cobra.Command{
			Use:   "check PATH",
			Short: "List each problem with its remedy; exit 1 if anything will not load",
			Args:  themeArg,
			RunE:  themeAction(checkTheme).run,
		},
		newThemePreviewCommand(),
	)
	return cmd
}

// newThemePreviewCommand returns "spellcast theme preview", the only subcommand that has a flag.
func newThemePreviewCommand() *cobra.Command {
	var outPath string
	preview := func(out *strings.Builder, shelf themes.Shelf, args []string) error {
		return previewTheme(out, shelf, args[0], outPath)
	}
	cmd := &cobra.Command{
		Use:   "preview PATH",
		Short: "Write a contact sheet as PNG",
		Args:  themeArg,
		RunE:  themeAction(preview).run,
	}
	cmd.Flags().StringVarP(&outPath, "out", "o", "", "`file` to write (default NAME-preview.png)")
	return cmd
}

// A themeAction does the work of one subcommand of "theme", given the player's themes and the command's arguments.
// It prints to a buffer, so that it need not check each write.
type themeAction func(out *strings.Builder, shelf themes.Shelf, args []string) error

// run is the RunE of the action's command. It prints the action's output even if the action fails.
func (action themeAction) run(cmd *cobra.Command, args []string) error {
	home, err := settingsfile.Home()
	if err != nil {
		return err
	}
	var out strings.Builder
	actionErr := action(&out, themes.ShelfIn(home), args)
	_, writeErr := fmt.Fprint(cmd.OutOrStdout(), out.String())
	if actionErr != nil {
		return actionErr
	}
	return writeErr
}

// listThemes prints a line for each theme, with its name and author or the reason why it does not load.
func listThemes(out *strings.Builder, shelf themes.Shelf, _ []string) error {
	for _, id := range shelf.IDs() {
		fmt.Fprintf(out, "%-16s ", safetext.Line(id))
		theme, err := shelf.Load(id)
		if err != nil {
			fmt.Fprintln(out, safetext.Line(err.Error()))
			continue
		}
		fmt.Fprint(out, theme.Name)
		if theme.Author != "" {
			fmt.Fprint(out, ", by ", theme.Author)
		}
		if n := len(theme.Faults()); n > 0 {
			fmt.Fprintf(out, " (%s)", narrate.Count(n, "problem"))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "Your own go in", shelf)
	return nil
}

// writeStarterTheme writes a new theme for the player to edit, and prints its directory.
func writeStarterTheme(out *strings.Builder, shelf themes.Shelf, args []string) error {
	dir, err := shelf.New(args[0])
	if err != nil {
		return err
	}
	fmt.Fprintln(out, dir)
	return nil
}

func installTheme(out *strings.Builder, shelf themes.Shelf, args []string) error {
	id, err := shelf.Install(args[0])
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "Installed as", id)
	return nil
}

// checkTheme prints every problem of a theme, and returns an error unless they are all harmless.
func checkTheme(out *strings.Builder, shelf themes.Shelf, args []string) error {
	theme, err := loadPathOrName(shelf, args[0])
	if err != nil {
		return err
	}
	for _, problem := range slices.Concat(theme.Problems, theme.CheckVisibility()) {
		label := "error:"
		if problem.Harmless {
			label = "note: "
		}
		fmt.Fprintln(out, label, problem)
	}
	if n := len(theme.Faults()); n > 0 {
		count := narrate.Count(n, "error")
		return fmt.Errorf("%s has %s, and takes what will not load from its parent", theme.Name, count)
	}
	fmt.Fprintln(out, theme.Name, "loads.")
	return nil
}

// previewTheme writes a theme's contact sheet to outPath, or to NAME-preview.png if outPath is empty. It prints the
// theme's errors, and then the path.
func previewTheme(out *strings.Builder, shelf themes.Shelf, name, outPath string) error {
	theme, err := loadPathOrName(shelf, name)
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, theme.Sheet()); err != nil {
		return err
	}
	if outPath == "" {
		outPath = strings.TrimSuffix(filepath.Base(theme.ID), filepath.Ext(theme.ID)) + "-preview.png"
	}
	if err := os.WriteFile(outPath, picture.Bytes(), 0o644); err != nil {
		return fmt.Errorf("%s cannot be written: %w", outPath, fsutil.UnwrapPath(err))
	}
	for _, fault := range theme.Faults() {
		fmt.Fprintln(out, "error:", fault)
	}
	fmt.Fprintln(out, outPath)
	return nil
}

// loadPathOrName loads a theme by its path or its name. A directory or a file in the working directory comes before an
// installed theme of the same name, since "check" and "preview" are meant for themes that are being made.
func loadPathOrName(shelf themes.Shelf, name string) (*themes.Theme, error) {
	if info, err := os.Stat(name); err == nil && (info.IsDir() || filepath.Ext(name) != "") {
		name, _ = filepath.Abs(name)
	}
	return shelf.Load(name)
}
