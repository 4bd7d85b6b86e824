package opencode

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func clip(t *testing.T, value any) (texts []string, size int) {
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
	return texts, len(data)
}

func TestACutLeavesValidJSONWhereverItFalls(t *testing.T) {
	for short := range 12 {
		text := strings.Repeat("x", maxText-short) + "\"<长\\\n😀"
		got, _ := clip(t, []string{text, "next"})
		if whole := len(text) <= maxText; (got[0] == text) != whole || isCut(got[0]) == whole || got[1] != "next" {
			t.Errorf("%d short of the limit gave %q and %q", short, got[0][maxText-12:], got[1])
		}
	}
}

func TestManyLongTextsFitOneFrame(t *testing.T) {
	texts := make([]string, 20)
	for i := range texts {
		texts[i] = strings.Repeat("x", maxText)
	}
	if got, size := clip(t, texts); size > maxFrame || isCut(got[0]) || !isCut(got[19]) {
		t.Errorf("got %d bytes; the first has %d and the last %d", size, len(got[0]), len(got[19]))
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
