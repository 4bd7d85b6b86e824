package main

import (
	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/rig"
)

const (
	checkoutTask = "Fix the rounding in the checkout total"
	guideTask    = "把安装指南翻译成中文"
)

// writeStory gives the model its lines. Approved commands really run, so none
// reaches outside the demo's own project.
func writeStory(home *rig.Home, script *fakemodel.Server) {
	home.Project("shop")
	home.Write("shop/cart.js", "export function total(items) {\n  const sum = items.reduce((n, i) => n + i.price, 0);\n  return Math.floor(sum * 100) / 100;\n}\n")
	home.Write("shop/build/cart.js", "// stale\n")
	script.Script(checkoutTask,
		"say I'll look for where the total is rounded.",
		"run grep -n Math cart.js",
		"read cart.js",
		"say Math.floor drops a cent from sums such as 19.99.",
		"edit cart.js Math.floor => Math.round",
		"say The build still has the old code, so I'll make it afresh.",
		"run rm -rf build && mkdir build && cp cart.js build/",
		"ask Add a test for it? Yes, now|Later",
		"say Totals now round to the nearest cent.")

	home.Project("docs")
	home.Write("docs/install.md", "# Install\n\nDownload the archive and unpack it.\nThen run the program.\n")
	script.Script(guideTask,
		"read install.md",
		"say 先翻译安装步骤。",
		`write install.md # 安装\n\n下载压缩包并解压。\n然后运行程序。`,
		"say 安装指南已译完。")
}
