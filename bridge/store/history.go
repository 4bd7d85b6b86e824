package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/state"
)

var bySource = indexed.Index[Request]{Key: func(r *Request) (string, bool) { return r.Source, true }}

// Archive moves a settled request from Requests into the history, or corrects it there.
func (tx *Tx) Archive(r Request) {
	tx.Requests.Delete(r.ID)
	words := []string{r.ID, r.Command, r.Kind, r.Project, r.Title, r.Risk, string(r.Outcome)}
	if r.Answer != nil {
		words = append(words, string(r.Answer.Place), r.Answer.By, r.Answer.Rule)
	}
	r.Diff = ""
	if r.Answer == nil || r.Answer.Decision != state.Always {
		r.Offer = nil
	}
	tx.exec("REPLACE INTO history (id, source, settled, words, doc) VALUES (?, ?, ?, ?, ?)",
		r.ID, r.Source, r.Settled.UnixMilli(), strings.ToLower(strings.Join(words, " ")), tx.encode(r))
}

// FindRequest finds an open or settled request by its short id or OpenCode's.
func (tx *Tx) FindRequest(id string) (Request, bool) {
	if id == "" {
		return Request{}, false
	}
	if r, ok := tx.Requests.Get(id); ok {
		return r, true
	}
	for r := range tx.Requests.Under(&bySource, id) {
		return r, true
	}
	return queryOne[Request](tx, "SELECT doc FROM history WHERE id = ?1 OR source = ?1 LIMIT 1", id)
}

// RequestsBySource lists the open and settled requests that have an id of
// OpenCode's. Two agents may have given the same one.
func (tx *Tx) RequestsBySource(source string) []Request {
	open := slices.Collect(tx.Requests.Under(&bySource, source))
	return append(open, query[Request](tx, "SELECT doc FROM history WHERE source = ?", source)...)
}

// History lists settled requests that contain filter in any letter case, newest first.
func (tx *Tx) History(filter string, limit int) []state.Request {
	return append([]state.Request{}, query[state.Request](tx,
		"SELECT doc FROM history WHERE instr(words, ?) ORDER BY seq DESC LIMIT ?", strings.ToLower(filter), limit)...)
}

// ReadHistory is History for a database that no bridge has open. It changes nothing.
func ReadHistory(path, filter string, limit int) ([]state.Request, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return []state.Request{}, nil
	}
	db, err := connect(path, "mode=ro")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	tx := Tx{db: db, statements: map[string]*sql.Stmt{}}
	settled := tx.History(filter, limit)
	return settled, tx.err
}

// SettledSince lists the requests that settled at or after a time.
func (tx *Tx) SettledSince(since time.Time) []Request {
	return query[Request](tx, "SELECT doc FROM history WHERE settled >= ?", since.UnixMilli())
}

// SettledInPhase is SettledSince for those of one session that are in a phase.
func (tx *Tx) SettledInPhase(since time.Time, session, phase string) []Request {
	return query[Request](tx, "SELECT doc FROM history WHERE settled >= ? AND doc ->> 'session' = ? AND doc ->> 'phase' = ?", since.UnixMilli(), session, phase)
}

// AnsweredCalls lists, oldest first, the requests of some tool calls of a session that settled within a span.
// They have only their call, their answer and their outcome.
func (tx *Tx) AnsweredCalls(session string, calls []string, within state.Span) []state.Request {
	return query[state.Request](tx, `SELECT json_object('call', doc ->> 'call', 'answer', doc -> 'answer', 'outcome', doc ->> 'outcome', 'settled', doc ->> 'settled')
		FROM history WHERE settled BETWEEN ? AND ? AND doc ->> 'session' = ? AND doc ->> 'call' IN (SELECT value FROM json_each(?))
		ORDER BY settled`, within.From.UnixMilli(), within.To.UnixMilli(), session, tx.encode(calls))
}

// Precedents lists the newest approvals that no rule gave, and every rejection and high risk.
// A command that holds such words may bring a few other requests along.
func (tx *Tx) Precedents(approvals int) []Request {
	return query[Request](tx, `SELECT doc FROM history WHERE instr(words, ' rejected ') OR instr(words, ' high ') OR seq IN
		(SELECT seq FROM history WHERE instr(words, ' approved ') AND NOT instr(words, ' approved rule ') ORDER BY seq DESC LIMIT ?)
		ORDER BY seq DESC`, approvals)
}

// HistoryMark changes whenever a request is archived.
func (tx *Tx) HistoryMark() int64 {
	mark, _ := queryOne[int64](tx, "SELECT CAST(coalesce(max(seq), 0) AS TEXT) FROM history")
	return mark
}

// keptDeliveries bounds the log of messages, whatever the retention.
const keptDeliveries = 10_000

// Prune deletes expired notes, and history and finished deliveries older than
// retention, which is for ever if 0.
func (tx *Tx) Prune(retention time.Duration) {
	var before int64
	if retention > 0 {
		before = tx.Now.Add(-retention).UnixMilli()
	}
	clear(tx.readNotes)
	tx.exec("DELETE FROM notes WHERE expires < ?", tx.Now.UnixMilli())
	tx.exec("DELETE FROM history WHERE settled < ?", before)
	tx.exec(`DELETE FROM deliveries WHERE NOT live AND (created < ? OR id <= (SELECT max(id) FROM deliveries) - ?)
		AND id NOT IN (SELECT report.value FROM deliveries AS digest, json_each(digest.body, '$.gathered') AS report WHERE digest.live)`,
		before, keptDeliveries)
}
