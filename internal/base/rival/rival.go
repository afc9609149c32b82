// Package rival runs the bot of an earlier commit as another process, so that a
// match is against the real thing and the project keeps no copy of it.
package rival

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// FirstRelease is the commit of version 1.
const FirstRelease = "f11e9d6"

// Build compiles today's main package in dir, a path from the top of the
// checkout, against the code of a commit. It returns the program's path.
func Build(commit, dir string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	tree := filepath.Join(cache, "jadewar-rivals", commit, filepath.FromSlash(dir))
	if err := errors.Join(os.RemoveAll(tree), os.MkdirAll(tree, 0o755)); err != nil {
		return "", err
	}
	const script = `set -e; cd "$(git rev-parse --show-toplevel)"; git archive -o "$1/tree.tar" "$2"
tar -xf "$1/tree.tar" -C "$1"; mkdir -p "$1/$3"; cp -R "$3/." "$1/$3"; cd "$1"; go build -o rival "./$3"`
	if out, err := exec.Command("sh", "-c", script, "sh", tree, commit, dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the bot of %s: %w: %s", commit, err, out)
	}
	return filepath.Join(tree, "rival"), nil
}

// A Process answers each Question on its standard input with an Answer on its standard output, in gob.
type Process[Question, Answer any] struct {
	cmd       *exec.Cmd
	input     io.Closer
	questions *gob.Encoder
	answers   *gob.Decoder
}

// Start runs a program that [Build] made, on one thread.
func Start[Question, Answer any](path string) (*Process[Question, Answer], error) {
	cmd := exec.Command(path)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
	input, errIn := cmd.StdinPipe()
	output, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	return &Process[Question, Answer]{cmd, input, gob.NewEncoder(input), gob.NewDecoder(bufio.NewReader(output))}, cmd.Start()
}

// Ask sends a question and waits for its answer.
func (p *Process[Question, Answer]) Ask(q Question) (a Answer, err error) {
	if err := p.questions.Encode(q); err != nil {
		return a, err
	}
	err = p.answers.Decode(&a)
	return a, err
}

// Close ends the program, which must exit when its input does.
func (p *Process[Question, Answer]) Close() error { return errors.Join(p.input.Close(), p.cmd.Wait()) }
