package scripts

import (
	"regexp"
	"strings"
)

// MixAlias gives the tasks that an alias in mix.exs stands for, each with its arguments.
// The file is a program, so only a plain list of strings is understood.
func MixAlias(disk Disk, dir, name string) (tasks []string, err error) {
	defer catch(&err)
	_, text := first(disk, dir, "mix.exs")
	if !strings.Contains(text, "aliases") {
		return nil, nil
	}
	text = regexp.MustCompile(`(?m)^\s*#.*$`).ReplaceAllString(text, "")
	// The same key is used elsewhere in the file, as in preferred_envs: [test: :test],
	// so the search starts at the aliases: their function if there is one, else their list.
	start := regexp.MustCompile(`(?s)defp?\s+aliases\b.*?(\n\s*defp?\s|\z)`).FindString(text)
	if start == "" {
		list := regexp.MustCompile(`aliases:?\s*\[`).FindStringIndex(text)
		if list == nil {
			refuse("the aliases are not a plain list")
		}
		start = text[list[0]:]
	}
	const quoted = `"(?:[^"\\#]|\\.)*"`
	key := regexp.MustCompile(`[\s\[,]"?` + regexp.QuoteMeta(name) + `"?:\s+`)
	value := regexp.MustCompile(`^(?:` + quoted + `|\[\s*(?:` + quoted + `\s*,?\s*)*\])\s*(?:,|\])`)
	for _, found := range key.FindAllStringIndex(start, -1) {
		rest := start[found[1]:]
		if strings.HasPrefix(rest, ":") {
			continue
		}
		list := value.FindString(rest)
		if list == "" {
			refuse("the alias %s is not a plain list", name)
		}
		for _, task := range regexp.MustCompile(quoted).FindAllString(list, -1) {
			tasks = append(tasks, strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(task[1:len(task)-1]))
		}
	}
	return tasks, nil
}
