package openclaw

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// A Claim is a chat or topic that a gateway keeps for one machine.
type Claim struct {
	state.Address
	// Machine is the id. A bridge of an older version has no real one, and no Name.
	Machine, Name string
	// Account is the gateway's Telegram account that serves it.
	Account string
	// Vacant says that the gateway's config names the chat, and that no bridge has come for it yet.
	Vacant bool `json:"-"`
}

// Claims is what a gateway's plugin has stored. It is zero for an older plugin.
type Claims struct {
	All []Claim
	// Invited are the chats that asked to pair.
	Invited []Claim
	// Configured is the chat that the gateway's config named when the plugin last looked.
	Configured int64
}

// ClaimsFile is where the plugin keeps its claims, in a gateway's state folder.
func ClaimsFile(folder string) string { return filepath.Join(folder, pluginID, "claims.json") }

// ReadClaims reads a gateway's state folder, so the gateway need not run.
func ReadClaims(folder string) Claims {
	var file struct {
		Notes struct {
			Invited []Claim
			Basis   string
		}
		Claims []Claim
	}
	// The plugin sets a damaged file aside, and the bridges then claim their chats again.
	if data, _ := config.ReadFile(ClaimsFile(folder)); json.Unmarshal(data, &file) != nil {
		return Claims{}
	}
	for i, claim := range file.Claims {
		file.Claims[i].Vacant = claim.Machine == "(nobody)"
	}
	var basis state.Address
	_ = json.Unmarshal([]byte(file.Notes.Basis), &basis)
	return Claims{All: file.Claims, Invited: file.Notes.Invited, Configured: basis.Chat}
}

// AccountOf is the account that a chat last asked to pair through, or else the one of its claim. It may be empty.
func (c Claims) AccountOf(chat int64) string {
	for _, claim := range slices.Concat(c.Invited, c.All) {
		if claim.Chat == chat && claim.Account != "" {
			return claim.Account
		}
	}
	return ""
}
