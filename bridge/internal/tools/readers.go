package tools

// readerUsage has the programs whose usage says all that they do. Where GNU and
// macOS disagree on whether a flag takes a value, it is listed as taking none, so
// that the next word is still judged as a path.
func readerUsage(name string) usage {
	switch name {
	// These read files.
	case "cat":
		return "-AbeEnstTuv --number,number-nonblank,show-all,show-ends,show-tabs,show-nonprinting,squeeze-blank read..."
	case "head":
		return "-#qvz -nc= --lines,bytes= --quiet,silent,verbose read..."
	case "tail":
		return "-#fFqrvz -nc= --lines,bytes,pid= --follow=? --quiet,silent,verbose,retry read..."
	case "wc":
		return "-clLmw --bytes,chars,lines,words,max-line-length read..."
	case "nl":
		return "-p -bdfhilnsvw= --body-numbering,number-format,number-width,number-separator,starting-line-number= read..."
	case "sort":
		return "-bcCdfghiMmnRrsuVz -ktS= -o=write --output=write --key,field-separator= " +
			"--reverse,unique,numeric-sort,human-numeric-sort,general-numeric-sort,version-sort,ignore-case,stable,check,zero-terminated read..."
	case "uniq":
		return "-cdDiuz -fs= --count,repeated,unique,ignore-case read write"
	case "cut":
		return "-nswz -bcdf= --bytes,characters,delimiter,fields,output-delimiter= --complement,only-delimited read..."
	case "paste":
		return "-sz -d= --serial --delimiters= read..."
	case "join":
		return "-i -12aejotv= read read"
	case "comm":
		return "-123iz read read"
	case "cmp":
		return "-blsxz -in= --silent,quiet,verbose read read"
	case "diff", "colordiff":
		return "-#abBcdEiNpqrstTuwyZ -CIUWxF= -X=read --unified,context,color=? --exclude,label,width,ignore-matching-lines= " +
			"--brief,recursive,new-file,text,side-by-side,suppress-common-lines,ignore-all-space,ignore-space-change,ignore-blank-lines,ignore-case,strip-trailing-cr,report-identical-files search..."
	case "tac", "rev", "zcat", "gzcat", "bzcat", "xzcat", "cksum", "sum", "tsort":
		return "read..."
	case "fold", "fmt", "expand", "unexpand":
		return "-#abs -w= -t=? read..."
	case "column":
		return "-tnxe -cos= --table --separator= read..."
	case "od":
		return "-abcdfilosvx -AjNt= -w=? read..."
	case "hexdump":
		return "-bcCdovx -ens= read..."
	case "xxd":
		return "+ps,plain -abCeEipu -cglos= stop read"
	case "strings":
		return "-#a -nt= read..."
	case "base64":
		return "-dDi -bw= --decode --wrap= read"
	case "iconv":
		return "-cs -ft= --from-code,to-code= read..."
	case "md5", "md5sum", "sha1sum", "sha224sum", "sha256sum", "sha384sum", "sha512sum", "b2sum", "shasum":
		return "-bcqrt -a= --algorithm= --binary,check,quiet,status,tag,text,ignore-missing read..."
	case "bat", "batcat":
		return "-Anp -lr= --plain,number,show-all --language,line-range,style,color= read..."
	case "file":
		return "-bhiIkL --brief,mime,mime-type,mime-encoding,dereference read..."
	case "nm", "objdump", "readelf", "otool", "size":
		return "-aCdDghlLnprsStTuUvVWx --demangle,syms,headers,disassemble read..."
	case "zipinfo":
		return "-12hlmstv read text..."
	case "cloc", "tokei", "scc":
		return "--by-file,files,quiet --exclude,exclude-dir,sort= list..."

	// These look at names and sizes.
	case "ls":
		return "-1@aAbBcCdeFfgGhHiklLmnNoOpPqQrRsStTuUvxX -I= --color,classify=? --sort,time,time-style,ignore,hide,block-size,format= " +
			"--all,almost-all,directory,human-readable,recursive,reverse,full-time,group-directories-first,inode,size list..."
	case "eza", "exa", "lsd":
		return "-1aAdDFhlrRT -ILs= --all,long,tree,git,git-ignore,group-directories-first --level,depth,sort,ignore-glob= --color,icons=? list..."
	case "tree":
		return "-aACdDfFghiJnpqQrsStuUvx -ILP= --dirsfirst,noreport,prune,du,gitignore,matchdirs --charset,filelimit,sort= list..."
	case "stat":
		return "-FLlnqrstx -cf= --format,printf= --dereference,terse list..."
	case "du":
		return "-0aAbcghHkLmPsSx -dBt= --max-depth,exclude,threshold= --all,apparent-size,human-readable,summarize,total list..."
	case "df":
		return "-aghHiklmPT --human-readable,total --output=? list..."
	case "getfacl", "lsattr", "mdls":
		return "list..."
	case "realpath", "readlink":
		return "-efmnqsLP --canonicalize,canonicalize-missing,no-symlinks --relative-to=list list..."

	// These print what they are given, or a fact about the machine.
	case "tr":
		return "-cCdstu --delete,squeeze-repeats,complement text..."
	case "basename", "dirname":
		return "-az -s= text..."
	case "seq":
		return "-#w -fs= text..."
	case "which", "whereis", "type":
		return "-afpPst text..."
	case "pwd":
		return "-LP"
	case "uname":
		return "-aimnoprsv --all,machine,kernel-name,kernel-release"
	case "id", "groups":
		return "-gGnru text"
	case "hostname":
		return "-fsiI"
	case "whoami", "arch", "tty", "logname", "mount", "vm_stat", "lscpu", "clear", "sync":
		return "stop"
	case "nproc":
		return "--all"
	case "uptime", "free", "locale", "lsb_release", "uuidgen":
		return "-abcdghikmprs"
	case "sw_vers":
		return "+productName,productVersion,buildVersion"
	case "getconf", "cal":
		return "text..."
	case "tput":
		return "name..."
	case "pgrep", "pidof":
		return "-acfilnovx -dgPuU= --full,list-full,list-name,count text..."
	case "lsof":
		return "-anlPtw -cdpu= -is=? text..."
	case "ss":
		return "-46aHlnptux text..."
	case "netstat":
		return "-46alnprtuv -f= name"
	}
	return ""
}

// reader judges a program of readerUsage.
func reader(sh Shell, name string, args []Word) (known bool) {
	u := readerUsage(name)
	if u == "" {
		return false
	}
	c := u.judge(sh, name, args)
	if len(c.operands) == 0 && among(name, "ls eza exa lsd tree du") {
		sh.List(literal("."))
	}
	if output, ok := readerOutput(sh, c); ok && c.unknown == "" {
		sh.Prints(output)
	}
	return true
}
