import { newIdempotencyKey } from '../api/client';
import type { BillAnswers, OnMatch } from '../api/ledger-tools';
import type { AttachedFile } from '../api/types';
import { workStore } from '../session/key';

/** One call of `import_bill`. A reload repeats it under the same key, and so rejoins it. */
export interface ImportJob {
  key: string;
  file: AttachedFile;
  answers: BillAnswers;
  /** Set once the user has confirmed. Until then it is a dry run. */
  onMatch?: OnMatch;
}

export const importJob = workStore<ImportJob | null>('import', null);

export const startJob = (job: Omit<ImportJob, 'key'>): void => importJob.set({ ...job, key: newIdempotencyKey() });
