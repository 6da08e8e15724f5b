import type { Args, PreviewResult, ToolResult } from '#contracts';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import type { Answer } from '../../model/index.js';
import { newRun } from '../logic/new-run.js';
import { callsOf, callsWithJobs, CLIENT_TOOLSET, type Rules, type Run } from '../logic/run.js';
import { takeAnswer } from '../logic/take-answer.js';
import { takeResults } from '../logic/next-step.js';
import { begin } from '../logic/conversation-order.js';

export const RULES: Rules = {
  nowMs: Date.UTC(2026, 2, 4, 4),
  callDeadlineMs: 60_000,
  approvalMs: 600_000,
  toolNamed: (name) => SETTING.tools.get(name),
};
export const later = (ms: number): Rules => ({ ...RULES, nowMs: RULES.nowMs + ms });

const tool = (name: string, effect: 'read' | 'write', more: Partial<CataloguedTool> = {}): CataloguedTool => ({
  ...{ name, effect, description: name, toolset: 'things', revision: 'r1' },
  ...{ parameters: { type: 'object', properties: { amount: { type: 'number' } } } },
  ...{ destructive: false, approval: false, offered: true, grounding: {} },
  ...more,
});

const tools = [
  tool('add', 'write', { grounding: { day: 'date', amount: 'amount' }, guide: { noRepeats: true } }),
  tool('look', 'read'),
  tool('remove', 'write', { approval: true }),
  tool('locate', 'read', { toolset: CLIENT_TOOLSET }),
  tool('hidden', 'write', { offered: false }),
];
export const SETTING = {
  tools: new Map(tools.map((each) => [each.name, each])),
  grounding: true,
  maxRounds: 5,
  history: [],
};

const user: any = { _id: 'user', timeZone: 'Asia/Shanghai', locale: 'en', currency: 'CNY', toolsets: null };

export const queued = (message = 'Do it'): Run =>
  newRun({ id: 'run', user, now: new Date(RULES.nowMs), message, model: 'model' });
export const started = (message?: string): Run => begin(queued(message));

export type Proposed = string | [name: string, args: Args | null];

const asked = { mode: 'native' as const, usage: { promptTokens: 10, completionTokens: 1 } };

export const saying = (text: string): Answer => ({ ...asked, assistant: { text, calls: [] } });
export const FAILING: Answer = { ...asked, error: { code: 'model_unavailable', message: 'Down.' } };

export function calling(...proposed: Proposed[]): Answer {
  const calls = proposed.map((each, n) => {
    const [name, args] = typeof each === 'string' ? [each, {}] : each;
    return { wireId: `w${n}`, name, args };
  });
  return { ...asked, assistant: { text: '', calls } };
}

export const answered = (run: Run, answer: Answer, rules = RULES): Run => takeAnswer(run, answer, SETTING, rules);

export const DONE: ToolResult = { success: true, message: 'Done.' };
export const PREVIEW: PreviewResult = { success: true, message: 'Remove it?', seal: 'hash' };

/** Every job that is out returns this. With nothing, they have all failed for good. */
export const returning = (run: Run, value?: ToolResult | PreviewResult): Run =>
  takeResults(run, new Map(value ? callsWithJobs(run).map(({ id }) => [id, value]) : []), RULES);

export const statesOf = (run: Run) => callsOf(run).map(({ state }) => state);
export const codesOf = (run: Run) => callsOf(run).map(({ result }) => (result?.success ? true : result?.code));
