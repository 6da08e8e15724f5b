// What the peers share: one tool that inserts one entry, and one route that takes a message.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';

/** `insert` stores an entry, and gives its id. */
export const recordEntryWith = (insert) => ({
  name: 'create_item',
  description: 'Adds an entry to the ledger.',
  input: z.object({ title: z.string(), amount: z.number(), category: z.string() }),
  run: async (entry) => JSON.stringify({ success: true, id: await insert(entry), ...entry }),
});

/** `takeTurn` gets a message, and gives the reply and the tool's results as JSON texts. */
export function host(takeTurn) {
  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json');
    if (request.method === 'GET') return response.end('{}');
    try {
      const { reply, results } = await takeTurn((await json(request)).message);
      response.end(JSON.stringify({ reply, toolCalls: results.map((text) => ({ result: JSON.parse(text) })) }));
    } catch (error) {
      response.writeHead(500).end(JSON.stringify({ error: error.stack }));
    }
  });
  // Longer than the other runtimes' turns, so that no connection closes just as it is used again.
  server.keepAliveTimeout = 120_000;
  server.listen(Number(process.env.PORT), '127.0.0.1');
}
