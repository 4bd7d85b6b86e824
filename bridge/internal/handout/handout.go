// Package handout reads a project's files for the chat. It refuses what must
// not leave the machine, and masks the secrets in text. It reads the disk and
// runs git, so it is never called within a change.
package handout

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"kirohook/bridge/internal/checkpoint"
	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
)

// MostMegabytes is the largest file that Telegram takes from a bot.
const MostMegabytes = 50

// A Refusal is why a file is not handed out. The chat has a phrase for each.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNoProject Refusal = "the session's folder is no project"
	ErrOutside   Refusal = "it is outside the project"
	ErrGit       Refusal = "it is in .git"
	ErrSecret    Refusal = "it holds credentials"
	ErrMissing   Refusal = "there is no such file"
	ErrFolder    Refusal = "it is a folder"
	ErrSpecial   Refusal = "it is a device, a pipe or a socket"
	ErrEmpty     Refusal = "it is empty"
	ErrTooLarge  Refusal = "it is over Telegram's limit"
	// The person may overrule these two.
	ErrIgnored      Refusal = "git ignores it"
	ErrMaybeIgnored Refusal = "git could not say whether it ignores it"
)

var barred = map[policy.Bar]error{
	policy.BarNoProject: ErrNoProject, policy.BarOutside: ErrOutside, policy.BarGit: ErrGit, policy.BarSecret: ErrSecret,
}

// File is a project's file, ready to be sent.
type File struct {
	state.File
	// Path is where it is in its project.
	Path string
	// Photo says that Telegram takes it as a picture, and Masked that its text was changed.
	Photo, Masked bool
}

// Read reads the file that a path names from a session's folder. With agreed, git
// is not asked. tokens takes KiroHook's own secrets out of a text.
func Read(ctx context.Context, folder, path string, agreed bool, tokens *strings.Replacer) (File, error) {
	found, err := find(policy.Outgoings(folder), path)
	if err != nil {
		return File{}, err
	}
	if !agreed {
		if ignored, err := checkpoint.Ignores(ctx, found.Project, found.Path); err != nil {
			return File{}, ErrMaybeIgnored
		} else if ignored {
			return File{}, ErrIgnored
		}
	}
	data, err := readWhole(found)
	if err != nil {
		return File{}, err
	}
	file := File{File: state.File{Name: filepath.Base(found.Path), Data: data}, Path: found.Path, Photo: isPhoto(data)}
	return file, file.mask(tokens)
}

// find takes a path as it is written, or else without what people and models put around one.
func find(judge func(string) policy.Outgoing, path string) (policy.Outgoing, error) {
	found := judge(path)
	if found.Bar == 0 && found.Info == nil {
		found = judge(bare(path))
	}
	switch {
	case found.Bar != 0:
		return found, barred[found.Bar]
	case found.Info == nil:
		return found, ErrMissing
	case found.Info.IsDir():
		return found, ErrFolder
	case !found.Info.Mode().IsRegular():
		return found, ErrSpecial
	}
	return found, checkSize(found.Info.Size())
}

func checkSize(size int64) error {
	if size == 0 {
		return ErrEmpty
	} else if size > MostMegabytes<<20 {
		return ErrTooLarge
	}
	return nil
}

// readWhole reads the very file that was judged, although the agent may be changing the project meanwhile.
func readWhole(found policy.Outgoing) ([]byte, error) {
	// Opening a pipe that has taken the file's place must not wait for a writer.
	file, err := os.OpenFile(filepath.Join(found.Project, found.Path), os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failure.Err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !os.SameFile(info, found.Info) || !info.Mode().IsRegular() {
		return nil, ErrMissing
	}
	if err := checkSize(info.Size()); err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
