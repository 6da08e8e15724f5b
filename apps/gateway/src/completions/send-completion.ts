import type { EventSourceMessage } from 'eventsource-encoder';
import type { Response } from 'express';
import { within } from '#platform';
import { Problem, problemOf } from '../http/problem.js';
import { readFormatted } from '../model/index.js';
import { callsWithClient, MAX_WAIT_MS, type Run } from '../runs/index.js';
import { sendEvents } from '../http/send-events.js';
import { approvalQuestionOf } from './approval-words.js';
import { openAiError } from '../http/openai-error.js';
import type { Wire } from './wire.js';

const KEEP_ALIVE_MS = 5000;

type Head = Pick<Wire['ChatCompletion'], 'id' | 'created' | 'model'>;
type Answer = Wire['ChatCompletion']['choices'][number];
type Choice = Wire['ChatChunk']['choices'][number];

export const headOf = ({ id, createdAt }: Run, model: string): Head => ({
  id: `chatcmpl-${id}`,
  created: Math.floor(createdAt.getTime() / 1000),
  model,
});

/**
 * During a long wait it sends white space, which JSON allows, to keep proxies from closing the connection. The status
 * has then been sent, so a later failure is reported in the reply.
 */
export async function sendWhole(response: Response, head: Head, settled: Promise<Run>): Promise<void> {
  for (let waitMs = MAX_WAIT_MS; !(await within(waitMs, settled)); waitMs = KEEP_ALIVE_MS) {
    if (!response.headersSent) response.status(200).type('json').set('x-accel-buffering', 'no');
    response.write('\n');
  }
  const run = await settled;
  const failure = failureOf(run);
  if (failure && !response.headersSent) throw failure;

  const content = failure ? `${run.reply}\n${failure.message}` : contentOf(run);
  const calls = toolCallsOf(run);
  const message: Answer['message'] = calls
    ? { role: 'assistant', content: null, refusal: null, tool_calls: calls }
    : { role: 'assistant', content, refusal: missesFormat(run, content) ? content : null };
  const completion: Wire['ChatCompletion'] = {
    ...head,
    object: 'chat.completion',
    choices: [{ index: 0, message, logprobs: null, finish_reason: calls ? 'tool_calls' : 'stop' }],
    usage: usageOf(run),
    ...(failure && openAiError(failure)),
  };
  if (response.headersSent) response.end(JSON.stringify(completion));
  else response.status(200).json(completion);
}

/** Sends `text` as it comes, and the rest of the reply once it is stored. */
export async function sendStream(
  response: Response,
  head: Head,
  { text, settled }: { text: AsyncIterable<string | null>; settled: Promise<Run> },
  withUsage: boolean,
): Promise<void> {
  const chunk = (fields: Pick<Wire['ChatChunk'], 'choices' | 'usage'>): EventSourceMessage => ({
    data: JSON.stringify({ ...head, object: 'chat.completion.chunk', ...fields }),
  });
  const step = (delta: Choice['delta'], finish_reason: Choice['finish_reason'] = null): Choice[] => [
    { index: 0, delta, finish_reason },
  ];
  const outcome = settled.then((run) => failureOf(run) ?? run, problemOf);

  async function* events(): AsyncGenerator<EventSourceMessage | null> {
    yield chunk({ choices: step({ role: 'assistant', content: '' }) });
    let sent = '';
    for await (const content of text) {
      sent += content ?? '';
      yield content === null ? null : chunk({ choices: step({ content }) });
    }
    while (!(await within(KEEP_ALIVE_MS, outcome))) yield null;
    const run = await outcome;
    if (run instanceof Problem) return yield { data: JSON.stringify(openAiError(run)) };
    const whole = contentOf(run);
    if (!whole.startsWith(sent)) return yield { data: JSON.stringify(openAiError(brokenOff())) };
    const content = whole.slice(sent.length);
    if (content) yield chunk({ choices: step({ content, ...(missesFormat(run, whole) && { refusal: whole }) }) });
    const calls = toolCallsOf(run)?.map((call, index) => ({ ...call, index }));
    if (calls) yield chunk({ choices: step({ tool_calls: calls }) });
    yield chunk({ choices: step({}, calls ? 'tool_calls' : 'stop') });
    if (withUsage) yield chunk({ choices: [], usage: usageOf(run) });
    yield { data: '[DONE]' };
  }
  await sendEvents(response, events());
  // The client has been told. A fault of our own must also reach the log.
  const ended = await outcome;
  if (ended instanceof Problem && ended.status === 500) await settled;
}

const contentOf = (run: Run): string =>
  run.status === 'awaiting_approval' ? approvalQuestionOf(run) : (run.reply ?? '');

/** The calls that the client must run now. A call's id is its key, by which its result finds the run again. */
function toolCallsOf(run: Run): Answer['message']['tool_calls'] {
  const calls = callsWithClient(run);
  if (calls.length === 0) return undefined;
  return calls.map(({ id, name, args }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
}

/** A request for approval, or the summary of a run that was cut short, is plain text whatever format was asked for. */
const missesFormat = ({ given }: Run, content: string): boolean =>
  given?.format !== undefined && 'fault' in readFormatted(content, given.format);

const brokenOff = (): Problem =>
  new Problem(
    502,
    'model_bad_answer',
    'The reply broke off, and what was sent of it is void. Nothing was changed, so ask again.',
  );

/** A run fails only where it wrote nothing, so an error never makes a user repeat a write. */
function failureOf({ status, cutShort }: Run): Problem | null {
  if (status !== 'failed') return null;
  const { code, message } = cutShort!;
  return new Problem(code === 'quota_exceeded' ? 429 : 502, code, message);
}

function usageOf({ usage: { promptTokens, completionTokens } }: Run): Wire['ChatCompletion']['usage'] {
  return {
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
  };
}
