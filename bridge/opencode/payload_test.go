package opencode

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"kirohook/bridge/state"
)

// spooledPicture is a file on the disk that begins as a PNG does.
func spooledPicture(t *testing.T, size int) (state.File, []byte) {
	data := append([]byte("\x89PNG\r\n\x1a\n"), bytes.Repeat([]byte{0xFB}, size)...)
	path := filepath.Join(t.TempDir(), "spooled")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return state.File{Name: "a.png", Spooled: "spooled", Path: path, Size: int64(len(data))}, data
}

func TestPicturesAreReadOnlyAsTheirCallIsWritten(t *testing.T) {
	small, smallData := spooledPicture(t, 0)
	large, largeData := spooledPicture(t, 1<<20+1)
	body, media, err := v1Body(state.Prompt{Folder: t.TempDir(), Files: []state.File{small, {Data: []byte("%PDF-1")}, large}}, choice{})
	if err != nil {
		t.Fatal(err)
	}
	if len(media[2].Data) > 0 {
		t.Error("a picture was read into memory")
	}
	p, err := newPayload(body, media)
	if err != nil {
		t.Fatal(err)
	}
	written, err := io.ReadAll(p.reader())
	if err != nil || int64(len(written)) != p.size() {
		t.Fatalf("wrote %d bytes of %d: %v", len(written), p.size(), err)
	}
	type part struct{ URL string }
	var got struct{ Parts []part }
	encoded := base64.StdEncoding.EncodeToString
	want := []part{
		{}, {"data:image/png;base64," + encoded(smallData)}, {"data:application/pdf;base64,JVBERi0x"}, {"data:image/png;base64," + encoded(largeData)},
	}
	if err := json.Unmarshal(written, &got); err != nil || !slices.Equal(got.Parts, want) {
		t.Errorf("got %.60q, %v", got.Parts, err)
	}
}

func TestAPictureThatShrinksOrGoesFailsItsCall(t *testing.T) {
	for name, spoil := range map[string]func(string) error{
		"shrinks": func(path string) error { return os.Truncate(path, 50) },
		"goes":    os.Remove,
	} {
		file, _ := spooledPicture(t, 100)
		e := enclose(file)
		p, err := newPayload(e.url(), []enclosure{e})
		if err != nil || spoil(file.Path) != nil {
			t.Fatal("cannot prepare the picture", err)
		}
		if written, err := io.ReadAll(p.reader()); err == nil {
			t.Errorf("a picture that %s was written as %s", name, written)
		}
	}
}
