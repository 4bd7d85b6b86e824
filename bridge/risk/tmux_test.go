package risk

import "testing"

func TestTmuxIsRatedByWhatItRuns(t *testing.T) {
	for command, want := range map[string]Level{
		`tmux new-session -d -s a ';' send-keys -t a 'rm -rf build' Enter`: High,
		`tmux list-sessions \; run-shell 'rm -rf build'`:                   High,
		`tmux -L x 'list-sessions;' neww 'rm -rf build'`:                   High,
		`tmux new-s -d 'rm -rf build'`:                                     High,
		`tmux respawn-window -k -t a 'rm -rf build'`:                       High,
		`tmux pipe-pane -t a 'rm -rf build'`:                               High,
		`tmux -c 'rm -rf build'`:                                           High,
		`tmux if-shell 'rm -rf build' ls`:                                  High,
		`tmux if -b true "run-shell 'rm -rf build'"`:                       High,
		`tmux set-hook -g pane-exited "run 'rm -rf build'"`:                High,
		`tmux set-buffer -b x 'rm -rf build'`:                              High,
		`tmux list-panes -F '#(rm -rf build)'`:                             High,
		`tmux send-keys -t a rm Space -rf Space build Enter`:               High,
		`tmux send-keys -t a C-c 'git push' ' --force' C-m`:                High,
		`tmux send-keys -t a 'npm test' Enter`:                             Medium,
		`tmux send-keys -t a C-c`:                                          Medium,
		`tmux new-session -d -s a ';' split-window 'npm run dev'`:          Medium,
		`tmux new-session -d 'ls; pwd;'`:                                   Medium,
		`tmux ';'`:                                                         Medium,
		`tmux list-sessions`:                                               Low,
	} {
		if got := Command(command, nil); got.Level != want {
			t.Errorf("%s is %s (%s), want %s", command, got.Level, got.Why("en"), want)
		}
	}
}
