package risk

const (
	// Other programs may ignore the flag, or take it for a file's name.
	honoursDryRun = "git|kubectl|helm|npm|pnpm|yarn|bun|cargo|poetry|uv|aws|rsync|rclone|wrangler|docker|docker-compose|" +
		"apt|apt-get|restic|borg|semantic-release|release-it|deno|jsr|dart|flutter|mix|netlify|firebase|make|just|eksctl"
	honoursHelp = honoursDryRun + "|gh|glab|gcloud|az|terraform|pulumi|cdk|vercel|fly|flyctl|heroku|prisma|kirohook|" +
		"opencode|openclaw|doctl|twine|gem|supabase|systemctl|serverless|sam|alembic"
)

// rehearses reports whether the call only says what it would do.
func (c call) rehearses() bool {
	for i, arg := range c.args {
		switch {
		case arg == "--":
			return false
		case i > 0 && like(c.args[i-1], "-e|-o|-m|--exclude|--message|--push-option|--tag"):
		case arg == "--help" && i == len(c.args)-1, arg == "help" && c.name == "aws" && c.is("aws !s3 * * help $"):
			return like(c.name, honoursHelp)
		case like(arg, "--dry-run|--dry-run=client|--dry-run=server|--dry-run=true|--dryrun"):
			return like(c.name, honoursDryRun) && !anyLike(c.args, "--no-dry-run|--dry-run=none|--dry-run=false")
		}
	}
	return false
}
