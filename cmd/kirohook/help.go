package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kirohook/bridge/locale"
)

// helpInTheLanguage translates the help when it is asked for, so that no other run pays for it.
func helpInTheLanguage(root *cobra.Command) {
	show := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		eachHelpText(root, func(owner *cobra.Command, text *string) {
			switch name := owner.Name(); *text {
			case "help for " + name:
				*text = locale.Say("help for %s", name)
			case "version for " + name:
				*text = locale.Say("version for %s", name)
			case "Help about any command":
				*text = locale.Say("Help about any command")
			case "Generate the autocompletion script for the specified shell":
				*text = locale.Say("Generate the autocompletion script for the specified shell")
			default:
				*text = locale.Name(*text)
			}
		})
		var help strings.Builder
		out := cmd.OutOrStdout()
		cmd.SetOut(&help)
		show(cmd, args)
		cmd.SetOut(out)
		cmd.Print(translateHeadings(help.String(), cmd.CommandPath()))
	})
}

// translateHeadings translates the lines that cobra itself adds to a command's help. A usage template
// would do the same, but text/template calls methods by name, so the linker would have to keep them all.
func translateHeadings(help, command string) string {
	const more = `Use "%s [command] --help" for more information about a command.`
	headings := map[string]string{
		"Usage:": locale.Say("Usage:"), "Examples:": locale.Say("Examples:"),
		"Available Commands:": locale.Say("Available Commands:"), "Additional Commands:": locale.Say("Additional Commands:"),
		"Global Flags:": locale.Say("Global Flags:"), "Flags:": locale.Say("Flags:"),
		fmt.Sprintf(more, command): locale.Say(`Use "%s [command] --help" for more information about a command.`, command),
	}
	lines := strings.Split(help, "\n")
	for i, line := range lines {
		lines[i] = cmp.Or(headings[line], line)
	}
	return strings.Join(lines, "\n")
}

// eachHelpText visits the descriptions of a command, of its flags, and of the commands below it.
func eachHelpText(cmd *cobra.Command, visit func(owner *cobra.Command, text *string)) {
	visit(cmd, &cmd.Short)
	visit(cmd, &cmd.Long)
	for _, group := range cmd.Groups() {
		visit(cmd, &group.Title)
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { visit(cmd, &flag.Usage) })
	for _, below := range cmd.Commands() {
		eachHelpText(below, visit)
	}
}
