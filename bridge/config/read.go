package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const maxFile = 8 << 20

// ReadFile reads a config, ours or another program's. It gives nil, and no
// error, for a file that is not there.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if len(data) > maxFile {
		return nil, fmt.Errorf("%s is over %d MB, too large for a config", path, maxFile>>20)
	}
	return data, err
}
