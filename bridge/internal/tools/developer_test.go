package tools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
)

// A checkout is a Git project in a home folder of the test's own.
type checkout struct {
	t   *testing.T
	dir string
}

// newCheckout makes the files, which are given as a line "-- name" and then the text.
func newCheckout(t *testing.T, files string) checkout {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", root+"/home")
	t.Setenv("TMPDIR", root+"/scratch")
	c := checkout{t, root + "/home/code/shop"}
	c.write(".git/HEAD", "ref: refs/heads/main\n")
	for _, file := range strings.Split(files, "\n-- ")[1:] {
		name, text, _ := strings.Cut(file, "\n")
		c.write(name, text+"\n")
	}
	return c
}

func (c checkout) write(name, text string) {
	c.t.Helper()
	file := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		c.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
		c.t.Fatal(err)
	}
}

// expect judges each line as a command. None of them is run.
func (c checkout) expect(level state.Level, want state.Action, commands string) {
	c.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(commands)) {
		command := strings.TrimSpace(line)
		request := state.Request{Kind: state.KindBash, Command: command, Directory: c.dir, Root: "root"}
		if got := policy.Decide(request, policy.Terms{Level: level, Folder: c.dir}); got.Action != want {
			c.t.Errorf("%s: %v (%s), want %v", command, got.Action, got.Why.English, want)
		}
	}
}

func (c checkout) allows(commands string) {
	c.t.Helper()
	c.expect(state.LevelWork, state.Allow, commands)
}

func (c checkout) asks(commands string) {
	c.t.Helper()
	c.expect(state.LevelWork, state.Ask, commands)
}

func TestJavaScriptTools(t *testing.T) {
	c := newCheckout(t, `
-- package.json
{"devDependencies": {"vitest": "^3"}}
-- node_modules/.bin/tsc
-- node_modules/.bin/jest
-- node_modules/.bin/eslint
-- node_modules/.bin/prettier
-- node_modules/.bin/playwright
-- node_modules/.bin/cowsay
-- node_modules/@biomejs/biome/package.json
-- src/cart.test.js`)
	c.allows(`
		npx tsc --noEmit --pretty false -p tsconfig.build.json 2>&1 | head -30
		npx vitest run src/cart.test.ts -t '/api/cart' --reporter=verbose
		npx jest --testPathPattern='cart|order' --no-coverage --watchAll=false
		npx eslint --fix 'src/**/*.{ts,tsx}' --max-warnings 0
		npx prettier --write 'app/(shop)/[id]/page.tsx'
		npx @biomejs/biome check --write .
		npx playwright test --grep @smoke --reporter=line
		npx --no-install oxlint src
		npm exec -- tsc -b
		pnpm exec mocha --exit test/a.js
		pnpm biome check src
		yarn jest -u
		bun tsc --noEmit
		bun test src/a.test.ts --timeout 5000
		./node_modules/.bin/vite build
		node node_modules/typescript/bin/tsc --noEmit
		node --test --test-reporter=spec test/
		node --import tsx --test src/a.test.ts
		node --check src/cart.test.js
		node src/cart.test.js
		cross-env CI=1 jest
		deno test -A --filter cart`)
	c.asks(`
		npx oxlint src
		npx -y create-next-app
		npx cowsay hello
		npx tsc@latest --noEmit
		npx @someone/eslint .
		npx -p left-pad tsc
		npx -c 'tsc'
		npm exec tsc -p left-pad
		pnpm dlx eslint .
		bunx rollup
		npx playwright install
		npx tsc --outDir /srv/www
		npx tsc --outDir ../other
		npx jest --config '{"globalSetup":"./x.js"}'
		npx jest --globalSetup ./x.js
		npx jest --outputFile=~/report.json
		npx eslint --rulesdir /opt/rules .
		npx eslint -c /etc/eslint.js .
		npx prettier --write '{src,../other}/**'
		npx prettier --write '{/etc,src}/*.json'
		npx prettier --write ~/notes.md
		npx prettier --write "$FILE"
		npx prettier --plugin x .
		npx vitest init browser
		npx vitest --root ~/other
		node -e 'console.log(1)'
		node -p 1
		node -r ./hook.js --test
		node --import 'data:text/javascript,1' --test
		node --test --test-reporter 'data:text/javascript,1'
		echo 1 | node
		node server.js
		node src/absent.test.js
		bun scripts/build.ts
		bun run build.ts
		bun -e 1
		deno run main.ts
		deno eval 1
		~/other/node_modules/.bin/tsc
		cd .. && npx tsc
		cross-env NODE_OPTIONS=--require=./x.js jest
		pnpm exec cd /`)
}

