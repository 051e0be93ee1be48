package lzma_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	reference "github.com/ulikunitz/xz/lzma"

	"spellcast/internal/tools/webbuild/lzma"
)

// checkRoundTrip compresses data, has another library decode the file, and returns the file's size.
func checkRoundTrip(t *testing.T, data []byte, options lzma.Options) int {
	t.Helper()
	file, err := lzma.Compress(t.Context(), data, options)
	if err != nil {
		t.Fatal(err)
	}
	r, err := reference.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if decoded, err := io.ReadAll(r); err != nil || !bytes.Equal(decoded, data) {
		t.Fatalf("with %+v, %d bytes decode to %d that differ (%v)", options, len(data), len(decoded), err)
	}
	return len(file)
}

// patchwork returns data made of noise, runs, and copies from every distance.
func patchwork(dice *rand.Rand, size int) []byte {
	data := []byte{byte(dice.Uint32())}
	for len(data) < size {
		if dice.IntN(3) == 0 {
			data = append(data, byte(dice.IntN(1<<dice.IntN(9))))
			continue
		}
		distance := 1 + dice.IntN(min(len(data), 1<<dice.IntN(20)))
		for range 1 + dice.IntN(1<<dice.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

func TestAnotherDecoderReadsWhatIsWritten(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		options := lzma.Options{
			LiteralContextBits:  dice.IntN(9),
			LiteralPositionBits: dice.IntN(5),
			PositionBits:        dice.IntN(5),
		}
		checkRoundTrip(t, patchwork(dice, 1+i*i*i), options)
	}
}

func TestItCompressesBetterThanTheLibrary(t *testing.T) {
	data, err := os.ReadFile("../../../../assets/themes/default/screens/title-backdrop.svg")
	if err != nil {
		t.Fatal(err)
	}
	var library bytes.Buffer
	w, err := reference.NewWriter(&library)
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.Write(data)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	if size := checkRoundTrip(t, data, lzma.Options{LiteralContextBits: 3}); size > library.Len()*9/10 {
		t.Errorf("the file has %d bytes, and the library's has %d", size, library.Len())
	}
}

func TestCompressingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lzma.Compress(ctx, []byte("spellcast"), lzma.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
