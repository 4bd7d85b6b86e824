package main

import (
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/rig"
)

const (
	checkoutTask = "Fix the rounding in the checkout total"
	ordersTask   = "Add paging to the list of orders"
	guideTask    = "把安装指南翻译成中文"

	// The model holds at these, so that the work can be photographed.
	beforeTheCard   = "card"
	beforeTheDrafts = "drafts"

	tokensPerStep = 4200
)

// writeStory gives the model its lines. The commands really run, so none
// reaches outside the demo's own projects.
func writeStory(home *rig.Home, script *fakemodel.Server) {
	writeShop(home, script)
	writeAPI(home, script)
	writeDocs(home, script)
}

// plan writes a to-do list of which so many are done, and the next is being done.
func plan(done int, toDos ...string) string {
	var items []string
	for i, text := range toDos {
		status := "pending "
		if i < done {
			status = "completed "
		} else if i == done {
			status = "in_progress "
		}
		items = append(items, status+text)
	}
	return rig.WriteToDos(items...)
}

func writeShop(home *rig.Home, script *fakemodel.Server) {
	home.Write("shop/package.json", `{"type": "module", "scripts": {"test": "node test.js"}}`+"\n")
	home.Write("shop/src/cart.js", "export function total(items) {\n  const sum = items.reduce((n, i) => n + i.price, 0);\n  return Math.floor(sum * 100) / 100;\n}\n")
	home.Write("shop/test.js", `import { total } from "./src/cart.js";

let failed = 0;
for (const [name, prices, want] of [["an empty cart", [], 0], ["two items", [2, 3], 5], ["odd cents", [19.99], 19.99]]) {
  const got = total(prices.map((price) => ({ price })));
  console.log(got === want ? "ok   " + name : "FAIL " + name + ": got " + got + ", want " + want);
  failed += got === want ? 0 : 1;
}
console.log(failed ? failed + " failed" : "3 passed");
process.exit(failed);
`)
	home.Project("shop")
	home.Write("shop/build/cart.js", "// stale\n")
	home.Write("shop/build/prices.csv", "tea,19.99\n")
	toDos := []string{"Reproduce the wrong total", "Round to the nearest cent", "Note it in the changelog", "Make the build afresh"}
	script.Script(checkoutTask,
		plan(0, toDos...),
		"say I'll start with the tests, to see the fault.",
		"run npm test --silent",
		"run grep -rn Math src",
		"read src/cart.js",
		"say `Math.floor` drops a cent from sums such as **19.99**.",
		"edit src/cart.js Math.floor => Math.round",
		"run npm test --silent",
		`write CHANGELOG.md # Changes\n\n- Totals round to the nearest cent.`,
		plan(3, toDos...),
		"run git diff --stat",
		"hold "+beforeTheCard,
		"say The build still has the old code, so I'll make it afresh.",
		"run rm -rf build && cp -r src build",
		plan(4, toDos...),
		"ask Commit it? Yes, now|Later",
		"say Totals now round to the nearest cent.")
}

func writeAPI(home *rig.Home, script *fakemodel.Server) {
	home.Write("api/package.json", `{"scripts": {"test": "node test.js"}}`+"\n")
	home.Write("api/orders.js", "exports.list = (orders) => orders;\n")
	home.Write("api/migrate.js", `console.log("1 index added");`+"\n")
	home.Write("api/test.js", `console.log("loading 50,000 orders"); setTimeout(() => console.log("8 passed"), 600_000);`+"\n")
	home.Project("api")
	script.Script(ordersTask,
		plan(0, "Take a page and a size", "Index the orders by date", "Run the load test"),
		"run git log --oneline",
		"read orders.js",
		"edit orders.js orders; => orders.slice(0, 50);",
		"run env DB=dev node -e 'require(\"./migrate\")'",
		plan(2, "Take a page and a size", "Index the orders by date", "Run the load test"),
		`tool bash {"command": "npm test --silent", "timeout": 700000, "description": "Run the load test"}`,
		"say The list of orders comes in pages of 50.")
}

func writeDocs(home *rig.Home, script *fakemodel.Server) {
	home.Write("docs/install.md", "# Install\n\nDownload the archive and unpack it.\nThen run the program.\n")
	home.Project("docs")
	home.Write("docs/drafts/术语表.md", "archive：压缩包\n")
	home.Write("docs/drafts/旧译文.md", "# 安装\n")
	toDos := []string{"通读英文原文", "翻译安装步骤", "核对术语和链接", "清理草稿"}
	script.Script(guideTask,
		plan(0, toDos...),
		"read install.md",
		"say 先翻译安装步骤。",
		`write install.zh.md # 安装\n\n下载压缩包并解压。\n然后运行程序。`,
		"run grep -c 压缩包 install.zh.md",
		plan(2, toDos...),
		"run wc -l install.md install.zh.md",
		"hold "+beforeTheDrafts,
		plan(3, toDos...),
		"say 译文已定稿，草稿不再需要。",
		"run rm -rf drafts",
		"say 安装指南已译完。")
}
