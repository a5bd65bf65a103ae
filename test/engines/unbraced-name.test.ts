import { expect, test } from "vitest";
import { fixIn, tree } from "../support/analysis.ts";
import { ENGINES, tool, workspace } from "./support/engine.ts";

const FILES = tree({
  "main.tf": `resource "terraform_data" "vm" {
  triggers_replace = { user_data = templatefile("@{path.module}/boot.sh.tftpl", { host = "db.example.com" }) }
}

output "script" {
  value = terraform_data.vm.triggers_replace.user_data
}
`,
  "boot.sh.tftpl": "#!/bin/bash\ncat <<'EOF'\nproxy_set_header Host $host;\nEOF\n",
});

test.concurrent.each(ENGINES)(
  "on %s, nginx keeps its $host and the machine stays, until a person says otherwise",
  async (engine) => {
    const stack = await workspace(engine, FILES);
    const printed = async () => (await tool("bash", ["-c", (await stack.outputs()).script])).stdout;
    await stack.apply();
    await fixIn(stack.folder);
    expect([await stack.plan(), await printed()]).toEqual([[], "proxy_set_header Host $host;"]);
    await fixIn(stack.folder, { name: "terraform" }, undefined, { allowDestroy: true });
    expect(await stack.plan()).toEqual(["replace terraform_data.vm"]);
    await stack.apply();
    expect(await printed()).toBe("proxy_set_header Host db.example.com;");
  },
);
