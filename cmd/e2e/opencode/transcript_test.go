//go:build e2e

package opencode

import (
	"context"
	"fmt"
	"strings"

	"kirohook/bridge/state"
)

type transcriptReader interface {
	Page(ctx context.Context, session state.Session, before string, messages int) (state.Page, error)
	ChangedFiles(ctx context.Context, session state.Session) ([]state.FileDiff, error)
	Patch(ctx context.Context, session state.Session, file state.FileDiff) (state.FileDiff, error)
}

func (d *instance) transcriptInPages() {
	reader := d.agent.(transcriptReader)
	play := func(task string, asks int) {
		d.task(task)
		for range asks {
			d.allow(d.asked())
		}
		d.ended(state.TurnFinished)
	}
	first := `say Looking. ;; run echo one; echo two; exit 3 ;; write pages.txt a\nb ;; run printf 'x\0y' > pages.bin ;; say First.`
	second := `run seq 1300000 ;; read pages.txt ;; edit pages.txt b => c ;; say Second.`
	play(first, 3)
	play(second, 2)

	call := d.all(state.ToolCalled, d.session.ID)[1].Tool
	if call.Exit == nil || *call.Exit != 3 || call.Result != "two" {
		d.Errorf("the first command ended as %+v", call)
	}

	var told []string
	pages := 0
	for before := ""; pages == 0 || before != ""; pages++ {
		page, err := reader.Page(d.Context(), d.session, before, 3)
		d.must(err)
		var lines []string
		for _, e := range page.Entries {
			switch {
			case e.Step == nil:
				lines = append(lines, string(e.Kind)+" "+e.Text)
			case e.Step.Exit == nil:
				lines = append(lines, e.Step.Tool+" "+e.Step.Status)
			case e.Step.Subject == "seq 1300000":
				lines = append(lines, fmt.Sprint("10 MB of output is small: ", len(e.Text) > 1000 && len(e.Text) < 100_000))
			default:
				lines = append(lines, fmt.Sprintf("%s: %d %q", e.Step.Subject, *e.Step.Exit, strings.TrimSpace(e.Text)))
			}
		}
		told, before = append(lines, told...), page.Older
	}
	d.equal("the transcript", told, []string{
		"task " + first, "reply Looking.", `echo one; echo two; exit 3: 3 "one\ntwo"`, "write completed", `printf 'x\0y' > pages.bin: 0 ""`, "reply First.",
		"task " + second, "10 MB of output is small: true", "read completed", "edit completed", "reply Second.",
	})
	if pages < 4 {
		d.Errorf("it came in %d pages", pages)
	}

	files, err := reader.ChangedFiles(d.Context(), d.session)
	d.must(err)
	var changed []string
	for _, file := range files {
		whole, err := reader.Patch(d.Context(), d.session, file)
		d.must(err)
		changed = append(changed, fmt.Sprintf("%s +%d -%d %q", file.Path, file.Added, file.Removed, whole.Patch))
	}
	d.equal("the files", changed, []string{`pages.bin +0 -0 ""`, `pages.txt +2 -0 "@@ -0,0 +1,2 @@\n+a\n+c\n"`})
}
