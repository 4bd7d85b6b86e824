package risk

// cloudPrograms share their verbs, wherever in the command those stand.
const cloudPrograms = "gcloud|az|azd|doctl|hcloud|linode-cli|linode|vultr-cli|scw|oci|ibmcloud|aliyun|tccli|openstack|civo|exo|yc|cf|" +
	"heroku|fly|flyctl|vercel|vc|netlify|ntl|railway|render|wrangler|firebase|supabase|amplify|eb|copilot|dokku|koyeb|convex|" +
	"pscale|turso|neon|neonctl|atlas|upstash|databricks|modal|confluent|cloudflared|fastly|stripe|serverless|sls|sam|sst|cdk|cdktf|" +
	"kamal|zappa|chalice|pulumi|shopify|sf|platform|upsun"

// beforeVerb skips a command's groups, but not a word that makes the rest a name.
const beforeVerb = " ..!list|describe|show|help|logs|read|config|new|ssh|components|extension "

var cloudRules = []rule{
	{"aws * delete*|terminate-*|deregister-*|purge-*|remove-*|batch-delete-*|stop-*instance*|stop-db-*|reboot-*|schedule-key-deletion|disable-*|release-address|close-account|leave-organization|stop-logging", deletesRemote},
	{"aws * cancel-spot-*|revoke-*|disassociate-*|detach-*|put-bucket-versioning", deletesRemote},
	{cloudPrograms + beforeVerb + "restore|resize|reset|wipe|erase|rebuild|drop|flush|shutdown|power-off|poweroff|suspend !list|describe", deletesRemote},
	{"aws s3 rm|rb", deletesRemote},
	{"aws s3 sync --delete", deletesRemote},
	{"aws s3 sync * s3://*", publishes},
	{"aws s3 mv s3://* --recursive", deletesRemote},
	{"aws s3 --acl=public*", changesAccess},
	{"aws s3api put-bucket-acl|put-object-acl|put-bucket-policy|put-public-access-block|put-bucket-lifecycle*", changesAccess},
	{"aws iam create-*|attach-*|detach-*|put-*|add-*|update-*", changesAccounts},
	{"aws ec2 authorize-security-group-*|revoke-security-group-*|modify-snapshot-attribute", changesAccess},
	{"aws * deploy|create-stack|update-stack|execute-change-set|update-function-*|update-service|create-deployment|start-deployment|publish-*version|update-environment|change-resource-record-sets|send-command|run-instances|modify-db-*", deploys},
	{"aws secretsmanager put-secret-value|update-secret|rotate-secret", changesSecrets},
	{"gsutil|s3cmd|s5cmd|mc|azcopy|b2|ossutil|obsutil|coscli|coscmd|rbd rm|rb|del|remove|delete|delete-*|purge", deletesRemote},
	{"gsutil rsync -d", deletesRemote},
	{"gsutil iam|acl|defacl ch|set", changesAccess},
	{"s3cmd setacl|setpolicy", changesAccess},
	{"swift delete", deletesRemote},
	{"s3cmd|mc|azcopy|gcloud .. sync|mirror|rsync --delete*|--remove", deletesRemote},
	{"rclone delete|deletefile|purge|sync|move|cleanup|rmdirs", deletesRemote},
	{"hdfs|hadoop dfs|fs -rm|-rmr", deletesRemote},
	{"hdfs namenode -format", wipesDisk},
	{"gcloud .. add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy", changesAccounts},
	{"gcloud iam .. keys create", changesSecrets},
	{"gcloud compute firewall-rules create|update", changesAccess},
	{"az role|ad .. create|create-for-rbac|reset", changesAccounts},
	{"gcloud|az .. instances|vm stop|reset|deallocate", deletesRemote},
	{"az deployment .. create", deploys},
	{"az webapp|containerapp|functionapp .. up|config-zip|swap", deploys},
	{cloudPrograms + beforeVerb + "delete|delete-*|destroy|terminate|purge|rm|remove|*:delete|*:destroy|*:remove|*:reset|*:disable", deletesRemote},
	{"aliyun|tccli|hcloud * delete*|terminate*|destroy*|release*|stopinstance*|reboot*|reset*", deletesRemote},
	{cloudPrograms + beforeVerb + "deploy|*:deploy|promote|*:promote|rollback|*:rollback|redeploy|publish|*:release|*:distribute|set-traffic|update-traffic !list|describe|show|help|logs|status", deploys},
	{"vercel|vc --prod !build", deploys},
	{"vercel|vc $ !-v|-h", deploys},
	{"railway|azd|pulumi up|down|update", deploys},
	{"cf push", deploys},
	{"fly|flyctl launch", deploys},
	{"fly|flyctl|wrangler|supabase secret|secrets set|unset|put|import", changesSecrets},
	{"fly|flyctl scale count 0", deletesRemote},
	{"heroku config:set|config:unset|ps:scale|ps:stop|maintenance:on", deploys},
	{"heroku pg:backups:restore|pg:copy|pg:push", losesData},
	{"supabase db push", deploys},
	{"firebase database:set", losesData},
	{"amplify|shopify .. push", deploys},
	{"cap .. deploy*", deploys},
	{"surge|gh-pages|aws-nuke|cloud-nuke", deploys},
	{"mkdocs|hugo|docusaurus|hexo|ng|mike|dep|deno|deployctl|clasp|anchor|truffle gh-deploy|deploy", deploys},
	{"forge script --broadcast", deploys},
	{"cast send|publish", deploys},
	{"ko|colmena apply", deploys},
	{"convex import --replace*", losesData},

	{"terraform destroy", deletesRemote},
	{"terraform apply|taint|force-unlock|import", deploys},
	{"terraform run-all|run apply|destroy", deploys},
	{"terraform state|workspace rm|push|mv|delete", deletesRemote},
	{"ansible-playbook !--check|-C|--syntax-check|--list-*", deploys},
	{"ansible -a=*state=absent*|-m=reboot", deletesRemote},
	{"salt|salt-call|puppet .. state.apply|state.highstate|apply|cmd.run !--noop", deploys},
}
