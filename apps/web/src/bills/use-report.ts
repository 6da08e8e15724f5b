import type { ImportReport } from '#ledger/api';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { callTool } from '../api/call-tool';
import type { Progress } from '../api/types';
import { refreshLedger, useBooks, useBookVersion } from '../books/books';
import { argsOf, type ImportJob } from './import-job';

interface Reading {
  report?: ImportReport;
  error: unknown;
  progress?: Progress;
  /** The book has changed since the preview that is showing. */
  isBehind: boolean;
  refetch(): unknown;
}

/** Runs a job. A preview is read again when the book changes, one reading at a time, since a long bill's is slow. */
export function useReport(job: ImportJob, canStart: boolean): Reading {
  const { isFetched } = useBooks();
  const bookVersion = useBookVersion();
  // The import itself keeps its one key, whatever it does to the book.
  const version = job.onMatch ? undefined : bookVersion;
  const [readAt, setReadAt] = useState(version);
  const [progress, setProgress] = useState<Progress>();
  const key = [job.key, readAt].filter(Boolean).join('.');
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ['import', key],
    async queryFn() {
      const result = await callTool('import_bill', argsOf(job), { key, onProgress: setProgress });
      if (job.onMatch) void refreshLedger();
      return result;
    },
    enabled: canStart && isFetched,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  // A question or a password that is being answered is left alone.
  if (readAt !== version && (readAt === undefined || (data && !isPlaceholderData))) setReadAt(version);
  return { report: data, error, progress, isBehind: isPlaceholderData, refetch };
}
