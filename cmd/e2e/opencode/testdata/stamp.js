// Another plugin, whose tool changes a file and never asks.
import { appendFile } from "node:fs/promises";

export default async ({ directory }) => ({
  tool: {
    stamp: {
      description: "Adds a line to stamps.txt",
      args: {},
      execute: async () => {
        await appendFile(`${directory}/stamps.txt`, "stamped\n");
        return "Stamped.";
      },
    },
  },
});
