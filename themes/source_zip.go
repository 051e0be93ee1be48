package themes

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"spellcast/internal/sys/fsutil"
)

// maxZipBytes limits the size of the zip file itself. It allows a megabyte for the zip format's own overhead.
const maxZipBytes = maxThemeBytes + 1<<20

// listZip adds the files in a zip file of the given size. It checks the limits against the sizes that the zip declares,
// which is safe because package zip refuses to read more than that from any file.
func (s *source) listZip(zipPath string, zipSize int64) error {
	if zipSize > maxZipBytes {
		return errTooManyBytes
	}
	archive, err := zip.OpenReader(zipPath)
	if errors.Is(err, zip.ErrFormat) {
		return errNotDirOrZip
	}
	if archive == nil { // zip.ErrInsecurePath comes with an archive, and checkZipEntry describes it better
		return fsutil.UnwrapPath(err)
	}
	s.closer = archive

	codePage := zipCodePages[0]
	s.hasLegacyNames = slices.ContainsFunc(archive.File, lacksUnicodeName)
	if s.hasLegacyNames {
		codePage = chooseCodePage(archive.File)
	}
	var fileCount, unpackedBytes uint64
	for _, file := range archive.File {
		name := zipEntryName(file, codePage)
		isDir := strings.HasSuffix(name, "/")
		name = path.Clean(name)
		if !isDir {
			fileCount++
			unpackedBytes += min(file.UncompressedSize64, maxThemeBytes+1) // capped, so that the sum cannot overflow
		}
		if fileCount > maxThemeFiles {
			return errTooManyFiles
		}
		if unpackedBytes > maxThemeBytes {
			return fmt.Errorf("%w when unpacked", errTooManyBytes)
		}
		if err := checkZipEntry(file, name); err != nil {
			return err
		}
		if !isDir && !slices.ContainsFunc(strings.Split(name, "/"), isJunkFile) {
			s.files[name] = file.Open
		}
	}
	return nil
}

// checkZipEntry returns an error if an entry, whose cleaned path is name, could lead out of the theme or is encrypted.
func checkZipEntry(file *zip.File, name string) error {
	const encryptedFlag = 1
	hasDriveLetter := len(name) > 1 && name[1] == ':'
	switch {
	case !fs.ValidPath(name) || hasDriveLetter:
		return fmt.Errorf("the path %.60q leaves the theme", name)
	case file.Mode()&fs.ModeSymlink != 0:
		return fmt.Errorf("%.60q is a link, which could leave the theme", name)
	case file.Flags&encryptedFlag != 0:
		return errors.New("it is locked with a password")
	}
	return nil
}
