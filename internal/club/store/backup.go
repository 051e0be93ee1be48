package store

// This file copies a club's database out of its data folder, and back in.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"spellcast/internal/sys/fsutil"
)

// SQLite keeps the latest transactions, and an index of them, in files that add these endings to the database's name.
const (
	walSuffix   = "-wal"
	indexSuffix = "-shm"
)

var errFileExists = errors.New("it exists already, and a backup replaces nothing")

// Backup writes a consistent copy of the database in a data folder to a new file, which only its owner can read.
// The club may be running. The file does not appear until it is whole and on the disk. The schema is not migrated.
func Backup(ctx context.Context, dir, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if fsutil.Exists(path) {
		return errFileExists
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-backup-")
	if err != nil {
		return fsutil.UnwrapPath(err)
	}
	defer func() { _ = os.Remove(partial.Name()) }() // After the rename there is nothing to remove.
	err = vacuumInto(ctx, filepath.Join(dir, FileName), partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if fsutil.Exists(path) {
		return errFileExists
	}
	if err := fsutil.Rename(partial.Name(), path); err != nil {
		return err
	}
	syncDir(filepath.Dir(path))
	return nil
}

// vacuumInto copies a database, as one transaction sees it, into an empty file.
func vacuumInto(ctx context.Context, source, target string) error {
	db, err := openPool(source)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", target)
	return errors.Join(err, db.Close())
}

// Restore replaces the database in a data folder with a checked copy of a backup. It moves the old database to a new
// folder within the data folder, and returns that folder's path, or "" if there was no database. If Restore fails, the
// data folder is as it was. The caller must see to it that no club is running there.
func Restore(ctx context.Context, dir, backup string) (oldDir string, err error) {
	staging, err := os.MkdirTemp(dir, ".partial-restore-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	staged := filepath.Join(staging, FileName)
	if err := copyFile(backup, staged); err != nil {
		return "", fsutil.UnwrapPath(err)
	}
	// A database that was copied by hand, or that Restore has moved aside, may have its latest transactions beside it.
	if err := copyFile(backup+walSuffix, staged+walSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := prepareBackup(ctx, staged); err != nil {
		return "", err
	}
	return swapDatabase(dir, staged)
}

// copyFile copies a regular file to a new private file, and syncs the copy.
func copyFile(source, target string) error {
	if info, err := os.Stat(source); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a file")
	}
	from, err := fsutil.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Sync(), to.Close())
}

// prepareBackup checks that a file is a club's database and is undamaged. It then brings the schema up to date, and
// leaves everything in the one file.
func prepareBackup(ctx context.Context, path string) (err error) {
	db, err := openPool(path, "synchronous(FULL)", "fullfsync(1)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
		return fmt.Errorf("it cannot be read as a club's backup: %w", err)
	}
	if verdict != "ok" {
		return fmt.Errorf("it is damaged: %s", verdict)
	}
	var isClub bool
	err = db.QueryRowContext(ctx, `SELECT count(*) = 5 FROM sqlite_schema
		WHERE name IN ('goose_db_version', 'members', 'duels', 'moves', 'rating_changes')`).Scan(&isClub)
	if err != nil {
		return err
	}
	if !isClub {
		return errors.New("it is not a club's backup")
	}
	if err := migrate(db); err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}

// swapDatabase moves a data folder's database aside, and another into its place. It returns as [Restore] does.
func swapDatabase(dir, replacement string) (oldDir string, err error) {
	oldDir, err = os.MkdirTemp(dir, "replaced-"+time.Now().Format(time.DateOnly)+"-")
	if err != nil {
		return "", err
	}
	var moved []string
	for _, name := range []string{FileName, FileName + walSuffix, FileName + indexSuffix} {
		if err == nil && fsutil.Exists(filepath.Join(dir, name)) {
			err = fsutil.Rename(filepath.Join(dir, name), filepath.Join(oldDir, name))
			moved = append(moved, name)
		}
	}
	if err == nil {
		syncDir(oldDir)
		syncDir(dir) // The old transactions must be gone for good before the other database appears beside them.
		err = fsutil.Rename(replacement, filepath.Join(dir, FileName))
	}
	if err != nil {
		for _, name := range moved {
			_ = fsutil.Rename(filepath.Join(oldDir, name), filepath.Join(dir, name))
		}
	}
	syncDir(dir)
	if isEmpty := os.Remove(oldDir) == nil; isEmpty {
		return "", err
	}
	if err != nil {
		return "", fmt.Errorf("%w, and some of the old data is left in %s", err, oldDir)
	}
	return oldDir, nil
}

// syncDir writes a folder's entries to the disk, on the systems that allow it. Windows does not.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}
