package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// A file is one entry of an archive. A folder's path ends in a slash.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

func document(path string, data []byte) file   { return file{path, 0o644, data} }
func executable(path string, data []byte) file { return file{path, 0o755, data} }

// fixedTime is the date of every entry, so that the same source always gives the same archive.
var fixedTime = time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC)

// inFolder moves files into one folder, adds an entry for each folder, and sorts them all.
func inFolder(folder string, files []file) (entries []file) {
	for _, f := range files {
		f.path = path.Join(folder, f.path)
		entries = append(entries, f)
		for dir := path.Dir(f.path); dir != "."; dir = path.Dir(dir) {
			entries = append(entries, file{path: dir + "/", mode: fs.ModeDir | 0o755})
		}
	}
	slices.SortFunc(entries, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(entries, func(a, b file) bool { return a.path == b.path })
}

// A format is a kind of archive.
type format struct {
	ending string
	write  func(io.Writer, []file) error
}

var (
	tarball = format{".tar.gz", writeTarball}
	zipped  = format{".zip", writeZip}
)

func writeTarball(w io.Writer, entries []file) error {
	squeezed := gzip.NewWriter(w)
	archive := tar.NewWriter(squeezed)
	for _, f := range entries {
		// With no type given, tar tells a folder by its slash.
		header := &tar.Header{Name: f.path, Mode: int64(f.mode.Perm()), Size: int64(len(f.data)), ModTime: fixedTime}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), squeezed.Close())
}

func writeZip(w io.Writer, entries []file) error {
	archive := zip.NewWriter(w)
	for _, f := range entries {
		header := &zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
