import { type ReactNode, useState } from 'react';
import { usePolled } from '../api';
import { gateway } from './gateway';

interface Waiting {
  runId: string;
  toolCallId: string;
  description: string;
}

const loadWaiting = (): Promise<{ approvals: Waiting[] }> => gateway('GET', '/v1/approvals');

export function Question({ text, answer }: { text: string; answer: (approve: boolean) => unknown }): ReactNode {
  return (
    <div className="card">
      <p>{text}?</p>
      <button onClick={() => answer(true)}>Approve</button> <button onClick={() => answer(false)}>Decline</button>
    </div>
  );
}

/** Other users' calls that wait for this one. Tallyline lists only those of their own role and tenant. */
export function Approvals(): ReactNode {
  const [error, setError] = useState<Error>();
  const waiting = usePolled(loadWaiting)?.approvals;
  const answer = ({ runId, toolCallId }: Waiting, approve: boolean): Promise<void> =>
    gateway('POST', `/v1/runs/${runId}/approvals`, { toolCallId, approve }).then(() => setError(undefined), setError);
  return (
    <section aria-label="Approvals">
      <h2>Waiting for you</h2>
      {waiting?.length === 0 && <p>Nothing.</p>}
      {waiting?.map((call) => (
        <Question key={call.runId + call.toolCallId} text={call.description} answer={(yes) => answer(call, yes)} />
      ))}
      {error && <p role="alert">{error.message}</p>}
    </section>
  );
}
