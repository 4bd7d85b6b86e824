package opencode

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func clip(t *testing.T, value any) (texts []string) {
	t.Helper()
	data, err := json.Marshal(value)
	if err == nil {
		data, err = io.ReadAll(iotest.HalfReader(newClipper(strings.NewReader(string(data)))))
	}
	if err == nil {
		err = json.Unmarshal(data, &texts)
	}
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func TestACutLeavesValidJSONWhereverItFalls(t *testing.T) {
	for _, short := range []int{0, 1, 2, 3, 5, 6, 8, 11} {
		text := strings.Repeat("x", maxText-short) + "\"<长\\\n😀"
		got := clip(t, []string{text, "next"})
		if whole := len(text) <= maxText; (got[0] == text) != whole || isCut(got[0]) == whole || got[1] != "next" {
			t.Errorf("%d short of the limit gave %q and %q", short, got[0][maxText-12:], got[1])
		}
	}
}

func TestManyLongTextsFitOneFrame(t *testing.T) {
	texts := strings.Repeat(`"`+strings.Repeat("x", maxText)+`",`, 20)
	line, err := readLine(bufio.NewReader(newClipper(strings.NewReader("[" + texts + `"last"]` + "\n"))))
	if got := string(line); err != nil || isCut(got[:maxText]) || !strings.HasSuffix(got, cutMark+`","last"]`+"\n") {
		t.Errorf("got %d bytes, %v", len(line), err)
	}
}

func TestFiftyMegabytesOfTextAreNeverHeld(t *testing.T) {
	megabyte := strings.Repeat("x", 1<<20)
	pieces := []io.Reader{strings.NewReader(`data: {"type":"session.text.ended","data":{"text":"`)}
	for range 50 {
		pieces = append(pieces, strings.NewReader(megabyte))
	}
	pieces = append(pieces, strings.NewReader(`"}}`+"\n"))
	line, err := readLine(bufio.NewReader(newClipper(io.MultiReader(pieces...))))
	if err != nil || len(line) > maxText+100 || !json.Valid(line[len("data:"):]) {
		t.Errorf("got %d bytes, %v", len(line), err)
	}
}
