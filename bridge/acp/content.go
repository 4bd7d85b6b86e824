package acp

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/state"
)

// taskOf turns a prompt into a task. A link is passed by name and not read
// here, so that OpenCode's own permissions decide whether it may be.
func taskOf(prompt []sdk.ContentBlock) (task state.Task, err error) {
	var texts []string
	attach := func(name, mime, encoded string) error {
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return fmt.Errorf("the attachment %q is not base64: %w", name, err)
		}
		task.Files = append(task.Files, state.File{Name: name, MIME: mime, Data: data})
		return nil
	}
	for _, block := range prompt {
		switch {
		case block.Text != nil:
			texts = append(texts, block.Text.Text)
		case block.Image != nil:
			name := fmt.Sprintf("image-%d.%s", len(task.Files)+1, path.Base(block.Image.MimeType))
			err = attach(name, block.Image.MimeType, block.Image.Data)
		case block.ResourceLink != nil:
			texts = append(texts, location(block.ResourceLink.Uri))
		case block.Resource != nil && block.Resource.Resource.TextResourceContents != nil:
			resource := block.Resource.Resource.TextResourceContents
			texts = append(texts, fmt.Sprintf("<resource name=%q>\n%s\n</resource>", location(resource.Uri), resource.Text))
		case block.Resource != nil && block.Resource.Resource.BlobResourceContents != nil:
			resource := block.Resource.Resource.BlobResourceContents
			err = attach(path.Base(location(resource.Uri)), *cmp.Or(resource.MimeType, new("application/octet-stream")), resource.Blob)
		default:
			err = errors.New("a prompt may hold only text, images and resources")
		}
		if err != nil {
			return task, err
		}
	}
	if task.Text = strings.Join(texts, "\n\n"); strings.TrimSpace(task.Text) == "" && task.Files == nil {
		return task, errors.New("the prompt is empty")
	}
	return task, nil
}

func location(uri string) string {
	if parsed, err := url.Parse(uri); err == nil && parsed.Scheme == "file" && parsed.Path != "" {
		return strings.TrimSuffix(parsed.Path+"#"+parsed.Fragment, "#")
	}
	return uri
}
