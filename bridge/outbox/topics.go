package outbox

import (
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// topicPause is how long messages go to the main chat after a topic could not be made.
const topicPause = time.Hour

var (
	topicOf     = store.Note[int64]{Name: "topic"}
	directoryOf = store.Note[string]{Name: "topic-directory"}
)

// Directory is the working folder of the project whose topic this is, if any.
func Directory(tx *store.Tx, at state.Address) string {
	directory, _ := directoryOf.Get(tx, at.Chat, at.Topic)
	return directory
}

// intoTopic points a message at its project's topic, or turns it into the call that makes one.
func (o *Outbox) intoTopic(tx *store.Tx, d store.Delivery, message state.Message) state.Message {
	if !o.Topics || d.Directory == "" || !o.pace.group {
		return message
	}
	if topic, ok := topicOf.Get(tx, o.To.Chat, d.Directory); ok {
		message.To.Topic = topic
	} else if tx.Now.After(o.noTopics) {
		return state.Message{To: o.To, Key: message.Key + "-topic", NewTopic: state.Project(d.Directory)}
	}
	return message
}

func (o *Outbox) keepTopic(tx *store.Tx, directory string, topic int64) {
	topicOf.Put(tx, topic, o.To.Chat, directory)
	directoryOf.Put(tx, directory, o.To.Chat, topic)
}

// loseTopic sends a project to the main chat, since the person closed or
// deleted its topic. A new one is made once that note has expired.
func (o *Outbox) loseTopic(tx *store.Tx, topic int64) {
	if directory := Directory(tx, state.Address{Chat: o.To.Chat, Topic: topic}); directory != "" {
		store.Note[int64]{Name: topicOf.Name, Life: 24 * time.Hour}.Put(tx, o.To.Topic, o.To.Chat, directory)
	}
}
