import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Command } from 'commander';
import { connect, connectionHelp } from '../client/connect.js';
import type { GatewayClient } from '../client/gateway-client.js';
import { Chat, type ChatOptions } from './chat.js';
import { Input } from './input.js';
import { Transcript } from './transcript.js';

const INTERRUPTED = 130;

export function chatCommand(): Command {
  return new Command('chat')
    .summary('talk to it in the terminal')
    .description('Sends one message, or else each line of its input. Replies go to stdout, and tool calls to stderr.')
    .argument('[message...]', 'send this and end')
    .option('-c, --conversation <id>', 'go on with a conversation')
    .option('-m, --model <name>', "one of the gateway's models")
    .option('-f, --file <path>', 'attach a file to the first message; may be repeated', append)
    .option('-y, --yes', 'approve every call without asking')
    .addHelpText('after', connectionHelp('user'))
    .action(chat);
}

const append = (value: string, earlier: string[] = []): string[] => [...earlier, value];

async function chat(words: string[], options: ChatOptions & { file?: string[] }): Promise<void> {
  const client = await connect('user');
  await client.request('GET', '/v1/me');
  let fileIds = options.file && (await Promise.all(options.file.map((path) => upload(client, path))));

  const transcript = new Transcript(process.stdout, process.stderr);
  const input = new Input(() => conversation.cancel() || process.exit(INTERRUPTED));
  const conversation: Chat = new Chat(client, input, transcript, options);
  const send = async (message: string): Promise<boolean> => {
    const { status } = await conversation.send(message, fileIds);
    fileIds = undefined;
    return status === 'completed';
  };

  if (words.length) {
    process.exitCode = (await send(words.join(' '))) ? 0 : 1;
  } else if (input.isInteractive) {
    transcript.note('Type a message. Ctrl-C cancels a run, and Ctrl-D leaves.');
    for (let line; (line = await input.next('> '));)
      await send(line).catch((error: Error) => transcript.note(error.message));
  } else {
    // Later lines may build on this one, so a script stops at the first that does not complete.
    for (let line; !process.exitCode && (line = await input.next(''));) process.exitCode = (await send(line)) ? 0 : 1;
  }
  input.close();
}

async function upload(client: GatewayClient, path: string): Promise<string> {
  const form = new FormData();
  form.set('file', new Blob([await readFile(path)]), basename(path));
  return (await client.request<{ id: string }>('POST', '/v1/files', form)).id;
}
