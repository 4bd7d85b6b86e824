package opencode

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// A choice is the mode and the model that a session runs with.
type choice struct{ mode, provider, model, variant string }

func (c choice) modelID() string {
	if c.model == "" {
		return ""
	}
	return c.provider + "/" + c.model
}

// with is the choice after a prompt's own.
func (c choice) with(p state.Prompt) choice {
	c.mode = cmp.Or(p.Mode, c.mode)
	if p.Model != "" && p.Model != c.modelID() {
		c.provider, c.model, _ = strings.Cut(p.Model, "/")
		c.variant = ""
	}
	return c
}

// messageID is in OpenCode's form, which sorts by time. Its random end is the
// key's mark, by which a later try knows it.
func messageID(key string, at time.Time) string {
	return fmt.Sprintf("msg_%012x%s", at.UnixMilli()<<12&(1<<48-1), keyMark(key))
}

func keyMark(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:7])
}

// chooses reports whether a prompt names something that OpenCode must offer.
func chooses(p state.Prompt) bool { return p.Model != "" || p.Mode != "" || p.Command != "" }

// checkOffered refuses what OpenCode would accept and only then fail on.
func checkOffered(p state.Prompt, offered state.Choices) error {
	for _, named := range []struct {
		kind, id string
		among    []state.Choice
	}{{"model", p.Model, offered.Models}, {"agent", p.Mode, offered.Modes}, {"command", p.Command, offered.Commands}} {
		if named.id != "" && !slices.ContainsFunc(named.among, func(c state.Choice) bool { return c.ID == named.id }) {
			return fmt.Errorf("%w: OpenCode has no %s %q", state.ErrRefused, named.kind, named.id)
		}
	}
	return nil
}

func modeChoices(modes []mode) []state.Choice {
	choices := []state.Choice{}
	for _, m := range modes {
		if m.primary {
			choices = append(choices, state.Choice{ID: m.id, Name: m.name})
		}
	}
	return choices
}

type slashCommand struct{ Name, Description string }

func commandChoices(commands []slashCommand) []state.Choice {
	choices := []state.Choice{}
	for _, c := range commands {
		choices = append(choices, state.Choice{ID: c.Name, Name: shorten(cmp.Or(c.Description, c.Name), 200)})
	}
	return choices
}

// maxInline bounds a text file that goes into the conversation whole.
const maxInline = 256 << 10

// attach sorts a task's files into media, which a model takes as they are,
// and a note. Any other type would fail this turn and every later one, so the
// note quotes a text file, and names a saved copy of the rest.
func attach(folder string, files []state.File) (media []enclosure, note string, err error) {
	folder = cmp.Or(folder, os.TempDir())
	removeOldSaved(folder)
	for _, file := range files {
		if file, err = load(file); err != nil {
			return nil, "", fmt.Errorf("%w: %w", state.ErrRefused, words.FileLost.Err(file.Name, err))
		}
		switch {
		case isMedia(file.MIME):
			media = append(media, enclose(file))
		case file.Len() <= maxInline && utf8.Valid(file.Data) && !bytes.Contains(file.Data, []byte{0}):
			note += fmt.Sprintf("\n\n<attached-file name=%q>\n%s\n</attached-file>", file.Name, file.Data)
		default:
			path, err := save(folder, file)
			if err != nil {
				return nil, "", fmt.Errorf("saving the file %q for OpenCode: %w", file.Name, err)
			}
			note += fmt.Sprintf("\n\n<attached-file name=%q saved-at=%q/>", file.Name, path)
		}
	}
	return media, note, nil
}

func isMedia(mime string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"}, mime)
}

// load tells a file's type by its start. It reads a spooled one whole only if it may be quoted in the prompt.
func load(file state.File) (state.File, error) {
	if file.Spooled == "" {
		file.MIME = http.DetectContentType(file.Data)
		return file, nil
	}
	from, err := os.Open(file.Path)
	if err != nil {
		return file, err
	}
	defer func() { _ = from.Close() }()
	start, err := io.ReadAll(io.LimitReader(from, 512))
	if file.MIME = http.DetectContentType(start); err == nil && !isMedia(file.MIME) && file.Len() <= maxInline {
		file.Data, err = os.ReadFile(file.Path)
		file.Size = 0
	}
	return file, err
}
