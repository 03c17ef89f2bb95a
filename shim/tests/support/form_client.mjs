// Calls each tool of a stdio server with a real TypeScript client, answers its form, and prints the forms and results.
// Usage: node form_client.mjs ts1|ts2-legacy ANSWERS_JSON COMMAND [ARGS...]
import { createRequire } from "node:module";

const load = createRequire(`${process.env.MCP_CLIENTS}/`);
const [clientName, answersJson, command, ...args] = process.argv.slice(2);
const isVersion1 = clientName === "ts1";
const { Client } = load(isVersion1 ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
const { StdioClientTransport } = load(`@modelcontextprotocol/${isVersion1 ? "sdk/client/stdio.js" : "client/stdio"}`);
const method = isVersion1 ? load("@modelcontextprotocol/sdk/types.js").ElicitRequestSchema : "elicitation/create";
const answers = JSON.parse(answersJson);
const outcomes = Object.fromEntries(Object.keys(answers).map((name) => [name, {}]));

const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "legacy" } };
const client = new Client({ name: "test", version: "0" }, options);
client.setRequestHandler(method, ({ params: { message, requestedSchema } }) => {
  const [key] = Object.keys(requestedSchema.properties);
  return { action: "accept", content: { [key]: answers[message] } };
});
const transport = new StdioClientTransport({ command, args, env: process.env });
await client.connect(transport);
const receive = transport.onmessage;
transport.onmessage = (message) => {
  // The handler sees the form only after the client has removed the keywords that it does not know.
  if (message.method === "elicitation/create") outcomes[message.params.message].form = message.params.requestedSchema;
  receive(message);
};
for (const name of Object.keys(answers)) {
  const { isError, content } = await client.callTool({ name }).catch(() => ({ isError: true }));
  outcomes[name].answer = isError ? null : content[0].text;
}
await client.close();
console.log(JSON.stringify(outcomes));
