import type { LoggedEvent } from '#platform';
import { approverNoticeOf, isFinished, isSettled, type Run, type ToolCallView } from '../runs/index.js';
import { type Call, callsToShow, isForClient, metadataOf, outcomeOf, uiCallsOf } from './parts.js';
import type { ToolPart } from './read-request.js';
import type { Chunk } from './wire.js';

/** The SDK cannot take text back, so such text is ended with this metadata, by which a page can hide it. */
const WITHDRAWN = { tallyline: { withdrawn: true } };

/** Turns a run's progress into the chunks of one assistant message. It remembers what the client has, and sends the rest. */
export class MessageWriter {
  private readonly calls = new Map<string, Call>();
  private readonly shown = new Map<string, { isDone: boolean; approvalId?: string }>();
  private text: { id: string; sent: string } | null = null;
  private texts = 0;
  /** What the client's last step holds: a round's calls, or text that may yet lead to some. */
  private step: number | 'text' | null = null;
  private isStepOpen = false;

  /** `held` are the tool parts that the client's message has already. */
  constructor(private readonly held: ToolPart[] = []) {
    for (const part of held)
      this.shown.set(part.toolCallId, { isDone: hasOutcome(part), approvalId: part.approval?.id });
  }

  /** Brings the message up to a stored run. It ends the message if the run has settled. */
  *takeRun(run: Run): Generator<Chunk> {
    const calls = uiCallsOf(run);
    for (const call of calls) this.calls.set(call.id, call);
    // A message that began with a typed answer lacks the run's earlier calls, which the message above it shows.
    const firstHeld = calls.findIndex(({ id }) => this.held.some(({ toolCallId }) => toolCallId === id));
    for (const { id, result } of calls.slice(0, Math.max(firstHeld, 0)))
      if (result) this.shown.set(id, { isDone: true });
    this.step ??= calls.find(({ id }) => id === this.held.at(-1)?.toolCallId)?.round ?? null;
    if (!isSettled(run)) return yield* this.showRunning();

    const visible = callsToShow(calls);
    for (const call of visible.filter((each) => !isForClient(each))) yield* this.show(call);
    const questions = visible.filter(isForClient);
    const notice = run.status === 'awaiting_approval' ? approverNoticeOf(run) : '';
    if (isFinished(run) && run.status !== 'failed') yield* this.writeWhole(run.reply ?? '');
    else if (notice && questions.every(({ id }) => !this.shown.has(id))) yield* this.writeWhole(notice);
    else yield* this.endText(WITHDRAWN);
    // The SDK sends answers by itself only when every call of the last step has one, so an approver's is kept out of it.
    if (notice && this.step === 'text') this.step = null;
    for (const call of questions) yield* this.show(call);
    yield* this.finish(run);
  }

  *takeEvent({ name, data }: LoggedEvent): Generator<Chunk> {
    if (name === 'reply_delta') yield* this.write((data as { text: string }).text);
    else if (name === 'reply_reset') yield* this.endText(WITHDRAWN);
    else if (name === 'tool_progress') yield { type: 'data-progress', data, transient: true };
    else if (name === 'tool_call' || name === 'tool_result') {
      const call = data as ToolCallView;
      if (call.result || !this.calls.has(call.id)) this.calls.set(call.id, call);
      yield* this.showRunning();
    }
  }

  /** Sends the calls up to the current one. A client's own is held until the run settles, since the SDK runs it on arrival. */
  private *showRunning(): Generator<Chunk> {
    for (const call of this.calls.values()) {
      if (call.result || !call.byClient) yield* this.show({ ...call, request: undefined });
      if (!call.result) return;
    }
  }

  private *show(call: Call): Generator<Chunk> {
    const { id: toolCallId, name: toolName, args, result, request } = call;
    const was = this.shown.get(toolCallId);
    if (was?.isDone) return;
    // Without this flag the SDK would run the call in the page, and send its result back.
    const providerExecuted = call.byClient && !result ? undefined : true;
    if (!was) {
      yield* this.endText(WITHDRAWN);
      if (this.step !== 'text' && this.step !== call.round) yield* this.startStep();
      this.step = call.round;
      yield { type: 'tool-input-available', toolCallId, toolName, input: args ?? {}, providerExecuted };
    }
    if (request && request.id !== was?.approvalId)
      yield {
        type: 'tool-approval-request',
        toolCallId,
        approvalId: request.id,
        approvalDescriptor: request.descriptor,
      };
    this.shown.set(toolCallId, { isDone: result !== null, approvalId: request?.id ?? was?.approvalId });
    if (!result) return;

    const outcome = outcomeOf(call, result);
    if (outcome.state === 'output-denied') yield { type: 'tool-output-denied', toolCallId };
    else if (outcome.state === 'output-error')
      yield { type: 'tool-output-error', toolCallId, errorText: outcome.errorText, providerExecuted };
    else yield { type: 'tool-output-available', toolCallId, output: outcome.output, providerExecuted };
  }

  private *write(delta: string): Generator<Chunk> {
    if (!delta) return;
    if (!this.text) {
      if (this.step !== 'text') yield* this.startStep();
      this.step = 'text';
      this.text = { id: String(++this.texts), sent: '' };
      yield { type: 'text-start', id: this.text.id };
    }
    this.text.sent += delta;
    yield { type: 'text-delta', id: this.text.id, delta };
  }

  private *writeWhole(text: string): Generator<Chunk> {
    if (!text.startsWith(this.text?.sent ?? '')) yield* this.endText(WITHDRAWN);
    yield* this.write(text.slice(this.text?.sent.length));
    yield* this.endText();
  }

  private *endText(providerMetadata?: typeof WITHDRAWN): Generator<Chunk> {
    if (this.text) yield { type: 'text-end', id: this.text.id, providerMetadata };
    this.text = null;
  }

  private *startStep(): Generator<Chunk> {
    if (this.isStepOpen) yield { type: 'finish-step' };
    this.isStepOpen = true;
    yield { type: 'start-step' };
  }

  private *finish(run: Run): Generator<Chunk> {
    const messageMetadata = metadataOf(run);
    if (this.isStepOpen) yield { type: 'finish-step' };
    const finishReason = run.status === 'failed' ? 'error' : isFinished(run) ? 'stop' : 'tool-calls';
    yield { type: 'finish', finishReason, messageMetadata };
    // Last, because the SDK reads nothing after an error.
    if (messageMetadata.error) yield { type: 'error', errorText: messageMetadata.error.message };
  }
}

/** A client's own result counts only once the gateway has sent it back, which tells the SDK not to send it again. */
export const hasOutcome = ({ state, providerExecuted }: ToolPart): boolean =>
  state.startsWith('output-') && providerExecuted === true;
