package fight

// This file holds both ends of the link between a Pool and one of its processes. The Pool writes a Job as JSON to the
// process's standard input, and reads a workerReply from its standard output. The process ends when its input does.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

const (
	// workerFlag is the first argument of a worker process. The second is the folder of the modules.
	workerFlag = "--fight-worker"
	// maxFightTime is how long a worker may take over one fight before it is stopped.
	maxFightTime = 9 * time.Minute
	// stopTime is how long a worker process has to end its bots and exit, before it is killed.
	stopTime = 2 * time.Second
)

// A workerReply holds a result, or why the worker could not play the fight.
type workerReply struct {
	Result Result `json:"result"`
	Error  string `json:"error,omitzero"`
}

// IsWorker reports whether a [Pool] has started this process.
func IsWorker() bool { return len(os.Args) == 3 && os.Args[1] == workerFlag }

// RunWorker plays the jobs of the [Pool] that has started this process, and then exits.
func RunWorker() {
	// A terminal or a service manager signals the club's children too. The club stops them itself.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
	serveJobs(os.Args[2], os.Stdin, os.Stdout)
	os.Exit(0)
}

// serveJobs plays each job that it reads. It gives up the fight in progress when its input ends.
func serveJobs(dir string, input io.Reader, output io.Writer) {
	ctx, cancel := context.WithCancel(context.Background())
	jobs := make(chan Job)
	go func() {
		defer close(jobs)
		defer cancel()
		decoder := json.NewDecoder(input)
		for {
			var job Job
			if decoder.Decode(&job) != nil {
				return
			}
			jobs <- job
		}
	}()
	worker := Worker{
		ModulePath: func(_ context.Context, digest string) (string, error) { return modulePath(dir, digest), nil },
	}
	for job := range jobs {
		result, err := worker.Play(ctx, job)
		reply := workerReply{Result: result}
		if err != nil {
			reply.Error = err.Error()
		}
		_ = json.NewEncoder(output).Encode(reply) // If the Pool has gone, the input ends too.
	}
}

// A workerProcess is a Pool's end of one process, which is started by the first job and again after each stop.
type workerProcess struct {
	dir string
	// cmd is nil while no process is running.
	cmd     *exec.Cmd
	jobs    *json.Encoder
	replies *json.Decoder
	// askToStop closes the process's input, and has the process killed if it has not exited after stopTime.
	askToStop context.CancelFunc
}

// play has the process play a job.
func (w *workerProcess) play(ctx context.Context, job Job) (Result, error) {
	if w.cmd == nil {
		if err := w.start(); err != nil {
			return Result{}, fmt.Errorf("cannot start a worker: %w", err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, maxFightTime)
	defer cancel()
	cancelStop := context.AfterFunc(ctx, w.askToStop)
	var reply workerReply
	err := w.jobs.Encode(job)
	if err == nil {
		err = w.replies.Decode(&reply)
	}
	wasStopped := !cancelStop()
	switch {
	case wasStopped:
		w.stop()
		return Result{}, fmt.Errorf("the worker was stopped: %w", ctx.Err())
	case err != nil:
		cmd := w.cmd
		w.stop()
		return Result{}, fmt.Errorf("the worker has ended (%v)", cmd.ProcessState)
	case reply.Error != "":
		return Result{}, errors.New(reply.Error)
	default:
		return reply.Result, nil
	}
}

func (w *workerProcess) start() (err error) {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	cmd := exec.CommandContext(ctx, executable, workerFlag, w.dir)
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Cancel = input.Close
	cmd.WaitDelay = stopTime
	if err := cmd.Start(); err != nil {
		return err
	}
	w.cmd = cmd
	w.jobs = json.NewEncoder(input)
	w.replies = json.NewDecoder(output)
	w.askToStop = cancel
	return nil
}

// stop ends the process, if it is running, and waits for it.
func (w *workerProcess) stop() {
	if w.cmd == nil {
		return
	}
	w.askToStop()
	_ = w.cmd.Wait() // ProcessState tells how the process ended.
	w.cmd = nil
}
