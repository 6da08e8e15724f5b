// A page on `useChat`, written as docs/clients.md tells it.
import { useChat } from '@ai-sdk/react';
import {
  DefaultChatTransport,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses as hasAnswers,
  lastAssistantMessageIsCompleteWithToolCalls as hasResults,
} from 'ai';
import { createRoot } from 'react-dom/client';

const [api, id] = ['/v1/ui/chat', 'chat-1'];
const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
const tools = { get_zone: { description: "The browser's time zone.", parameters: { type: 'object' } } };
const transport = new DefaultChatTransport({ api, headers, body: { tools } });

function Part({ part, answer }) {
  if (part.type === 'text') return part.providerMetadata?.tallyline?.withdrawn ? null : <p>{part.text}</p>;
  if (!isToolUIPart(part)) return null;
  if (part.state !== 'approval-requested') return <p>{`${part.type}: ${part.state}`}</p>;
  return (
    <p>
      {part.approval.descriptor.description}
      <button onClick={() => answer({ id: part.approval.id, approved: true })}>Approve</button>
    </p>
  );
}

function Chat({ history }) {
  const { messages, status, sendMessage, addToolOutput, addToolApprovalResponse } = useChat({
    id,
    transport,
    messages: history,
    resume: true,
    sendAutomaticallyWhen: (chat) => hasAnswers(chat) || hasResults(chat),
    onToolCall({ toolCall: { toolName, toolCallId } }) {
      addToolOutput({ tool: toolName, toolCallId, output: Intl.DateTimeFormat().resolvedOptions().timeZone });
    },
  });
  return (
    <main data-status={status}>
      {messages.map(({ id, role, parts }) => (
        <div key={id} className={role}>
          {parts.map((part, index) => (
            <Part key={index} part={part} answer={addToolApprovalResponse} />
          ))}
        </div>
      ))}
      <input onKeyDown={({ key, target }) => key === 'Enter' && sendMessage({ text: target.value })} />
      <button onClick={() => fetch(`${api}/${id}/stop`, { method: 'POST', headers })}>Stop</button>
    </main>
  );
}

const { messages } = await (await fetch(`${api}/${id}/messages`, { headers })).json();
createRoot(document.getElementById('root')).render(<Chat history={messages} />);
