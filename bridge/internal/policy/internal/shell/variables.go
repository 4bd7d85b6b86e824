package shell

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
)

const (
	// harmless variables change how a program prints or tests, and never what it runs or where it writes.
	harmless = "CI LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC LC_TIME TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR " +
		"CLICOLOR CLICOLOR_FORCE DEBUG VERBOSE V LOG_LEVEL LOGLEVEL PORT HEADLESS SEED DO_NOT_TRACK *_TELEMETRY_DISABLED SOURCE_DATE_EPOCH " +
		"NODE_NO_WARNINGS NODE_DISABLE_COLORS DEBUG_PRINT_LIMIT TS_NODE_TRANSPILE_ONLY ESLINT_USE_FLAT_CONFIG SKIP_ENV_VALIDATION " +
		"UPDATE_SNAPSHOTS UPDATE_GOLDEN UPDATE_EXPECT INSTA_UPDATE RAPID_SEED CGO_ENABLED GOOS GOARCH GOARM GOAMD64 GOMAXPROCS GOGC " +
		"GOMEMLIMIT GODEBUG GOTRACEBACK GOEXPERIMENT GO111MODULE RUST_LOG RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_TEST_THREADS " +
		"RUST_MIN_STACK CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_BUILD_JOBS CARGO_NET_OFFLINE SQLX_OFFLINE PROPTEST_CASES " +
		"PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8 PYTHONIOENCODING PYTHONFAULTHANDLER PYTHONASYNCIODEBUG " +
		"PYTEST_DISABLE_PLUGIN_AUTOLOAD UV_NO_SYNC UV_OFFLINE UV_FROZEN OMP_NUM_THREADS CUDA_VISIBLE_DEVICES TOKENIZERS_PARALLELISM " +
		"GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GIT_MERGE_AUTOEDIT GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_AUTHOR_DATE GIT_COMMITTER_NAME " +
		"GIT_COMMITTER_EMAIL GIT_COMMITTER_DATE GCM_INTERACTIVE DEBIAN_FRONTEND HOMEBREW_NO_AUTO_UPDATE PIP_NO_INPUT GH_PROMPT_DISABLED"
	// stages choose which database and services an application uses.
	stages = "MIX_ENV RAILS_ENV RACK_ENV APP_ENV FLASK_ENV ENV ENVIRONMENT"
	// folders name a place where a tool looks for the project's code, or keeps what it builds.
	folders = "PYTHONPATH MYPYPATH GOCACHE GOTMPDIR CARGO_TARGET_DIR COVERAGE_FILE UV_CACHE_DIR PYTHONPYCACHEPREFIX"

	// steering variables act even without export, because the shell reads them or has most likely exported them already.
	steering = "*PATH HOME PWD OLDPWD IFS ENV SHELL SHELLOPTS USER LOGNAME UID EUID GID EGID USERNAME TMP TEMP TMPDIR TMPPREFIX " +
		"PS0 PS1 PS2 PS3 PS4 PROMPT* BASH* ZSH* ZDOTDIR HIST* GLOB* POSIXLY_CORRECT EXECIGNORE OPTIND RANDOM SRANDOM SECONDS " +
		"LINENO NULLCMD READNULLCMD ARGV0 STTY FCEDIT *PAGER *EDITOR VISUAL BROWSER LESS* *ASKPASS *_PROXY *_proxy *_HOME *_OPTS " +
		"*_OPTIONS *FLAGS *_CONFIG *_CONFIG_DIR *_CONFIG_FILE *_ENV CC CXX LD AR MAKE* LD_* DYLD_* GIT_* GH_* GITHUB_* SSH_* SSL_* GPG_* " +
		"GNUPGHOME XDG_* NODE_* NPM_* npm_* PNPM_* YARN_* BUN_* DENO_* COREPACK_* NVM_* PYTHON* PIP_* UV_* POETRY_* CONDA* PYENV_* " +
		"CGO_* CARGO* RUST* JAVA* MAVEN_* GRADLE_* MIX_* ERL_* ELIXIR_* HEX_* RUBY* GEM_* BUNDLE_* PERL* DOCKER_* KUBE* AWS_* " +
		"CURL_* OPENCODE* KIRO* TMUX* DATABASE_URL PG* path cdpath fpath manpath module_path mailpath fignore psvar watch argv " +
		"commands functions aliases options histchars prompt _"

	// public variables hold no credential.
	public = "USER LOGNAME SHELL PATH HOSTNAME HOST OSTYPE MACHTYPE EDITOR PAGER OLDPWD GOPATH GOROOT GOBIN GOFLAGS JAVA_HOME " +
		"CARGO_HOME VIRTUAL_ENV CONDA_PREFIX CONDA_DEFAULT_ENV NVM_DIR NODE_ENV NODE_OPTIONS BASH_VERSION ZSH_VERSION TERM_PROGRAM " +
		"DISPLAY XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_SESSION_TYPE REPLY"
	numeric = "? $ ! # RANDOM SECONDS LINENO PPID UID EUID EPOCHSECONDS BASHPID PIPESTATUS SHLVL"
)

