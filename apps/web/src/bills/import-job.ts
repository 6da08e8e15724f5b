import type { ImportBillArgs } from '#ledger/api';
import { newIdempotencyKey } from '../api/client';
import type { AttachedFile } from '../api/types';
import { workStore } from '../session/key';
import { goTo } from '../shell/route';
import { store } from '../state/store';
import { argsOfChoices, type ChoiceArgs, type Choices } from './choices';

/** How the file is read, and which accounts its rows go to. */
export type Answers = Omit<
  ImportBillArgs,
  'fileId' | 'dryRun' | 'password' | 'onMatch' | 'acceptUnproven' | keyof ChoiceArgs
>;

/** A bill's preview, or once it is confirmed its import. A reload repeats the call under the same key, and so rejoins it. */
export interface ImportJob {
  key: string;
  file: AttachedFile;
  answers: Answers;
  hasPassword?: boolean;
  choices?: Choices;
  /** How often the choices have changed. Each change is a new dry run. */
  revision?: number;
  confirmed?: Pick<ImportBillArgs, 'acceptUnproven'>;
}

export const importJob = workStore<ImportJob | null>('import', null);

/** A ZIP's or a PDF's. It is never stored, so a reload asks for it again. */
export const filePassword = store<string | undefined>(undefined);

export function startJob(job: Omit<ImportJob, 'key'> | null): void {
  if (!job?.hasPassword) filePassword.set(undefined);
  importJob.set(job && { ...job, key: newIdempotencyKey() });
}

export const choose = (job: ImportJob, choices: Choices): void =>
  importJob.set({ ...job, choices, revision: (job.revision ?? 0) + 1 });

/** Every bill is previewed in the same place, wherever it was handed in. */
export function previewBill(file: AttachedFile, answers: Answers): void {
  startJob({ file, answers });
  goTo('bills');
}

/** The import differs from its last preview only in `dryRun`, so it saves what that showed. */
export function argsOf({ file, answers, hasPassword, choices = {}, confirmed }: ImportJob): ImportBillArgs {
  return {
    fileId: file.id,
    ...answers,
    password: hasPassword ? filePassword.get() : undefined,
    onMatch: 'auto',
    ...argsOfChoices(choices),
    ...(confirmed ?? { dryRun: true }),
  };
}
