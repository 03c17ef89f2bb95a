// Answers each line of [schema, values] with the TypeScript 1.x client's results, or null if it cannot compile.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const load = createRequire(`${process.env.MCP_CLIENTS}/`);
const validators = new (load("@modelcontextprotocol/sdk/validation/ajv").AjvJsonSchemaValidator)();

for await (const line of createInterface({ input: process.stdin })) {
  const [schema, values] = JSON.parse(line);
  try {
    const validate = validators.getValidator(schema);
    console.log(JSON.stringify(values.map((value) => validate(value).valid)));
  } catch {
    console.log("null");
  }
}
