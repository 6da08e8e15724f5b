import type { ImportBillArgs } from '#ledger/api';
import { newIdempotencyKey } from '../api/client';
import type { AttachedFile } from '../api/types';
import { workStore } from '../session/key';
import { goTo } from '../shell/route';
import { store } from '../state/store';
import type { Choices } from './choices';

/** How the file is read, and which accounts its rows go to. */
export type Answers = Omit<ImportBillArgs, 'fileId' | 'dryRun' | 'password' | keyof Decisions>;

/** What the preview's choices come to, for the rows that it lists. */
export type Decisions = Pick<ImportBillArgs, 'mergeRows' | 'rowTypes'> & { onMatch?: 'keep' | 'merge' };

/** One call of `import_bill`. It is a dry run until it has `onMatch`. A reload repeats it under the same key, and so rejoins it. */
export interface ImportJob extends Decisions {
  key: string;
  file: AttachedFile;
  answers: Answers;
  hasPassword?: boolean;
  choices?: Choices;
}

export const importJob = workStore<ImportJob | null>('import', null);

/** A ZIP's. It is never stored, so a reload asks for it again. */
export const zipPassword = store<string | undefined>(undefined);

export function startJob(job: Omit<ImportJob, 'key'> | null): void {
  if (!job?.hasPassword) zipPassword.set(undefined);
  importJob.set(job && { ...job, key: newIdempotencyKey() });
}

/** Every bill is previewed in the same place, wherever it was handed in. */
export function previewBill(file: AttachedFile, answers: Answers): void {
  startJob({ file, answers });
  goTo('bills');
}

export function argsOf({ key, file, answers, hasPassword, choices, ...decisions }: ImportJob): ImportBillArgs {
  const password = hasPassword ? zipPassword.get() : undefined;
  return {
    fileId: file.id,
    ...answers,
    password,
    ...(decisions.onMatch ? decisions : { dryRun: true, onMatch: 'keep' }),
  };
}
