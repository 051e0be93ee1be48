package webbuild

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"spellcast/internal/tools/gocmd"
)

// weightsPackage embeds the bots' neural networks, as gzip files.
const weightsPackage = "spellcast/internal/bot/nnet"

// writeWeightsOverlay writes a file for the go command's -overlay flag into a scratch folder, and returns its path.
// The overlay replaces each weights file with a gzip file that holds the same weights uncompressed. LZMA packs those a
// fifth smaller than gzip does, but can do nothing with gzip's output.
func writeWeightsOverlay(ctx context.Context, scratch string) (string, error) {
	dir, err := gocmd.Browser.Run(ctx, "list", "-f", "{{.Dir}}", weightsPackage)
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	replacements := map[string]string{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".gz") {
			continue
		}
		original := filepath.Join(dir, entry.Name())
		replacements[original] = filepath.Join(scratch, entry.Name())
		if err := storeUncompressed(replacements[original], original); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{Replace: replacements})
	if err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o600)
}

// storeUncompressed copies a gzip file, with its level of compression changed to none.
func storeUncompressed(to, from string) error {
	compressed, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	r, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	var stored bytes.Buffer
	w, _ := gzip.NewWriterLevel(&stored, gzip.NoCompression) // It fails only for a level that does not exist.
	_, err = io.Copy(w, r)
	if err := errors.Join(err, w.Close()); err != nil {
		return err
	}
	return os.WriteFile(to, stored.Bytes(), 0o600)
}
