package words

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"kirohook/bridge/state"
)

func TestFillingAPhrase(t *testing.T) {
	files := Phrase{en: "%s has %d files", one: "%s has %d file", zh: "%s 有 %d 个文件"}
	folder := state.Text{English: "home", Chinese: "主目录"}
	for _, c := range []struct{ got, want string }{
		{files.In("en", "a", 0), "a has 0 files"},
		{files.In("en", "a", 1), "a has 1 file"},
		{files.In("fr", "a", 2), "a has 2 files"},
		{files.In("zh", folder, 1), "主目录 有 1 个文件"},
		{files.In("en", "<b>", 2), "<b> has 2 files"},
		{files.HTML("en", "<b>", 2), "&lt;b&gt; has 2 files"},
		{files.HTML("en", Verbatim("<b>"), 2), "&lt;b&gt; has 2 files"},
		{files.HTML("en", Safe("<b>a</b>"), 2), "<b>a</b> has 2 files"},
		{files.Label("en", "<b>", 2), "<b> has 2 files"},
		{Literal("100%s").In("zh"), "100%s"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestAnErrorKeepsItsLanguagesUntilItIsReworded(t *testing.T) {
	inner := Phrase{en: "no file (%s)", zh: "没有文件（%s）"}.Err(fs.ErrNotExist)
	outer := Phrase{en: "failed: %s", zh: "失败：%s"}.Err(inner)
	want := state.Text{English: "failed: no file (file does not exist)", Chinese: "失败：没有文件（file does not exist）"}
	if got := TextOf(outer); got != want || !errors.Is(outer, fs.ErrNotExist) {
		t.Errorf("got %q", got)
	}
	if got := TextOf(fmt.Errorf("then %w", outer)); got != Verbatim("then "+want.English) {
		t.Errorf("the reworded error is %q", got)
	}
}
