import { useChat } from '@ai-sdk/react';
import { getToolName, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from 'ai';
import { type ReactNode, useEffect } from 'react';
import { Question } from './approvals';
import { gateway, transport } from './gateway';

/** A chat's id names a conversation among the user's own, so each account has one. */
const id = 'shop';
const POLL_MS = 2000;

export const loadHistory = async (): Promise<UIMessage[]> =>
  (await gateway<{ messages: UIMessage[] }>('GET', `/v1/ui/chat/${id}/messages`)).messages;

export function Chat({ history }: { history: UIMessage[] }): ReactNode {
  const { messages, status, error, sendMessage, setMessages, addToolApprovalResponse } = useChat({
    id,
    transport,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const isBusy = status === 'submitted' || status === 'streaming';

  // A call that waits for a manager ends its stream, and its outcome comes with the history.
  const isWaiting = messages.some(({ parts }) =>
    parts.some((part) => isToolUIPart(part) && part.state === 'input-available'),
  );
  useEffect(() => {
    if (isBusy || !isWaiting) return;
    let isCurrent = true;
    // While the approved call runs, the history lacks its answer.
    const show = (latest: UIMessage[]): unknown =>
      isCurrent && latest.at(-1)?.role === 'assistant' && setMessages(latest);
    const timer = setInterval(() => void loadHistory().then(show, console.warn), POLL_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [isBusy, isWaiting, setMessages]);

  function showPart(part: UIMessage['parts'][number], key: number): ReactNode {
    if (part.type === 'text') return !part.providerMetadata?.tallyline?.withdrawn && <p key={key}>{part.text}</p>;
    if (!isToolUIPart(part)) return null;
    if (part.state === 'approval-requested') {
      const { id, descriptor } = part.approval;
      const text = (descriptor as { description: string }).description;
      return <Question key={key} text={text} answer={(approved) => addToolApprovalResponse({ id, approved })} />;
    }
    const result = (part.output as { message: string } | undefined)?.message ?? part.errorText;
    return (
      <div key={key} className="card">
        <small>{getToolName(part)}</small>
        {result ?? (part.state === 'output-denied' ? 'Declined.' : 'Waiting…')}
      </div>
    );
  }

  return (
    <section aria-label="Assistant">
      <h2>Assistant</h2>
      {messages.map(({ id, role, parts }) => (
        <div key={id} className={role}>
          {parts.map(showPart)}
        </div>
      ))}
      {error && <p role="alert">{error.message}</p>}
      <form action={(form) => void sendMessage({ text: String(form.get('text')) })}>
        <input name="text" aria-label="Message" placeholder="order 2 mugs" autoComplete="off" required />
        <button disabled={isBusy}>Send</button>
        {isBusy && (
          <button type="button" onClick={() => gateway('POST', `/v1/ui/chat/${id}/stop`, {})}>
            Stop
          </button>
        )}
      </form>
    </section>
  );
}
