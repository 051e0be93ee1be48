package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// release writes nothing to the folder until every archive is made, so a run that fails leaves an earlier one's files whole.
func release(ctx context.Context, v version, targets []target, out string) error {
	pages, err := manual(os.DirFS("."))
	if err != nil {
		return err
	}
	folder, err := filepath.Abs(out)
	if err == nil {
		err = os.MkdirAll(folder, 0o755)
	}
	if err != nil {
		return fmt.Errorf("%s cannot hold the archives: %w", out, err)
	}

	var made []file
	var sums bytes.Buffer
	for _, t := range targets {
		fmt.Printf("Building %s for %s\n", v, t)
		archive, err := pack(ctx, v, t, pages)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		made = append(made, archive)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.data), archive.path)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, f := range append(made, document("SHA256SUMS", sums.Bytes())) {
		path := filepath.Join(folder, f.path)
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// pack makes one target's archive.
func pack(ctx context.Context, v version, t target, pages []file) (file, error) {
	program, err := build(ctx, v, t)
	if err != nil {
		return file{}, err
	}
	licences, err := notices(ctx, t, program)
	if err != nil {
		return file{}, err
	}
	own, err := t.system.lay(program, v, document("NOTICES.txt", licences))
	if err != nil {
		return file{}, err
	}
	name := fmt.Sprintf("spellcast-%s-%s-%s", v, t.system.name, t.arch)
	var archive bytes.Buffer
	err = t.system.format.write(&archive, inFolder(name, slices.Concat(own, pages)))
	return document(name+t.system.format.ending, archive.Bytes()), err
}
