import { Command } from 'commander';
import { connect, connectionHelp } from '../client/connect.js';
import type { GatewayClient } from '../client/gateway-client.js';
import type { Toolset, User, UserPage } from '../client/types.js';
import { findUser, userArgument } from './find-user.js';
import { jsonOption, type OutputOptions, print, shownOnce, table } from './output.js';

type Options = OutputOptions & { tenant?: string };

const tenantField = (tenant?: string): object =>
  tenant === undefined ? {} : { tenant: tenant === 'none' ? null : tenant };

const describe = (users: User[]): string =>
  table(users, {
    ID: (user) => user.id,
    'EXTERNAL ID': (user) => user.externalId ?? '-',
    TENANT: (user) => user.tenant ?? '-',
    ZONE: (user) => user.timeZone,
    LOCALE: (user) => user.locale,
    CURRENCY: (user) => user.currency,
    TOOLSETS: (user) => (user.toolsets ? user.toolsets.join(',') || 'none' : 'all'),
    ROLES: (user) => user.roles.join(',') || '-',
    NAME: (user) => user.name,
  });

const withProfile = (command: Command): Command =>
  command
    .option('--time-zone <zone>', 'such as Asia/Shanghai')
    .option('--locale <tag>', 'such as zh-CN or en-US')
    .option('--currency <code>', 'such as CNY or USD')
    .option('--tenant <name>', 'their organization, or "none"')
    .option('--roles <names>', 'comma-separated, or "none"', parseNames)
    .addOption(jsonOption());

export function usersCommand(): Command {
  const users = new Command('users').description('list, add, change and erase users');
  users.addHelpText('afterAll', connectionHelp('admin'));
  users
    .command('list')
    .description('list all users')
    .option('--tenant <name>', 'only those of one tenant')
    .addOption(jsonOption())
    .action(list);
  users
    .command('show')
    .description('print one user, as JSON')
    .addArgument(userArgument())
    .action(async (reference: string) => print({ json: true }, (await findUser(reference)).user, ''));
  withProfile(users.command('add'))
    .description('add a user, and print their first key')
    .argument('<name>')
    .option('--external-id <id>', 'their id in your own system')
    .action(add);
  withProfile(users.command('set'))
    .description("change a user's profile, or limit their toolsets")
    .addArgument(userArgument())
    .option('--name <name>')
    .option('--toolsets <names>', 'comma-separated, or "all" or "none"')
    .addHelpText('after', '\nExample:\n  tallyline users set local --locale zh-CN --currency CNY')
    .action(change);
  users
    .command('erase')
    .description('erase a user and their data in every toolset, for good')
    .addArgument(userArgument())
    .option('--yes', 'confirm it')
    .action(erase);
  return users;
}

async function list({ tenant, ...options }: Options): Promise<void> {
  const admin = await connect('admin');
  const users: User[] = [];
  let cursor: string | null = null;
  do {
    const query = new URLSearchParams({ ...(cursor && { cursor }), ...(tenant && { tenant }) });
    const page: UserPage = await admin.request('GET', `/v1/users?${query}`);
    users.push(...page.users);
    cursor = page.nextCursor;
  } while (cursor);
  print(options, users, describe(users));
}

async function add(name: string, { json, tenant, ...profile }: Options): Promise<void> {
  const admin = await connect('admin');
  const user = await admin.request<User & { apiKey: string }>('POST', '/v1/users', {
    name,
    ...profile,
    ...tenantField(tenant),
  });
  print({ json }, user, `${describe([user])}\n\n${shownOnce(user.apiKey)}`);
}

async function change(reference: string, options: Options & { toolsets?: string }): Promise<void> {
  const { json, toolsets, tenant, ...profile } = options;
  const changes = {
    ...profile,
    ...tenantField(tenant),
    ...(toolsets !== undefined && { toolsets: parseToolsets(toolsets) }),
  };
  if (!Object.keys(changes).length) throw new Error('Say what to change. See "tallyline users set --help".');
  const { admin, path } = await findUser(reference);
  const user = await admin.request<User>('PATCH', path, changes);
  print({ json }, user, describe([user]));
  if (toolsets) await warnOfUnknownToolsets(admin, user.toolsets ?? []);
}

/** An unknown name is usually a typo, but may be a toolset that is not deployed yet, so it is only a warning. */
async function warnOfUnknownToolsets(admin: GatewayClient, names: string[]): Promise<void> {
  const { toolsets } = await admin.request<{ toolsets: Toolset[] }>('GET', '/v1/toolsets');
  const known = toolsets.map(({ name }) => name);
  const unknown = names.filter((name) => !known.includes(name));
  if (unknown.length) console.error(`No executor has announced ${unknown.join(', ')}. There are: ${known.join(', ')}.`);
}

const parseToolsets = (names: string): string[] | null => (names === 'all' ? null : parseNames(names));

function parseNames(names: string): string[] {
  return names === 'none' ? [] : names.split(/[\s,]+/).filter(Boolean);
}

async function erase(reference: string, { yes }: { yes?: boolean }): Promise<void> {
  const { admin, user, path } = await findUser(reference);
  const who = `${JSON.stringify(user.name)} (${user.id})`;
  if (!yes) throw new Error(`This erases ${who} and all of their data, for good. Add --yes to go ahead.`);
  const unfinished = await admin.request<{ waitingFor: string[] } | undefined>('DELETE', path);
  console.log(`Erased ${who}.`);
  if (unfinished) console.log(`Their data in ${unfinished.waitingFor.join(', ')} goes when an executor answers.`);
}
