// Gives each listing to a real TypeScript client, and prints whether the client accepted it.
// Usage: node listing_client.mjs ts1|ts2-legacy|ts2-modern < LISTINGS_JSON, where a listing is a list of pages,
// or an object with the `pages` and the result of the `handshake`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const load = createRequire(`${process.env.MCP_CLIENTS}/`);
const clientName = process.argv[2];
const library = load(clientName === "ts1" ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
const { deserializeMessage } = clientName === "ts1" ? load("@modelcontextprotocol/sdk/shared/stdio.js") : library;
const mode = clientName === "ts2-modern" ? { pin: "2026-07-28" } : "legacy";
const serverFields = { capabilities: { tools: {} }, serverInfo: { name: "listing", version: "0" } };
const discovery = { supportedVersions: ["2026-07-28"], resultType: "complete", ttlMs: 0, cacheScope: "private" };
console.warn = console.debug = () => {};

// It parses each message as the stdio transport does. One process for each listing would take minutes.
function createTransport(pages, handshake) {
  const answers = {
    initialize: ({ protocolVersion }) => handshake ?? { ...serverFields, protocolVersion },
    "server/discover": () => handshake ?? { ...serverFields, ...discovery },
    "tools/list": () => pages.shift(),
  };
  return {
    async start() {},
    async close() {},
    async send({ id, method, params }) {
      if (id === undefined) return;
      const message = deserializeMessage(JSON.stringify({ jsonrpc: "2.0", id, result: answers[method](params) }));
      setImmediate(() => this.onmessage(message));
    },
  };
}

async function acceptsListing(listing) {
  const { pages, handshake } = Array.isArray(listing) ? { pages: listing } : listing;
  const client = new library.Client({ name: "test", version: "0" }, { versionNegotiation: { mode } });
  const count = pages.length;
  try {
    await client.connect(createTransport(pages, handshake));
    let { nextCursor } = await client.listTools();
    while (nextCursor !== undefined) ({ nextCursor } = await client.listTools({ cursor: nextCursor }));
    return pages.length < count; // a client may answer with no tools, without asking
  } catch {
    return false;
  }
}

const results = [];
for (const pages of JSON.parse(readFileSync(0, "utf8"))) results.push(await acceptsListing(pages));
console.log(JSON.stringify(results));
process.exit(0);
