package handout

import (
	"bytes"
	"image"
	_ "image/jpeg" // Telegram shows these two formats as photos.
	_ "image/png"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"kirohook/bridge/internal/markup"
)

// isPhoto reports whether Telegram takes a file as a photo. Any other picture goes as a document.
func isPhoto(data []byte) bool {
	const mostBytes, mostPixelsAround, steepest = 10 << 20, 10_000, 20
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && len(data) <= mostBytes && size.Width+size.Height <= mostPixelsAround &&
		max(size.Width, size.Height) <= steepest*min(size.Width, size.Height)
}

// mask hides the secrets in a text file, and leaves every other byte as it is. A
// binary file would be spoilt by that, so one with KiroHook's own token is refused.
func (f *File) mask(tokens *strings.Replacer) error {
	coding := codingOf(f.Data)
	if coding == nil {
		if text := string(f.Data); tokens.Replace(text) != text {
			return ErrSecret
		}
		return nil
	}
	text, err := coding.NewDecoder().String(string(f.Data))
	if err != nil {
		return err
	}
	if masked := markup.MaskWidely(tokens.Replace(text)); masked != text {
		f.Masked = true
		f.Data, err = coding.NewEncoder().Bytes([]byte(masked))
	}
	return err
}

// codingOf is nil for a binary file, which it knows as git does: by a zero byte near the start.
// Masking reads only ASCII, so UTF-8 and GBK alike need no decoding.
func codingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0:
		return nil
	}
	return encoding.Nop
}
