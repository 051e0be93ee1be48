package sandbox

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const (
	wasmMagic = "\x00asm"
	// coreVersion follows the magic number in a module. A component has componentLayer as the second half of that.
	coreVersion    = "\x01\x00\x00\x00"
	componentLayer = "\x01\x00"
	headerSize     = len(wasmMagic + coreVersion)

	// startFunction is what a WASI program exports as its entry point.
	startFunction = "_start"

	howToBuild = "build it for WASI preview 1, with GOOS=wasip1 GOARCH=wasm in Go or --target wasm32-wasip1 in Rust"
)

// otherFormats holds the first bytes of files that may be mistaken for modules.
var otherFormats = []struct{ prefix, description string }{
	{"\x7fELF", "a Linux program"},
	{"MZ", "a Windows program"},
	{"\xcf\xfa\xed\xfe", "a macOS program"},
	{"#!", "a script"},
	{"(module", "WebAssembly text"},
	{"!<arch>", "a library"},
	{"PK\x03\x04", "a zip archive"},
	{"\x1f\x8b", "a gzip archive"},
}

// CheckHeader says why a file is not a module that may be run, as far as its size and its first bytes show.
func CheckHeader(module []byte) error {
	switch {
	case len(module) == 0:
		return errors.New("the file is empty")
	case len(module) > MaxModuleSize:
		return fmt.Errorf("the file is over %d MiB, which is the limit for a module", MaxModuleSize>>20)
	case !bytes.HasPrefix(module, []byte(wasmMagic)):
		return notWebAssembly(module)
	case len(module) < headerSize:
		return errors.New("the module is cut short")
	case bytes.HasSuffix(module[:headerSize], []byte(componentLayer)):
		return errors.New("the file is a WebAssembly component, not a module; " + howToBuild)
	case !bytes.HasSuffix(module[:headerSize], []byte(coreVersion)):
		return errors.New("the module is not of version 1 of WebAssembly's binary format")
	default:
		return nil
	}
}

// notWebAssembly returns the error for a file that lacks WebAssembly's magic number.
func notWebAssembly(file []byte) error {
	for _, format := range otherFormats {
		if bytes.HasPrefix(file, []byte(format.prefix)) {
			return fmt.Errorf("the file is %s, not a WebAssembly module; %s", format.description, howToBuild)
		}
	}
	return errors.New("the file is not a WebAssembly module; " + howToBuild)
}

// checkInterface says why a module is not a program that needs only the functions of wasi.
func checkInterface(module, wasi wazero.CompiledModule) error {
	provided := wasi.ExportedFunctions()
	for _, imported := range module.ImportedFunctions() {
		from, name, _ := imported.Import()
		if from == "gojs" {
			return errors.New("the module was built with GOOS=js, for a browser; build it with GOOS=wasip1")
		}
		if from != wasi_snapshot_preview1.ModuleName || provided[name] == nil {
			return fmt.Errorf("the module imports %.60q from %.60q, which the sandbox lacks; %s",
				name, from, howToBuild)
		}
	}
	if len(module.ImportedMemories()) > 0 {
		return errors.New("the module imports its memory, which the sandbox does not supply; " + howToBuild)
	}
	start := module.ExportedFunctions()[startFunction]
	if start == nil || len(start.ParamTypes()) > 0 {
		return fmt.Errorf("the module exports no function %s(); build it as a program with a main function, "+
			"not as a library", startFunction)
	}
	return nil
}
