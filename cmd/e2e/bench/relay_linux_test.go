//go:build e2e

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"testing"

	"kirohook/bridge/config"
	"kirohook/cmd/internal/rig"
)

// TestMain turns the test binary into the relay, so that the relay is a process of its own too.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "relay" {
		fmt.Println(relay(os.Args[2], os.Args[3] == "true"))
		return
	}
	m.Run()
}

// startRelay puts the relay in the place of a desk's bridge.
func startRelay(b *testing.B, d *rig.Desk, approves bool) {
	b.Setenv("XDG_STATE_HOME", d.Path(".local/state"))
	paths, err := config.Locate()
	if err != nil || paths.Prepare() != nil {
		b.Fatal(err)
	}
	self, _ := os.Executable()
	d.Tmux.Start(d.Dir, 80, 24, self, "relay", paths.Tunnel, fmt.Sprint(approves))
}

// relay is the least that could work: it stores nothing, rates nothing and checks nobody.
// It sends each request to the chat, unless it approves them all by itself.
func relay(socket string, approves bool) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	plugin, err := listener.Accept()
	if err != nil {
		return err
	}
	orders := json.NewEncoder(plugin)
	if !approves {
		go relayPresses(orders)
	}
	for frames := json.NewDecoder(plugin); ; {
		var frame struct {
			Event struct {
				Type       string
				Properties struct {
					ID       string
					Metadata struct{ Command string }
				}
			}
		}
		if err := frames.Decode(&frame); err != nil {
			return err
		}
		switch asked := frame.Event.Properties; {
		case frame.Event.Type != "permission.asked":
		case approves:
			approve(orders, asked.ID)
		default:
			telegram("sendMessage", object{
				"chat_id": os.Getenv("KIRO_CHAT"), "text": "🔴 RUN: " + asked.Metadata.Command,
				"reply_markup": object{"inline_keyboard": [][]object{{{"text": "RUN", "callback_data": asked.ID}}}},
			}, nil)
		}
	}
}

func relayPresses(plugin *json.Encoder) {
	for offset := 0; ; {
		var updates struct {
			Result []struct {
				ID    int                       `json:"update_id"`
				Press struct{ ID, Data string } `json:"callback_query"`
			}
		}
		telegram("getUpdates", object{"offset": offset, "timeout": 30}, &updates)
		for _, update := range updates.Result {
			offset = update.ID + 1
			approve(plugin, update.Press.Data)
			go telegram("answerCallbackQuery", object{"callback_query_id": update.Press.ID}, nil)
		}
	}
}

func approve(plugin *json.Encoder, request string) {
	_ = plugin.Encode(object{"call": 1, "method": "POST", "url": "/permission/" + request + "/reply", "body": object{"reply": "once"}})
}

type object = map[string]any

func telegram(method string, params object, result any) {
	body, _ := json.Marshal(params)
	response, err := http.Post(os.Getenv("KIRO_TELEGRAM_API")+"/bot"+os.Getenv("KIRO_TELEGRAM_TOKEN")+"/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&result)
}
