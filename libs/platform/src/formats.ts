import type { Connection } from 'mongoose';
import type { Logger } from './logger.js';
import { type FormatRecord, formatRecords, type MigrationStep, runStep, settledVersion } from './migration.js';
import { MIGRATION_NEEDED, StartupError } from './settings.js';

export interface Format {
  version: number;
  /** One for each version above the oldest that may be stored. */
  steps?: MigrationStep[];
}

export interface MigrationOptions {
  log?: Logger;
  /** With false, older data stops the process. A migration that was interrupted is still finished. */
  mayBegin?: boolean;
}

/**
 * Records the format version of each kind of document in a database, and migrates older data, in the order in which
 * the kinds are listed. If any kind is newer than this release or lacks a step, nothing is changed.
 */
export async function checkFormats(
  connection: Connection,
  formats: Record<string, Format>,
  { log, mayBegin = true }: MigrationOptions = {},
): Promise<void> {
  const records = await formatRecords(connection).find().toArray();
  const due = dueSteps(connection.name, formats, records);
  if (due.length && !mayBegin && !records.some((record) => record.unfinished)) {
    const error = new StartupError(`${connection.name} needs migrating, and MIGRATE is false.`);
    throw Object.assign(error, { exitCode: MIGRATION_NEEDED });
  }
  for (const { kind, step } of due) await runStep(connection, kind, step, log);

  for (const [kind, { version }] of Object.entries(formats)) {
    if (records.some(({ _id }) => _id === kind)) continue;
    await formatRecords(connection).updateOne({ _id: kind }, { $setOnInsert: { version } }, { upsert: true });
  }
}

function dueSteps(
  database: string,
  formats: Record<string, Format>,
  records: FormatRecord[],
): { kind: string; step: MigrationStep }[] {
  return Object.entries(formats).flatMap(([kind, format]) => {
    const record = records.find(({ _id }) => _id === kind);
    if (!record) return [];
    if (record.version > format.version) {
      throw new StartupError(
        `${database} holds ${kind} in format ${record.version}, and this release knows only up to ${format.version}. Upgrade it, or restore a backup.`,
      );
    }
    return stepsFrom(settledVersion(record), format, `${database} holds ${kind}`).map((step) => ({ kind, step }));
  });
}

function stepsFrom(from: number, { version, steps }: Format, subject: string): MigrationStep[] {
  return Array.from({ length: version - from }, (_, index) => {
    const to = from + index + 1;
    const [step, ...others] = steps?.filter((candidate) => candidate.to === to) ?? [];
    if (step && !others.length) return step;
    throw new StartupError(
      `${subject} in format ${from}, and this release needs ${version}, but it has ${step ? 'more than one' : 'no'} step to ${to}. Give the format exactly one in its "steps". Nothing was changed.`,
    );
  });
}
