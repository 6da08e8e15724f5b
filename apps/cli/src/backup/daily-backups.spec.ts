import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { DataDir } from '../start/data-dir.js';
import { DailyBackups } from './daily-backups.js';

let root: string;
beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'daily-'))));
afterEach(() => {
  jest.useRealTimers();
  rmSync(root, { recursive: true });
});

const at = (time: string) => DateTime.fromISO(`2026-03-${time}`) as DateTime<true>;
const daysIn = (folder = 'saved') =>
  readdirSync(join(root, folder)).map((name) => /202603(\d\d)/.exec(name)?.[1] ?? name);

function started({ data = 'data', folder = 'saved', keep = 3 } = {}) {
  const dir = new DataDir(join(root, data));
  dir.create();
  const [dump, report] = [jest.fn(async (path: string) => writeFileSync(path, 'all')), jest.fn()];
  const backups = new DailyBackups(dir.backupStatus, { hostId: 'ann', folder: join(root, folder), keep, dump, report });
  return { backups, dump, report, status: () => dir.backupStatus.read() };
}

it('makes one a day, however often it is started', async () => {
  for (const time of ['01T09:00', '01T23:59', '02T00:01', '02T09:00']) await started().backups.makeIfDue(at(time));
  expect(daysIn()).toEqual(['01', '02']);
});

it('makes one within a minute of waking on another day', async () => {
  jest.useFakeTimers({ now: at('01T09:00').toJSDate() });
  const { backups } = started();
  await backups.makeIfDue();
  const looks = jest.spyOn(backups, 'makeIfDue');
  backups.start();
  await jest.advanceTimersByTimeAsync(0);
  // In sleep the clock moves, and timers do not.
  jest.setSystemTime(at('04T08:00').toJSDate());
  await jest.advanceTimersByTimeAsync(60_000);
  await looks.mock.results.at(-1)!.value;
  backups.stop();
  expect(daysIn()).toEqual(['01', '04']);
});

it("keeps the newest few, and removes no other file, nor another data folder's backups", async () => {
  await started({ data: 'lost-laptop' }).backups.makeIfDue(at('01T09:00'));
  writeFileSync(join(root, 'saved/tallyline-by-hand.backup'), '');
  const { backups } = started();
  for (const day of ['11', '12', '13', '14', '15']) await backups.makeIfDue(at(`${day}T09:00`));
  expect(daysIn().sort()).toEqual(['01', '13', '14', '15', 'tallyline-by-hand.backup']);
});

it('keeps the one that it has just made, though the clock was set back', async () => {
  const { backups } = started({ keep: 1 });
  for (const day of ['20', '10']) await backups.makeIfDue(at(`${day}T09:00`));
  expect(daysIn()).toEqual(['10']);
});

it('makes no more than one a day while an old one cannot be removed', async () => {
  const { backups, report, status } = started({ keep: 1 });
  mkdirSync(join(root, `saved/tallyline-daily-${status().series}-20260301-090000.backup`), { recursive: true });
  for (const time of ['02T09:00', '02T09:20']) await backups.makeIfDue(at(time));
  expect([daysIn(), report.mock.calls.length]).toEqual([['01', '02'], 1]);
});

it('notes a failure, loses nothing by it, says so once, and tries again', async () => {
  const { backups, dump, report, status } = started({ keep: 1 });
  await backups.makeIfDue(at('01T09:00'));
  const half = async (path: string) => {
    writeFileSync(path, 'half');
    throw new Error('No space left');
  };
  dump.mockImplementationOnce(half).mockImplementationOnce(half);
  for (const time of ['02T09:00', '02T09:05', '02T09:10']) await backups.makeIfDue(at(time));
  expect([daysIn(), dump.mock.calls.length, report.mock.calls.length]).toEqual([['01'], 3, 1]);
  expect(status()).toMatchObject({ last: { at: at('01T09:00').toUTC().toISO() }, failure: { cause: 'No space left' } });

  await backups.makeIfDue(at('02T09:20'));
  expect([daysIn(), status().failure]).toEqual([['02'], undefined]);
});

it('fills a newly chosen folder at once, and waits for a disk that is not connected', async () => {
  await started().backups.makeIfDue(at('01T09:00'));
  const { backups, status } = started({ folder: 'disk/saved' });
  await backups.makeIfDue(at('01T10:00'));
  expect(status().failure!.cause).toContain('Is its disk connected?');
  mkdirSync(join(root, 'disk'));
  await backups.makeIfDue(at('01T11:00'));
  expect(daysIn('disk/saved')).toEqual(['01']);
});
