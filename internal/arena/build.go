package arena

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The worker's packages, relative to the root of the repository.
const (
	workerDir   = "internal/arena/worker"
	protocolDir = "internal/arena/protocol"
)

// buildWorker compiles the worker program into dir, and returns its path. The worker contains the bots of the given
// commit, or those of the working tree if the commit is empty. The current directory must be inside the repository.
func buildWorker(ctx context.Context, commit, dir string) (string, error) {
	module, err := runCommand(ctx, "", "go", "env", "GOMOD")
	if err != nil {
		return "", err
	}
	source := filepath.Dir(module)
	buildDir, err := os.MkdirTemp(dir, "worker")
	if err != nil {
		return "", err
	}
	buildDir, err = filepath.Abs(buildDir)
	if err != nil {
		return "", err
	}
	if commit != "" {
		repository := source
		source = filepath.Join(buildDir, "source")
		defer func() { _ = os.RemoveAll(source) }()
		if err := exportCommit(ctx, repository, commit, source); err != nil {
			return "", err
		}
	}
	// Windows needs the extension, and other systems ignore it. With -trimpath, Go's build cache is used although the
	// source is in a new directory each time.
	program := filepath.Join(buildDir, "worker.exe")
	_, err = runCommand(ctx, source, "go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./"+workerDir)
	if err != nil {
		return "", err
	}
	return program, nil
}

// exportCommit writes the files of a commit to the new directory target. It takes the worker's own packages from the
// working tree, so that both ends of the pipe use the same protocol.
func exportCommit(ctx context.Context, repository, commit, target string) error {
	if err := os.Mkdir(target, 0o755); err != nil {
		return err
	}
	const archive = "commit.tar"
	_, err := runCommand(ctx, repository, "git", "archive", "-o", filepath.Join(target, archive), commit)
	if err != nil {
		return err
	}
	if _, err := runCommand(ctx, target, "tar", "-xf", archive); err != nil {
		return err
	}
	for _, dir := range []string{workerDir, protocolDir} {
		if err := os.RemoveAll(filepath.Join(target, dir)); err != nil {
			return err
		}
		if err := os.CopyFS(filepath.Join(target, dir), os.DirFS(filepath.Join(repository, dir))); err != nil {
			return err
		}
	}
	return nil
}

// resolveCommit returns the full hash of a commit that is named in any way that git accepts.
func resolveCommit(ctx context.Context, name string) (string, error) {
	hash, err := runCommand(ctx, "", "git", "rev-parse", "--verify", "--end-of-options", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("cannot find the commit %q: %w", name, err)
	}
	return hash, nil
}

// runCommand runs a program in dir and returns its output. An error includes what the program wrote to standard error.
func runCommand(ctx context.Context, dir, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", program, args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}
