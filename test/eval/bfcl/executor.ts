// Serves the tools in the file BFCL_FILE as a toolset with no guide, as a team would bring its own.
import { runExecutor, tool } from '#toolkit';
import { readBfcl, RESULT } from './data.js';

const tools = readBfcl(process.env.BFCL_FILE!).tools.map(({ name, description, effect, input }) =>
  tool({ name, description, effect, input, run: async () => RESULT }),
);
await runExecutor({ name: 'bfcl', tools });