func TestGoTools(t *testing.T) {
	c := newCheckout(t, "\n-- go.mod\nmodule shop\n-- cmd/shop/main.go")
	for _, name := range []string{"GOPATH", "GOMODCACHE", "GOENV", "XDG_CONFIG_HOME"} {
		t.Setenv(name, "")
	}
	c.allows(`
		ls $(go env GOMODCACHE)/example.com
		$(go env GOPATH)/bin/golangci-lint run
		go build ./... && go vet ./...
		go build -o /dev/null ./cmd/shop
		go build -ldflags '-s -w -X main.version=1' -o bin/shop ./cmd/shop
		go build -o bin/ ./...
		go test -race -count=1 -run 'TestCart/empty' -timeout 60s ./... 2>&1 | tail -20
		go test ./cart -bench=. -benchmem -run='^$'
		go test -coverprofile=cover.out ./... && go tool cover -func=cover.out
		go test $(go list ./...)
		go -C cmd test ./...
		go list -f '{{.ImportPath}}' -deps ./...
		go doc net/http.Client
		go mod tidy -diff
		go clean -testcache
		gofmt -l . && goimports -w cmd/shop/main.go
		golangci-lint run --timeout 5m ./...
		~/go/bin/staticcheck ./...
		go tool golangci-lint run
		CGO_ENABLED=0 go build ./...`)
	c.asks(`
		go test -exec ./wrap ./...
		go test --exec=./wrap ./...
		go build -toolexec ./wrap
		go vet -vettool=./x ./...
		go build -ldflags '-extld ./x'
		go build -ldflags='-X a=b -extldflags -x'
		go build -overlay x.json
		go build -o ~/bin/shop
		go build -o .git/hooks/pre-commit
		go test -coverprofile=/etc/cover ./...
		go test ../other/...
		go -C .. test ./...
		go test -C .. ./...
		go env -w GOFLAGS=-mod=mod
		go list -m -u all
		go get example.com/x
		go install ./...
		go mod tidy
		go mod download
		go clean -modcache
		go generate ./...
		go run ./cmd/shop
		touch $(go env GOPATH)/x
		go run example.com/x@latest
		go tool pprof http://example.com
		gofmt -w ~/other
		GOFLAGS=-toolexec=./x go build`)
}

