package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"spellcast/internal/game/narrate"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
	"spellcast/themes"
)

const aTheme = "the name of a theme, or the path of its folder or .zip"

// A themeJob prints to out. Its argument is empty if it takes none.
type themeJob func(out *strings.Builder, shelf themes.Shelf, arg string) error

func newTheme() *cobra.Command {
	cmd := &cobra.Command{Use: "theme", Short: "List, make, check and preview themes", Args: needs("list, new, install, check or preview", 0, 0)}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	add := func(use, short, what string, job themeJob) *cobra.Command {
		n := strings.Count(use, " ")
		sub := &cobra.Command{Use: use, Short: short, Args: needs(what, n, n), RunE: func(cmd *cobra.Command, args []string) error {
			home, err := settingsfile.Home()
			if err != nil {
				return err
			}
			var out strings.Builder
			err = job(&out, themes.ShelfIn(home), strings.Join(args, ""))
			_, writeErr := fmt.Fprint(cmd.OutOrStdout(), out.String())
			return cmp.Or(err, writeErr)
		}}
		cmd.AddCommand(sub)
		return sub
	}
	add("list", "List the themes", "no arguments", listThemes)
	add("new NAME", "Write a starter to edit", "a name for the theme", newStarter)
	add("install PATH", "Install a folder or a .zip, as dropping it on the window does", "the path of a folder or a .zip", installTheme)
	add("check PATH", "List each problem with its remedy; exit 1 if anything will not load", aTheme, checkTheme)
	var file string
	add("preview PATH", "Write a contact sheet as PNG", aTheme, func(out *strings.Builder, shelf themes.Shelf, name string) error {
		return previewTheme(out, shelf, name, file)
	}).Flags().StringVarP(&file, "out", "o", "", "`file` to write (default NAME-preview.png)")
	return cmd
}

func listThemes(out *strings.Builder, shelf themes.Shelf, _ string) error {
	for _, id := range shelf.IDs() {
		t, err := shelf.Load(id)
		if err != nil {
			fmt.Fprintf(out, "%-16s %s\n", safetext.Line(id), safetext.Line(err.Error()))
			continue
		}
		if fmt.Fprintf(out, "%-16s %s", safetext.Line(id), t.Name); t.Author != "" {
			fmt.Fprint(out, ", by ", t.Author)
		}
		if n := len(t.Faults()); n > 0 {
			fmt.Fprintf(out, " (%s)", narrate.Count(n, "problem"))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "Your own go in", shelf)
	return nil
}

func newStarter(out *strings.Builder, shelf themes.Shelf, name string) error {
	where, err := shelf.New(name)
	if err == nil {
		fmt.Fprintln(out, where)
	}
	return err
}

func installTheme(out *strings.Builder, shelf themes.Shelf, path string) error {
	id, err := shelf.Install(path)
	if err == nil {
		fmt.Fprintln(out, "Installed as", id)
	}
	return err
}

// loadGiven takes a path before a theme of the same name, since that is what these commands are for.
func loadGiven(shelf themes.Shelf, name string) (*themes.Theme, error) {
	if info, err := os.Stat(name); err == nil && (info.IsDir() || filepath.Ext(name) != "") {
		name, _ = filepath.Abs(name)
	}
	return shelf.Load(name)
}

func checkTheme(out *strings.Builder, shelf themes.Shelf, name string) error {
	t, err := loadGiven(shelf, name)
	if err != nil {
		return err
	}
	for _, p := range t.Problems {
		label := "error:"
		if p.Harmless {
			label = "note: "
		}
		fmt.Fprintln(out, label, p)
	}
	if n := len(t.Faults()); n > 0 {
		return fmt.Errorf("%s has %s, and takes what will not load from its parent", t.Name, narrate.Count(n, "error"))
	}
	fmt.Fprintln(out, t.Name, "loads.")
	return nil
}

func previewTheme(out *strings.Builder, shelf themes.Shelf, name, file string) error {
	t, err := loadGiven(shelf, name)
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, t.Sheet()); err != nil {
		return err
	}
	file = cmp.Or(file, strings.TrimSuffix(filepath.Base(t.ID), filepath.Ext(t.ID))+"-preview.png")
	if err := os.WriteFile(file, picture.Bytes(), 0o644); err != nil {
		return fmt.Errorf("%s cannot be written: %w", file, fsutil.UnwrapPath(err))
	}
	for _, p := range t.Faults() {
		fmt.Fprintln(out, "error:", p)
	}
	fmt.Fprintln(out, file)
	return nil
}
