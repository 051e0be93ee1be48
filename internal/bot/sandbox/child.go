package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"spellcast/internal/sys/fsutil"
	"spellcast/internal/sys/safetext"
)

const (
	// pageSize is the unit of a module's memory.
	pageSize = 64 << 10
	// maxReason is the most characters in the reason why a module cannot be run.
	maxReason = 300
)

// RunIfChild runs a module and exits, if this process was started by a [ChildCommand]. Otherwise it does nothing.
// A program that runs modules calls it first in its main function.
func RunIfChild() {
	if len(os.Args) > 2 && os.Args[1] == childFlag {
		os.Exit(runChild(context.Background(), os.Args[2], os.Args[3:]))
	}
}

// runChild compiles and runs the module in a file, and returns the exit status for the process.
func runChild(ctx context.Context, path string, args []string) int {
	// A service manager signals every process of a service that it stops. That must not look like the module's failure.
	signal.Ignore(syscall.SIGTERM)
	limitMemory()
	p, err := load(ctx, path)
	if err != nil {
		fmt.Println(safetext.Truncate(err.Error(), maxReason))
		return statusRefused
	}
	fmt.Println()

	err = p.run(ctx, append([]string{filepath.Base(path)}, args...))
	if err == nil {
		return statusExited
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		fmt.Fprintln(os.Stderr, "spellcast: the module's exit status is", exit.ExitCode())
		return statusFailed
	}
	fmt.Fprintln(os.Stderr, "spellcast:", err)
	return statusTrapped
}

// A program is a compiled module, with the runtime that can run it.
type program struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// load returns the program in a file.
func load(ctx context.Context, path string) (program, error) {
	module, err := fsutil.ReadLimited(path, MaxModuleSize)
	if err != nil {
		return program{}, err
	}
	if err := CheckHeader(module); err != nil {
		return program{}, err
	}
	p, err := compileWithCache(ctx, module)
	if err != nil {
		// A cache that is damaged, full or read-only must not cost a module its duel.
		p, err = compile(ctx, module, wazero.NewCompilationCache())
	}
	if err != nil {
		return program{}, fmt.Errorf("the module cannot be compiled: %w", err)
	}
	wasi, err := wasi_snapshot_preview1.NewBuilder(p.runtime).Compile(ctx)
	if err != nil {
		return program{}, err
	}
	if err := checkInterface(p.module, wasi); err != nil {
		return program{}, err
	}
	_, err = p.runtime.InstantiateModule(ctx, wasi, wazero.NewModuleConfig())
	return p, err
}

// compile translates a module into machine code, unless the cache holds that code already.
func compile(ctx context.Context, module []byte, cache wazero.CompilationCache) (p program, err error) {
	defer func() {
		if cause := recover(); cause != nil { // wazero panics on some malformed modules.
			err = fmt.Errorf("%v", cause)
		}
	}()
	config := wazero.NewRuntimeConfig().
		WithCompilationCache(cache).
		WithDebugInfoEnabled(false). // Reading a module's DWARF sections from the cache would slow every start.
		WithMemoryLimitPages(maxLinearMemory / pageSize)
	p.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	p.module, err = p.runtime.CompileModule(ctx, module)
	return p, err
}

// run runs the program until it ends. The program gets only its arguments, the standard streams, the clock and random
// numbers.
func (p program) run(ctx context.Context, args []string) error {
	// The streams are wrapped, because wazero would let a module use an *os.File for more than reading or writing.
	config := wazero.NewModuleConfig().
		WithName("bot").
		WithArgs(args...).
		WithStdin(struct{ io.Reader }{os.Stdin}).
		WithStdout(struct{ io.Writer }{os.Stdout}).
		WithStderr(struct{ io.Writer }{os.Stderr}).
		WithSysWalltime().
		WithSysNanotime().
		WithSysNanosleep().
		WithRandSource(rand.Reader)
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(allocateLinearMemory))
	_, err := p.runtime.InstantiateModule(ctx, p.module, config)
	return err
}
