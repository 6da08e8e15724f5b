import { type Args, isRecord } from '#contracts';
import { type RequestError, responseError } from '../faults/request-error.js';
import { rawCall } from '../reading/clean-calls.js';
import { textOf } from './call-assembler.js';
import type { Assembler, Completion } from './chat.js';
import { records, usageOf } from './completion-assembler.js';
import { OUTPUT_ITEMS } from './responses-request.js';

const LAST_EVENT = /^response\.(?:completed|incomplete|failed)$/;
const TEXT_EVENT = /^response\.(?:output_text|refusal)\.delta$/;

/** Builds one completion from the events of the Responses API, or from a whole response. */
export class ResponseAssembler implements Assembler {
  readonly completion: Completion = { content: '', calls: [], extras: {}, finishReason: null, usage: null };
  private readonly doneItems: Args[] = [];

  constructor(private readonly onContent: (text: string) => void) {}

  add(event: Args): void {
    const type = textOf(event.type);
    if (type === 'error') throw failure(event);
    if (TEXT_EVENT.test(type)) {
      this.completion.content += textOf(event.delta);
      this.onContent(textOf(event.delta));
    } else if (type === 'response.output_item.done' && isRecord(event.item)) this.doneItems.push(event.item);
    else if (LAST_EVENT.test(type) && isRecord(event.response)) this.finish(event.response);
    else if (Array.isArray(event.output)) this.finish(event);
  }

  /** Deltas are only for showing. The answer is read from whole items, so no call is ever pieced together. */
  private finish({ output, usage, error, status, incomplete_details: details }: Args): void {
    const { completion } = this;
    if (isRecord(usage)) {
      completion.usage = usageOf({
        prompt_tokens: usage.input_tokens,
        prompt_tokens_details: usage.input_tokens_details,
        completion_tokens: usage.output_tokens,
      });
    }
    if (error || status === 'failed') throw failure(error);

    // Some servers do not repeat the items in the last event.
    const given = records(output).length > 0 ? records(output) : this.doneItems;
    const items = given.filter((item) => item.type !== 'message' || textIn(item) !== '');
    const messages = items.filter(({ type }) => type === 'message');
    const answers = messages.filter(({ phase }) => phase !== 'commentary');
    completion.content = (answers.length > 0 ? answers : messages.slice(-1)).map(textIn).join('\n\n');
    completion.calls = items
      .filter(({ type }) => type === 'function_call')
      .map((call) => rawCall(textOf(call.name), call.arguments, textOf(call.call_id)));
    if (items.some(({ type, phase }) => type === 'reasoning' || phase)) completion.extras[OUTPUT_ITEMS] = kept(items);
    completion.finishReason = (isRecord(details) && textOf(details.reason)) || textOf(status) || 'completed';
  }
}

const textIn = ({ content }: Args): string =>
  records(content)
    .map((part) => textOf(part.text) || textOf(part.refusal))
    .join('');

/** The `OutputItem`s of an answer. Ids tie items to their reasoning, so both go where that cannot be sent back. */
function kept(items: Args[]): Args[] {
  const isOnlyAnId = (item: Args): boolean => !item.encrypted_content && records(item.content).length === 0;
  const canReplay =
    items.at(-1)?.type !== 'reasoning' && !items.some((item) => item.type === 'reasoning' && isOnlyAnId(item));
  const lastMessage = items.findLast(({ type }) => type === 'message');
  return items.flatMap((item): Args[] => {
    const { status: _status, ...whole } = item;
    const { type, phase } = item;
    const id = canReplay ? item.id : undefined;
    if (type === 'reasoning') return canReplay ? [whole] : [];
    if (type === 'message') return [{ type, id, phase, text: item === lastMessage ? undefined : textIn(item) }];
    return type === 'function_call' ? [{ type, id }] : [];
  });
}

/** A response fails inside a 200, so its code says whether another try can help. */
function failure(error: unknown): RequestError {
  const code = isRecord(error) ? textOf(error.code) : '';
  if (code.includes('rate_limit')) return responseError(429, error);
  return responseError(/invalid|image|policy/.test(code) ? 400 : 200, error);
}
