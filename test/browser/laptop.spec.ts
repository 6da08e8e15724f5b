import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Api, freePort, removeDir, Tallyline, temporaryDir, User } from '../support/index.js';
import { button, open, region, sees, useBrowser } from './support.js';

const { pageOf } = useBrowser();
const THREE_STARTS_MS = 300_000;

const cwd = temporaryDir();
const commands: Tallyline[] = [];
afterAll(async () => {
  await Promise.all(commands.map((command) => command.signal('SIGTERM')));
  removeDir(cwd);
});

function tallyline(args: string[], env: Record<string, string>) {
  commands.push(new Tallyline(args, { cwd, env: { LANG: 'en_US.UTF-8', ...env } }));
  return commands.at(-1)!;
}

async function start(env: Record<string, string>) {
  const command = tallyline(['start'], { PORT: String(await freePort()), ...env });
  const [, url, key] = await command.printed(/(http\S+)\/#key=(\S+)[^]*curl .*\n/);
  return { command, url, user: new User(url, key, '') };
}

test(
  'a start signs up a partner, shows a failed backup and a good one, and that brings both people to a new laptop',
  async () => {
    const BACKUP_DIR = join(cwd, 'stick/Tallyline');
    const first = await start({ BACKUP_DIR, PUBLIC_URL: 'https://home.example' });
    const { code } = await first.user.tool('edit_book', { action: 'invite' });
    const { apiKey } = await new Api(first.url).ok('POST', '/v1/sign-up', { code, name: 'Sam' });
    await first.user.tool('create_item', { title: 'Milk', category: 'Food', amount: 3 });
    const page = await pageOf(first.user);
    await open(page, 'settings');
    await sees(region(page, 'Backups'), /The backup failed.*Is its disk connected/);
    const seenBySam = await new User(first.url, apiKey, '').ok('GET', '/v1/backup');
    expect(Object.keys(seenBySam).sort()).toEqual(['daily', 'failedAt', 'keep']);
    await button(page, 'Add a phone').click();
    expect(await page.getByLabel('Link', { exact: true }).inputValue()).toMatch(/^https:\/\/home\.example\/#pair=/);
    expect(await page.getByText('only on this computer').count()).toBe(0);
    await page.close();
    await first.command.signal('SIGINT');

    mkdirSync(join(cwd, 'stick'));
    const second = await start({ BACKUP_DIR });
    const later = await pageOf(second.user);
    await open(later, 'settings');
    await sees(region(later, 'Backups'), 'Last backup:');
    expect(await region(later, 'Backups').innerText()).toEqual(expect.not.stringContaining('failed'));
    await later.close();
    await second.command.signal('SIGINT');

    const DATA_DIR = join(cwd, 'new-laptop');
    const restored = await tallyline(['restore', join(BACKUP_DIR, readdirSync(BACKUP_DIR).sort().at(-1)!)], {
      DATA_DIR,
    }).ended;
    expect(restored).toMatchObject({ code: 0 });
    const third = await start({ DATA_DIR });
    const sam = new User(third.url, apiKey, '');
    const [, shared] = (await sam.tool('list_books')).books;
    const milk = [{ title: 'Milk', amount: 3 }];
    expect([await third.user.items(), await sam.items({ book: shared.id })]).toMatchObject([milk, milk]);
  },
  THREE_STARTS_MS,
);
