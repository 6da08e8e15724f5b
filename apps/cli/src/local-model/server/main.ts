// The model server that `--local-model` runs where there is no llama-server. It reads the same variables.
import { z } from 'zod';
import { readSettings, wholeNumber } from '#platform/settings';
import { chatServer } from './chat-server.js';
import { loadEngine } from './engine.js';

const schema = z.object({
  INSTALLED_AT: z.string(),
  FRONTS_DIR: z.string(),
  LLAMA_API_KEY: z.string(),
  LLAMA_ARG_MODEL: z.string(),
  LLAMA_ARG_HOST: z.string(),
  LLAMA_ARG_PORT: wholeNumber(1),
  LLAMA_ARG_CTX_SIZE: wholeNumber(512),
  LLAMA_ARG_THREADS: wholeNumber(1).optional(),
});

try {
  const settings = readSettings(schema, process.env);
  const engine = await loadEngine({
    installedAt: settings.INSTALLED_AT,
    frontsDir: settings.FRONTS_DIR,
    modelPath: settings.LLAMA_ARG_MODEL,
    contextSize: settings.LLAMA_ARG_CTX_SIZE,
    threads: settings.LLAMA_ARG_THREADS,
  });
  chatServer(engine, settings.LLAMA_API_KEY).listen(settings.LLAMA_ARG_PORT, settings.LLAMA_ARG_HOST);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