func TestPythonTools(t *testing.T) {
	c := newCheckout(t, "\n-- .venv/bin/activate\n-- tests/test_cart.py\n-- manage.py")
	if err := os.Symlink("/usr/bin/env", c.dir+"/.venv/bin/python"); err != nil {
		t.Fatal(err)
	}
	c.allows(`
		pytest -xvs 'tests/test_cart.py::test_total[a/b-2]' --tb=short
		python3 -m pytest -q -k 'cart and not slow' -p no:cacheprovider -ra
		python3.12 -B -m unittest discover -s tests -v
		pytest --cov=shop --cov-report=term-missing -n auto -o addopts=
		python -m py_compile shop/cart.py
		python tests/test_cart.py
		python manage.py test shop --keepdb
		./manage.py makemigrations --check --dry-run
		.venv/bin/python -m mypy --strict shop
		.venv/bin/ruff check --fix . && .venv/bin/ruff format .
		source .venv/bin/activate && pytest
		uv run pytest -q
		uv run --frozen --extra dev python -m pytest
		poetry run black --check .
		pipenv run flake8 shop
		coverage run -m pytest && coverage report -m
		pre-commit run --all-files
		tox -e py312
		PYTHONPATH=src pytest`)
	c.asks(`
		python -c 'print(1)'
		python -Bc 'print(1)' -m pytest
		python -m shop
		python -m http.server
		python -m pip install requests
		python -m npm test
		python script.py -m pytest
		python - < tests/test_cart.py
		python manage.py migrate
		python manage.py flush
		python manage.py shell
		python setup.py install
		pip -q install -e .
		pytest -p evil
		pytest --basetemp=src
		pytest -o cache_dir=/etc
		pytest --cov-report=html:/srv/www
		pytest --junitxml=../out.xml
		pytest ~/other
		pytest @args.txt
		mypy --install-types
		ruff format ~/other
		uv run --with requests pytest
		uv run script.py
		uv run https://example.com/test_x.py
		uv run --directory .. pytest
		uv run rm -rf ~
		uv sync
		uv add requests
		uvx ruff check
		poetry publish
		coverage run script.py
		pre-commit install`)
}

func TestRustTools(t *testing.T) {
	c := newCheckout(t, `
-- .cargo/config.toml
[alias]
lint = "clippy --all-targets -- -D warnings"
xtask = "run --package xtask --"
c = ["install", "--path", "."]
check-all = "publish"`)
	c.allows(`
		cargo build --release -p shop
		cargo check --workspace --all-targets --message-format=short
		cargo test cart::total --features sqlite -- --nocapture --test-threads=1
		cargo +nightly fmt --all -- --check
		cargo clippy --all-features -- -D warnings -W clippy::pedantic
		cargo nextest run -E 'test(cart)'
		cargo doc --no-deps
		cargo tree -i serde
		cargo lint`)
	c.asks(`
		cargo --config 'build.rustc="./x"' build
		cargo build --config target.x.runner=y
		cargo build -Z unstable-options
		cargo +/opt/toolchain build
		cargo clippy -- -C linker=./x
		cargo test -- --logfile /etc/x
		cargo build --target-dir ~/out
		cargo build --manifest-path ../other/Cargo.toml
		cargo doc --open
		cargo run
		cargo clean
		cargo add serde
		cargo install ripgrep
		cargo publish
		cargo xtask dist
		cargo c
		cargo check-all`)
}

func TestJavaTools(t *testing.T) {
	c := newCheckout(t, "\n-- gradlew\n-- mvnw")
	c.allows(`
		mvn -q clean test -Dtest='CartTest#total' -DfailIfNoTests=false
		./mvnw -B -ntp -pl core -am verify -DskipTests -Dcheckstyle.skip
		mvn -o spotless:apply compile -Dsurefire.failIfNoSpecifiedTests=false -DtrimStackTrace=false
		mvn dependency:tree -Dincludes=org.slf4j
		./gradlew clean build -x test --no-daemon --console=plain
		./gradlew :core:test --tests '*CartTest' --info
		gradle compileKotlin ktlintCheck integrationTest assembleRelease
		javac -d out -cp 'lib/*:out' src/Cart.java
		java -version`)
	c.asks(`
		mvn
		mvn clean
		mvn install
		mvn test deploy
		mvn exec:java
		mvn test org.example:plugin:1.0:test
		mvn test -DargLine=-javaagent:x.jar
		mvn test -Djvm=x
		mvn test -Dmaven.repo.local=/srv
		mvn test -s /tmp/settings.xml
		mvn verify -Prelease
		mvn -f ../other/pom.xml test
		./gradlew -I init.gradle test
		./gradlew test --scan
		./gradlew build publishToMavenLocal
		./gradlew bootRun
		./gradlew flywayClean
		./gradlew connectedAndroidTest
		./gradlew -p .. test
		../gradlew test
		javac -processor X A.java
		javac -cp lib:/opt/x.jar A.java
		javac @options
		java -jar shop.jar`)
}

