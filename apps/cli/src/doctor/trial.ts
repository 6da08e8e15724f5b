import { RunFollower } from '../chat/run-follower.js';
import type { GatewayClient } from '../client/gateway-client.js';
import type { Run } from '../client/types.js';
import { type Exercise, MESSAGES } from './exercises.js';

const quoted = (text: string | null): string => JSON.stringify((text ?? '').slice(0, 200));

/** What the doctor tries as its throw-away user. Each step says what it found, or throws what is wrong. */
export class Trial {
  lastRun?: Run;
  private piecesOfGreeting = 0;

  constructor(
    private readonly user: GatewayClient,
    private readonly model?: string,
  ) {}

  async reachModel(hasLedger: boolean): Promise<string> {
    const { model } = await this.follow(await this.begin(MESSAGES.greeting), () => this.piecesOfGreeting++);
    if (model !== 'phrasebook') return `${model} answers`;
    if (hasLedger) return 'none is set, so the phrasebook answers';
    throw new Error('none is set. Set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL, and start again');
  }

  async record({ writeMessage, written, expected }: Exercise): Promise<string> {
    let run = await this.follow(await this.begin(writeMessage));
    const hasAsked = run.status === 'awaiting_approval';
    if (hasAsked) run = await this.follow(await this.post(`/v1/runs/${run.id}/approvals`, { approve: true }));
    const values = await written();
    if (values.length !== 1 || !expected.test(values[0]!)) {
      throw new Error(`${quoted(writeMessage)} recorded ${values.join(' and ') || 'nothing'}: ${quoted(run.reply)}`);
    }
    const tokens = run.usage.promptTokens + run.usage.completionTokens;
    return `${quoted(writeMessage)} is recorded once${hasAsked ? ', after a yes' : ''}, for ${tokens} tokens`;
  }

  /** In a new conversation, so that only a tool can supply the answer. */
  async read({ readMessage, written, expected }: Exercise): Promise<string> {
    const { reply } = await this.follow(await this.begin(readMessage));
    if (!expected.test(reply ?? '')) throw new Error(`the answer is ${await written()}, but it said ${quoted(reply)}`);
    return `${quoted(readMessage)} gets the right answer`;
  }

  streaming(): string {
    const pieces = this.piecesOfGreeting;
    if (!pieces) throw new Error('no text came before the run had ended');
    return pieces > 1 ? `a reply came in ${pieces} pieces` : 'works, though a reply came in one piece';
  }

  async cancel(): Promise<string> {
    const { id } = await this.begin(MESSAGES.cancelled);
    await this.post(`/v1/runs/${id}/cancel`, {});
    const { status } = await new RunFollower(this.user, id, () => {}).untilSettled();
    return status === 'cancelled' ? 'a run stops when it is cancelled' : `not tried: the run had ${status} already`;
  }

  private begin(message: string): Promise<Run> {
    return this.post('/v1/runs', { message, model: this.model });
  }

  private post(path: string, body: object): Promise<Run> {
    return this.user.request('POST', path, body, { prefer: 'respond-async' });
  }

  private async follow({ id }: Run, onText = (): unknown => undefined): Promise<Run> {
    const run = await new RunFollower(this.user, id, ({ type }) => type === 'reply_delta' && onText()).untilSettled();
    const failure = run.error ?? run.degradedBy;
    if (failure) throw new Error(`${failure.message} (${failure.code})`);
    return (this.lastRun = run);
  }
}
