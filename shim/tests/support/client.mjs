// Drives a stdio server with a real TypeScript client and prints what each step gave or threw.
// Usage: node client.mjs ts1|ts2-legacy|ts2-modern|ts2-auto STEPS_JSON COMMAND [ARGS...]
import { createRequire } from "node:module";

const load = createRequire(`${process.env.MCP_CLIENTS}/`);
const [clientName, steps, command, ...args] = process.argv.slice(2);
const [clientModule, stdioModule] =
  clientName === "ts1"
    ? ["@modelcontextprotocol/sdk/client/index.js", "@modelcontextprotocol/sdk/client/stdio.js"]
    : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
const mode = { "ts2-modern": { pin: "2026-07-28" }, "ts2-auto": "auto" }[clientName] ?? "legacy";
console.debug = () => {};

const client = new (load(clientModule).Client)({ name: "test", version: "0" }, { versionNegotiation: { mode } });
await client.connect(new (load(stdioModule).StdioClientTransport)({ command, args, env: process.env }));
const outcomes = [];
for (const step of JSON.parse(steps)) {
  try {
    outcomes.push(await (step ? client.callTool(step) : client.listTools()));
  } catch (error) {
    outcomes.push({ thrown: error.message });
  }
}
await client.close();
console.log(JSON.stringify(outcomes));
