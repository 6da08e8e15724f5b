import { DateTime } from 'luxon';
import type { CallJob } from '#contracts';
import type { EventLog, FileStore } from '#platform';
import type { Call } from '../declare/call.js';

const PROGRESS_GAP_MS = 200;

export function createCall({ key, context }: CallJob, signal: AbortSignal, files: FileStore, events: EventLog): Call {
  let reportedAt = 0;
  return {
    ...context,
    key,
    today: DateTime.fromMillis(Date.parse(context.now), { zone: context.timeZone }).toISODate()!,
    signal,
    staged: undefined,
    files: {
      find: (id) => files.find(context.userId, id),
      save: (file) => files.save(context.userId, file),
    },
    progress(progress) {
      if (Date.now() - reportedAt < PROGRESS_GAP_MS && progress.done !== progress.total) return;
      reportedAt = Date.now();
      void events.append(context.runId, [{ name: 'tool_progress', data: { toolCallId: key, ...progress } }]);
    },
  };
}
