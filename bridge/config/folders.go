package config

import (
	"errors"
	"slices"
	"strings"
)

// parseFolders reads folders with commas between them. A folder's name may have spaces.
func parseFolders(text string) (folders []string, err error) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '，' }) {
		if name = tidy(name); name == "" {
			continue
		}
		folder, err := parseProject(name)
		if err != nil {
			return nil, errors.New(`must be the folders that hold your projects, each from / or ~ and with no * or comma, such as ["~/code"]`)
		}
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}
