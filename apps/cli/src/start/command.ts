import { Command } from 'commander';
import { SHORT_NAMES } from '../local-model/choice.js';

const HELP = `
Settings:
  HOST, PORT            where the gateway listens (127.0.0.1, and 3000 or the next free port)
  DATA_DIR              data, logs and generated secrets (.data)
  BACKUP_DIR            where each day's backup goes (backups/daily in DATA_DIR)
  BACKUP_KEEP           how many of them are kept (14); 0 makes none
  PUBLIC_URL            the address in invitations and QR codes
  SIGN_UP               whether an invitation signs up a new person (true)
  MONGO_URL, REDIS_URL  servers of your own; each one that is not given is started here
  ADMIN_TOKEN           generated unless given
  OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL
                        the model; without them the ledger's rule-based phrasebook answers`;

const LOCAL_MODEL_HELP = `run an open model on this machine: ${[...SHORT_NAMES.keys()].join(', ')} (the first is the default), a Hugging Face owner/repo[:file], or a .gguf file`;

/** Its code loads the database drivers, which would slow every other command, so that is imported on use. */
export function startCommand(): Command {
  return new Command('start')
    .summary('start MongoDB, Redis, the gateway and the executor')
    .description('Starts everything and keeps it running until Ctrl-C. Data survives a restart.')
    .option('--local-model [name or file]', LOCAL_MODEL_HELP)
    .option('--no-ledger', 'run the runtime alone, for tools of your own; a start without this brings the ledger back')
    .addHelpText('after', HELP)
    .action(async (options) => (await import('./start.js')).start(options));
}