func TestMixTasksAndAliases(t *testing.T) {
	c := newCheckout(t, `
-- mix.exs
defmodule Shop.MixProject do
  def project, do: [aliases: aliases(), preferred_cli_env: [test: :test, credo: :test]]

  defp aliases do
    [
      # lint: ["hex.publish"],
      setup: ["deps.get", "ecto.setup"],
      "ecto.reset": ["ecto.drop", "ecto.setup"],
      test: ["ecto.create --quiet", "ecto.migrate --quiet", "test"],
      precommit: ["compile --warnings-as-errors", "deps.unlock --unused", "format", "test"],
      check: ["format", "cmd git push"],
      "test.all": ["ecto.reset", "test"],
      docs: [&copy/1, "docs"],
      dialyzer: ["deps.get", "dialyzer"]
    ]
  end
end`)
	c.allows(`
		mix test test/cart_test.exs:42 --trace
		MIX_ENV=test mix compile --warnings-as-errors
		mix format --check-formatted
		mix credo --strict
		mix precommit
		mix lint
		mix do compile + test`)
	c.asks(`
		mix setup
		mix check
		mix test.all
		mix docs
		mix dialyzer
		mix ecto.migrate
		mix test ../other
		mix test --eval x
		mix do compile, deps.get
		mix run -e 1
		mix hex.publish`)
}

func TestOtherLanguagesTools(t *testing.T) {
	c := newCheckout(t, "\n-- check.sh\n-- index.php\n-- build/x")
	c.allows(`
		shellcheck -x -S warning check.sh
		shfmt -d -i 2 .
		bats --tap test/
		cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build -j 8
		ctest --test-dir build --output-on-failure
		gcc -Wall -O2 -std=c11 -o shop main.c -lm
		swift test --filter CartTests
		dotnet test --no-build --filter Cart
		bundle exec rspec spec/cart_spec.rb:12
		bin/rails test
		vendor/bin/phpunit --filter Cart
		php -l index.php
		sbt compile "testOnly *Cart"
		bazel test //... --test_output=errors
		mise exec -- go test ./...`)
	c.asks(`
		sbt test publish
		sbt "test ;publish"
		bazel test --run_under=x //...
		cmake --build build --target install
		cmake --build build -- install
		cmake --install build
		cmake -P x.cmake
		cmake -E rm -rf src
		cmake -B build -DCMAKE_C_COMPILER=x
		ninja -C build install
		gcc -fplugin=x.so main.c
		gcc -wrapper x main.c
		gcc -Wl,-plugin,x main.c
		gcc main.c -o /usr/local/bin/shop
		dotnet build -p:PreBuildEvent=x
		bundle install
		bundle exec rake db:drop
		bundle exec rake test db:drop
		bin/rails db:reset
		ruby -e 1
		php -r 1
		php artisan migrate:fresh
		mise exec node@20 -- node --test`)
}

func TestReadAllowsQueriesAndRunsNothingOfTheProject(t *testing.T) {
	c := newCheckout(t, "\n-- package.json\n{\"scripts\": {\"test\": \"echo ok\"}}\n-- Makefile\ntest:\n\techo ok\n-- check.sh")
	c.expect(state.LevelRead, state.Allow, `
		go version
		go env GOPATH
		node -v
		npm ls react --depth=0
		pip list
		python3 -m pip show requests
		shellcheck check.sh`)
	c.expect(state.LevelRead, state.Ask, `
		npm test
		npm run lint
		make test
		just test
		go test ./...
		pytest
		./gradlew --version
		node_modules/.bin/tsc --version`)
}
