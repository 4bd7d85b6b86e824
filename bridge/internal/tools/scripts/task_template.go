package scripts

import (
	"strings"
	"text/template/parse"
)

// fill fills in a Go template. It lets the world choose each branch, goes once
// through a loop, and leaves a gap for whatever a function would compute.
func (t *taskRunner) fill(template string, variables map[string]string) string {
	if !strings.Contains(template, "{{") {
		return template
	}
	tree := parse.New("task")
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(template, "", "", map[string]*parse.Tree{}); err != nil {
		refuse("a template is malformed")
	}
	return t.fillNode(tree.Root, variables)
}

func (t *taskRunner) fillNode(node parse.Node, variables map[string]string) string {
	var branch *parse.BranchNode
	switch node := node.(type) {
	case *parse.ListNode:
		var out strings.Builder
		for i := 0; node != nil && i < len(node.Nodes); i++ {
			if out.WriteString(t.fillNode(node.Nodes[i], variables)); out.Len() > maxText {
				refuse("too much to expand")
			}
		}
		return out.String()
	case *parse.TextNode:
		return string(node.Text)
	case *parse.StringNode:
		return node.Text
	case *parse.FieldNode:
		if value, ok := variables[strings.Join(node.Ident, ".")]; ok {
			return value
		}
	case *parse.IdentifierNode:
		if node.Ident == "exeExt" {
			return ""
		}
	case *parse.ActionNode:
		return t.fillPipe(node.Pipe, variables)
	case *parse.IfNode:
		branch = &node.BranchNode
	case *parse.WithNode:
		branch = &node.BranchNode
	case *parse.RangeNode:
		branch = &node.BranchNode
	}
	switch {
	case branch == nil:
		return unknown
	case t.world.choose(branch.Pipe.String() + " in " + variables["TASK"]):
		return t.fillNode(branch.List, variables)
	}
	return t.fillNode(branch.ElseList, variables)
}

// fillPipe knows a single value, and a variable with a default in either spelling.
func (t *taskRunner) fillPipe(pipe *parse.PipeNode, variables map[string]string) string {
	var args []parse.Node
	for i := len(pipe.Cmds) - 1; i >= 0; i-- {
		args = append(args, pipe.Cmds[i].Args...)
	}
	switch {
	case len(pipe.Decl) > 0:
		return ""
	case len(args) == 1:
		return t.fillNode(args[0], variables)
	case len(args) == 3 && args[0].String() == "default" && args[2].Type() == parse.NodeField:
		if value := variables[args[2].String()[1:]]; value != "" {
			return value
		}
		return t.fillNode(args[1], variables)
	}
	return unknown
}
