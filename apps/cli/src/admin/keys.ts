import { Command, InvalidArgumentError, Option } from 'commander';
import { connectionHelp } from '../client/connect.js';
import { pathSegment } from '../client/gateway-client.js';
import type { Key, NewKey } from '../client/types.js';
import { findUser, userArgument } from './find-user.js';
import { jsonOption, type OutputOptions, print, shownOnce, table } from './output.js';

export function keysCommand(): Command {
  const keys = new Command('keys').description("list, add, rotate and revoke a user's API keys");
  keys.addHelpText('afterAll', connectionHelp('admin'));
  const forUser = (name: string, description: string): Command =>
    keys.command(name).description(description).addArgument(userArgument());

  forUser('list', "list a user's keys").addOption(jsonOption()).action(list);
  forUser('add', 'give a user another key')
    .addOption(jsonOption())
    .option('--read-only', 'it writes and approves nothing')
    .addOption(new Option('--add-only', 'it only hands text to POST /v1/capture').conflicts('readOnly'))
    .option('--agent <name>', 'bind it to this agent')
    .option('--context <json>', 'bind it to this object, which tools get as call.context', parseContext)
    .action(
      (user: string, { json, readOnly, addOnly, ...binding }: OutputOptions & { readOnly?: true; addOnly?: true }) =>
        issue(
          user,
          'keys',
          { json },
          { ...binding, ...(readOnly && { scopes: ['read'] }), ...(addOnly && { scopes: ['add'] }) },
        ),
    );
  forUser('rotate', 'replace a key with a new one')
    .argument('<key-id>')
    .addOption(jsonOption())
    .action((user: string, keyId: string, options: OutputOptions) =>
      issue(user, `keys/${pathSegment(keyId)}/rotate`, options),
    );
  forUser('revoke', 'end a key at once').argument('<key-id>').action(revoke);
  return keys;
}

function parseContext(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON, such as {"plan":"gold"}.');
  }
}

async function list(reference: string, options: OutputOptions): Promise<void> {
  const { admin, path } = await findUser(reference);
  const { keys } = await admin.request<{ keys: Key[] }>('GET', `${path}/keys`);
  print(
    options,
    keys,
    table(keys, {
      ID: (key) => key.id,
      'ENDS IN': (key) => key.hint,
      SCOPES: (key) => key.scopes.join(','),
      AGENT: (key) => key.agent ?? '-',
      CREATED: (key) => key.createdAt,
    }),
  );
}

async function issue(reference: string, route: string, options: OutputOptions, body = {}): Promise<void> {
  const { admin, path } = await findUser(reference);
  const key = await admin.request<NewKey>('POST', `${path}/${route}`, body);
  print(options, key, `Key id: ${key.id}\n${shownOnce(key.apiKey)}`);
}

async function revoke(reference: string, keyId: string): Promise<void> {
  const { admin, path } = await findUser(reference);
  await admin.request('DELETE', `${path}/keys/${pathSegment(keyId)}`);
  console.log(`Revoked key ${keyId}.`);
}
