package risk

// tunnelRules are for programs that let other machines reach a local port or terminal.
var tunnelRules = []rule{
	{"ssh|autossh -R=*", opensShell},
	{"ssh|autossh -L=0.0.0.0:*|-D=0.0.0.0:*|-g", opensShell},
	{"ngrok|cpolar|loophole|telebit|tunwg|portr|jprq http|https|tcp|tls|start|start-all|tunnel|path", opensShell},
	{"cloudflared --url|--hello-world !access", opensShell},
	{"cloudflared|wrangler tunnel run|quick-start", opensShell},
	{"lt|localtunnel|tunnelto -p|--port", opensShell},
	{"tmole|tunnelmole|pagekite|pagekite.py|pinggy|untun|rathole *", opensShell},
	{"frpc|natapp|sshx|tmate|kickstart|tty-share !verify|status", opensShell},
	{"ttyd|gotty *", opensShell},
	{"bore local", opensShell},
	{"zrok|expose|herd|valet|ddev|sail|lando share", opensShell},
	{"devtunnel|upterm host", opensShell},
	{"chisel client .. r:*", opensShell},
	{"chisel server", opensShell},
	{"inlets|inlets-pro .. client", opensShell},
	{"code|code-insiders|cursor tunnel !status|kill|unregister", opensShell},
	{"tailscale funnel|serve * !status|reset|off", opensShell},
	{"tailscale up|set --ssh", opensShell},
	{"kubectl port-forward|proxy --address=0.0.0.0*|--address=::", opensShell},
	{"gh codespace|cs ports visibility .. *:public|*:org", opensShell},
	{"expo start --tunnel", opensShell},
	{"netlify|ntl dev --live", opensShell},
	{"upnpc -a|-r", opensShell},
}
