import type { UIMessage } from 'ai';
import { type ReactNode, useEffect, useState } from 'react';
import { Approvals } from './approvals';
import { Chat, loadHistory } from './chat';

export function Assistant(): ReactNode {
  const [history, setHistory] = useState<UIMessage[] | Error>();
  useEffect(() => void loadHistory().then(setHistory, setHistory), []);
  if (history instanceof Error) return <p role="alert">The assistant is out of reach: {history.message}</p>;
  return (
    history && (
      <div>
        <Approvals />
        <Chat history={history} />
      </div>
    )
  );
}
