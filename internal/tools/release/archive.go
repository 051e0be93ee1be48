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

// A file is one member of an archive, held in memory. A directory is a file too, whose path ends in a slash.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

func regularFile(name string, data []byte) file {
	return file{path: name, mode: 0o644, data: data}
}

func executableFile(name string, data []byte) file {
	return file{path: name, mode: 0o755, data: data}
}

// fixedTime is the date of every file in an archive, so that the same source always gives the same archive.
var fixedTime = time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC)

// underDir returns the files moved into the directory root, with a member added for each directory, sorted by path.
func underDir(root string, files []file) []file {
	var members []file
	for _, f := range files {
		f.path = path.Join(root, f.path)
		members = append(members, f)
		for dir := path.Dir(f.path); dir != "."; dir = path.Dir(dir) {
			members = append(members, file{path: dir + "/", mode: fs.ModeDir | 0o755})
		}
	}
	slices.SortFunc(members, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(members, func(a, b file) bool { return a.path == b.path })
}

// An archiveFormat is a kind of archive: its file name's extension, and the function that writes one.
type archiveFormat struct {
	extension string
	write     func(io.Writer, []file) error
}

var (
	tarGzFormat = archiveFormat{extension: ".tar.gz", write: writeTarGz}
	zipFormat   = archiveFormat{extension: ".zip", write: writeZip}
)

// writeTarGz writes the files, in order, as a gzipped tar archive.
func writeTarGz(w io.Writer, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		// With no Typeflag, package tar recognises a directory by the slash at the end of its name.
		header := &tar.Header{Name: f.path, Mode: int64(f.mode.Perm()), Size: int64(len(f.data)), ModTime: fixedTime}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

// writeZip writes the files, in order, as a zip archive that keeps their Unix modes.
func writeZip(w io.Writer, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(f.mode)
		member, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
