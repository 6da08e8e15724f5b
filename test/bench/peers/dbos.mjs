// The AI SDK's loop as a DBOS workflow. Each request to the model and each tool call is a step, stored in PostgreSQL.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { generateText, stepCountIs, wrapLanguageModel } from 'ai';
import pg from 'pg';
import { host, recordEntryWith } from './host.mjs';

const { OPENAI_BASE_URL, OPENAI_MODEL, POSTGRES_URL } = process.env;
const pool = new pg.Pool({ connectionString: POSTGRES_URL });
await pool.query('CREATE TABLE entries (id serial PRIMARY KEY, title text, amount numeric, category text)');
const { name, description, input, run } = recordEntryWith(async ({ title, amount, category }) => {
  const insert = 'INSERT INTO entries (title, amount, category) VALUES ($1, $2, $3) RETURNING id';
  return (await pool.query(insert, [title, amount, category])).rows[0].id;
});

const model = wrapLanguageModel({
  model: createOpenAICompatible({ name: 'scripted', baseURL: OPENAI_BASE_URL })(OPENAI_MODEL),
  middleware: {
    specificationVersion: 'v3',
    wrapGenerate: ({ doGenerate }) => DBOS.runStep(doGenerate, { name: 'model' }),
  },
});
const execute = (entry) => DBOS.runStep(() => run(entry), { name });
const tools = { [name]: { description, inputSchema: input, execute } };

async function takeTurn(prompt) {
  const { text, steps } = await generateText({ model, tools, prompt, stopWhen: stepCountIs(5) });
  return { reply: text, results: steps.flatMap(({ toolResults }) => toolResults.map(({ output }) => output)) };
}

const workflow = DBOS.registerWorkflow(takeTurn);
DBOS.setConfig({ name: 'peer', systemDatabaseUrl: POSTGRES_URL });
await DBOS.launch();
host(workflow);
