// LangGraph's prebuilt agent. With `durability: 'sync'` it stores each step before the next, as Tallyline does.
import { randomUUID } from 'node:crypto';
import { tool } from '@langchain/core/tools';
import { MongoDBSaver } from '@langchain/langgraph-checkpoint-mongodb';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { host } from './host.mjs';
import { client, recordEntry } from './mongo.mjs';

const { name, description, input, run } = recordEntry;
const saver = new MongoDBSaver({ client, dbName: 'peers' });
await saver.setup();

const agent = createReactAgent({
  llm: new ChatOpenAI({ model: process.env.OPENAI_MODEL }),
  tools: [tool(run, { name, description, schema: input })],
  checkpointer: saver,
});

host(async (content) => {
  const thread = { durability: 'sync', configurable: { thread_id: randomUUID() } };
  const { messages } = await agent.invoke({ messages: [{ role: 'user', content }] }, thread);
  const results = messages.filter((message) => message.type === 'tool').map(({ text }) => text);
  return { reply: messages.at(-1).text, results };
});
