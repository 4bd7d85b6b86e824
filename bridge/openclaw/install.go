package openclaw

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"sync"
)

// plugin/words.js is a copy of the plugin's phrases in the catalogue.
//go:generate go test -run TestThePluginHasTheCataloguesWords -update

//go:embed plugin hook
var files embed.FS

// Plugin is the folder to install as extensions/kirohook.
func Plugin() fs.FS { return folder("plugin") }

// Hook is the folder to install as hooks/kirohook.
func Hook() fs.FS { return folder("hook") }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(files, name)
	return sub
}

// build is the digest of its own code that a current plugin reports.
var build = sync.OnceValue(func() string {
	hash := sha256.New()
	names, _ := fs.Glob(files, "plugin/*.js")
	for _, name := range names {
		code, _ := files.ReadFile(name)
		hash.Write(code)
	}
	return hex.EncodeToString(hash.Sum(nil))
})