// lookup gives the values that a variable may have.
func (w *walker) lookup(name string, s scope) []tools.Word {
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		switch {
		case !s.hasArgs || !allLiteral(s.args[:min(n-1, len(s.args))]):
			return []tools.Word{anyWord}
		case n > len(s.args):
			return []tools.Word{literal("")}
		}
		return []tools.Word{oneOf(s.args[n-1])}
	}
	values := s.values(name)
	if at := slices.Index(values, inherited); at >= 0 {
		return slices.Concat(values[:at], values[at+1:], w.fromEnvironment(name, s))
	}
	return values
}

// fromEnvironment gives what is known of a variable that the command has not set.
func (w *walker) fromEnvironment(name string, s scope) (values []tools.Word) {
	switch {
	case listed(name, numeric):
		return []tools.Word{anyNumber}
	case name == "PWD":
		for _, folder := range s.folders {
			values = append(values, w.spell(folder))
		}
		return values
	case name == "HOME" && w.places.Home != "":
		return []tools.Word{literal(w.places.Home)}
	case name == "TMPDIR" && os.Getenv(name) != "":
		return []tools.Word{literal(os.Getenv(name))}
	case !w.lenient() && name != "TMPDIR" && name != "0" && !listed(name, public) && !listed(name, harmless) && !listed(name, stages) && !listed(name, folders):
		w.giveUp(words.PolicyUsesVariable, Shorten(name))
	}
	return []tools.Word{anyWord}
}

// checkVariable reports an assignment that changes what programs do as a part of its own.
func (w *walker) checkVariable(name string, value tools.Word, exported bool) {
	if !w.lenient() && !mayAssign(name, value, exported) {
		w.block(w.newPart(nil), Strays, words.PolicySetsVariable, Shorten(name))
	}
}

func mayAssign(name string, value tools.Word, exported bool) bool {
	if listed(name, harmless) && (value.Certainty <= tools.Plain || !exported) || value.Certainty == tools.Literal && harmlessValue(name, value.Text) {
		return true
	}
	isGo := strings.HasPrefix(name, "GO") && !strings.Contains(name, "_")
	return !exported && !isGo && !listed(name, steering) && !listed(name, folders)
}

// harmlessValue knows the everyday values of variables whose other values are not harmless.
func harmlessValue(name, value string) bool {
	each := func(list string) bool {
		return !slices.ContainsFunc(strings.Fields(value), func(flag string) bool { return !listed(flag, list) })
	}
	switch name {
	case "PAGER", "GIT_PAGER", "GH_PAGER", "MANPAGER":
		return value == "" || value == "cat"
	case "EDITOR", "VISUAL", "GIT_EDITOR":
		return value == "true" || value == ":"
	case "NODE_ENV":
		return listed(value, "test development production")
	case "NODE_OPTIONS":
		return each("--max-old-space-size=* --max_old_space_size=* --experimental-vm-modules --no-warnings --no-deprecation " +
			"--enable-source-maps --trace-warnings --trace-deprecation --openssl-legacy-provider --experimental-strip-types")
	case "GOFLAGS":
		return each("-count=* -tags=* -race -v -trimpath -mod=readonly -mod=vendor -buildvcs=false -p=*")
	case "GOWORK", "GOPROXY":
		return value == "off"
	case "GOTOOLCHAIN":
		return value == "local"
	case "RUSTFLAGS", "RUSTDOCFLAGS":
		return each("-D -A -W -Dwarnings -Awarnings warnings dead_code unused")
	case "MAVEN_OPTS", "GRADLE_OPTS", "JAVA_OPTS":
		return each("-Xmx* -Xms* -Xss*")
	case "PYTHONWARNINGS":
		return listed(value, "ignore error default always")
	case "DJANGO_SETTINGS_MODULE":
		return strings.Contains(value, "test")
	case "MPLBACKEND", "QT_QPA_PLATFORM":
		return listed(value, "Agg agg offscreen")
	}
	return listed(name, stages) && listed(value, "test testing dev development")
}
