package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// reachesOutside says why a program asks wherever it stands. A project's script
// may hold programs that are not known, so these have to be named.
func reachesOutside(name string) (why words.Phrase, ok bool) {
	switch {
	case among(name, "ssh scp sftp rsync mosh nc ncat netcat socat telnet ftp lftp tftp ping dig nslookup host whois traceroute nmap "+
		"http https xh aria2c grpcurl websocat ab wrk hey ngrok cloudflared tailscale ssh-copy-id ssh-keyscan mail mailx sendmail svn hg hub "+
		"aws gcloud gsutil bq az doctl flyctl fly heroku vercel netlify wrangler firebase supabase railway rclone s3cmd "+
		"kubectl oc helm kustomize skaffold argocd terraform tofu terragrunt pulumi cdk sam serverless sls ansible ansible-playbook packer "+
		"psql pg_dump pg_restore createdb dropdb mysql mysqldump mysqladmin mariadb mongo mongosh redis-cli nats proxychains proxychains4 torsocks"):
		return words.ToolUsesNetwork, true
	case among(name, "brew port mas apt apt-get aptitude dpkg yum dnf rpm zypper pacman apk snap flatpak nix nix-env nix-shell "+
		"softwareupdate installer choco winget scoop"):
		return words.ToolInstalls, true
	case among(name, "sudo doas su pkexec run0 chroot nsenter unshare kill pkill killall fuser renice shutdown reboot halt poweroff "+
		"systemctl service launchctl crontab at defaults osascript open xdg-open pbcopy xclip screen "+
		"umount diskutil hdiutil fdisk parted wipefs mkswap tmutil csrutil spctl networksetup scutil pmset nvram iptables nft ufw pfctl "+
		"useradd userdel usermod passwd chsh dscl visudo vagrant minikube kind k3d colima limactl multipass kirohook opencode openclaw"),
		strings.HasPrefix(name, "mkfs"):
		return words.ToolActsOutside, true
	case among(name, "security op vault pass gpg ssh-add ssh-keygen secret-tool sops doppler pbpaste"):
		return words.ToolShowsSecret, true
	}
	return words.Phrase{}, false
}

// judgeDocker allows looking at the containers and images of the usual daemon.
func judgeDocker(sh Shell, name string, args []Word) {
	const listing usage = "-alqs -fn= --all,quiet,size,latest,no-trunc,no-stream,digests,services,short --filter,format,last,status= text..."
	const logs usage = "-ft -n= --follow,timestamps,no-color,no-log-prefix --tail,since,until= text..."
	if name == "docker-compose" {
		name, args = "docker", slices.Concat([]Word{literal("compose")}, args)
	}
	if len(args) > 0 && args[0].is("compose", "container", "image", "volume", "network") {
		name, args = name+" "+args[0].Text, args[1:]
	}
	if strings.HasSuffix(name, "compose") {
		c := usage("-f=read -p= --file=read --project-name,profile= stop").parse(name, args)
		c.reportFlags(sh)
		for _, file := range c.values("-f", "--file") {
			if strings.Contains(file.Text, ":") {
				sh.Ask(words.ToolUsesNetwork, name)
			}
		}
		args = c.operands
	}
	if len(args) == 0 {
		sh.Unknown(name)
		return
	}
	switch name += " " + args[0].shown(); {
	case args[0].is("ps", "ls", "images", "version", "info", "stats", "port"):
		listing.judge(sh, name, args[1:])
	case args[0].is("logs"):
		logs.judge(sh, name, args[1:])
	case args[0].is("push"):
		sh.Ask(words.ToolPushes, name)
	case args[0].is("inspect", "config"):
		sh.Ask(words.ToolShowsSecret, name)
	default:
		sh.Ask(words.ToolActsOutside, name)
	}
}

// judgeTmux allows looking at sessions and panes.
func judgeTmux(sh Shell, args []Word) {
	// A semicolon starts another command. In a format, #( runs one, and a name in capitals is a variable of the environment.
	risky := slices.ContainsFunc(args, func(w Word) bool {
		_, format, _ := strings.Cut(w.Text, "#{")
		return w.Certainty != Literal || strings.HasSuffix(w.Text, ";") || strings.Contains(w.Text, "#(") || format != strings.ToLower(format)
	})
	switch {
	case len(args) == 1 && args[0].is("-V"):
	case risky || len(args) == 0:
		sh.Ask(words.ToolActsOutside, "tmux")
	case args[0].is("ls", "list-sessions", "list-windows", "list-panes", "list-clients", "lsw", "lsp", "has-session", "has"):
		usage("-as -Ft=").judge(sh, "tmux "+args[0].Text, args[1:])
	case args[0].is("capture-pane", "capturep"):
		// With no -p it fills the buffer that the person pastes from.
		if c := usage("-eJNpq -ESt=").judge(sh, "tmux capture-pane", args[1:]); !c.has("-p") {
			sh.Unknown("tmux capture-pane")
		}
	default:
		sh.Ask(words.ToolActsOutside, "tmux "+args[0].Text)
	}
}
