package config

import (
	"slices"
	"strings"
	"testing"
)

func TestProjectsAreFoldersAsPeopleWriteThem(t *testing.T) {
	t.Setenv("HOME", "/home/u")
	for _, value := range []string{`["~/my code/", "/srv/项目"]`, `"~/my code, /srv/项目"`, `"~/my code，/srv/项目，~/my code"`} {
		if s, err := Parse([]byte("projects = " + value)); err != nil || !slices.Equal(s.Projects, []string{"/home/u/my code", "/srv/项目"}) {
			t.Errorf("%s gave %q, %v", value, s.Projects, err)
		}
	}
	for _, value := range []string{`["code"]`, `["~/code/*"]`, `["~/code", "work"]`} {
		if _, err := Parse([]byte("projects = " + value)); err == nil || !strings.Contains(err.Error(), `line 1: projects must be`) {
			t.Errorf("%s gave %v", value, err)
		}
	}
}
