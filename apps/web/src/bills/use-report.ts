import type { ImportReport } from '#ledger/api';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { callTool } from '../api/call-tool';
import type { Progress } from '../api/types';
import { refreshLedger, useBooks, useBookVersion } from '../books/books';
import { stillHolding } from './choices';
import { argsOf, choose, type ImportJob } from './import-job';

interface Reading {
  report?: ImportReport;
  error: unknown;
  progress?: Progress;
  /** The book or the choices have changed since the preview that is showing. */
  isBehind: boolean;
  refetch(): unknown;
}

/** Runs a job. A preview is read again when the book or a choice changes, one reading at a time, since a long bill's is slow. */
export function useReport(job: ImportJob, canStart: boolean): Reading {
  // The page's copy of the book's version may be seconds old, and Confirm would then take a new preview for outdated.
  const [isCaughtUp, setCaughtUp] = useState(false);
  useEffect(() => void refreshLedger().finally(() => setCaughtUp(true)), []);
  const { isFetched } = useBooks();
  const latest = useBookVersion();
  const version = isCaughtUp ? latest : undefined;
  // The import itself keeps its one key, whatever it does to the book.
  const key = job.confirmed ? job.key : [job.key, version, job.revision].join('.');
  const [asked, setAsked] = useState({ key, job, version });
  const [progress, setProgress] = useState<Progress>();
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ['import', asked.key],
    async queryFn() {
      const result = await callTool('import_bill', argsOf(asked.job), { key: asked.key, onProgress: setProgress });
      if (job.confirmed) void refreshLedger();
      return result;
    },
    enabled: canStart && isFetched && isCaughtUp,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  const isRead = data && !isPlaceholderData;
  // A question or a password that is being answered is left alone.
  if (asked.key !== key && (asked.version === undefined || isRead)) setAsked({ key, job, version });

  const isCurrent = isRead && asked.key === key;
  const held = isCurrent && !job.confirmed && job.choices ? stillHolding(job.choices, data) : job.choices;
  useEffect(() => {
    if (held !== job.choices) choose(job, held!);
  }, [held, job]);
  return { report: data, error, progress, isBehind: !isCurrent || held !== job.choices, refetch };
}
